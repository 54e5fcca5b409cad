package model

import (
	"math"

	"github.com/isobyte/isobyte/internal/evidence/prove/term"
	"github.com/isobyte/isobyte/internal/tables/bv"
)

// doubleBuiltIn is a function on binary64 that models have beyond the bit-vector language.
type doubleBuiltIn struct {
	op     term.Op
	params []bv.Sort
	result bv.Sort
}

var (
	oneDouble  = []bv.Sort{bv.Wide}
	twoDoubles = []bv.Sort{bv.Wide, bv.Wide}
)

var doubleBuiltIns = map[string]doubleBuiltIn{
	"dadd":     {term.OpFadd, twoDoubles, bv.Wide},
	"dmul":     {term.OpFmul, twoDoubles, bv.Wide},
	"deq":      {term.OpFeq, twoDoubles, bv.Bool},
	"dlt":      {term.OpFlt, twoDoubles, bv.Bool},
	"dsqrt":    {term.OpFsqrt, oneDouble, bv.Wide},
	"dfloor":   {term.OpFfloor, oneDouble, bv.Wide},
	"dceil":    {term.OpFceil, oneDouble, bv.Wide},
	"dtrunc":   {term.OpFtrunc, oneDouble, bv.Wide},
	"dnearest": {term.OpFnearest, oneDouble, bv.Wide},
	"dwiden":   {term.OpFresize, []bv.Sort{bv.Word}, bv.Wide},
	"dnarrow":  {term.OpFresize, oneDouble, bv.Word},
}

func resolveDouble(name string, _ *bv.Expr) (bv.Callee, bool) {
	builtIn, found := doubleBuiltIns[name]
	return bv.Callee{Form: name, Params: builtIn.params, Result: builtIn.result}, found
}

var lifter = term.Lifter{Step: func(e *bv.Expr, args []term.Term) (term.Term, bool) {
	if e.Op != bv.Call {
		return term.Term{}, false
	}
	return term.Float(doubleBuiltIns[e.Name].op, term.WidthOf(e.Sort), args...), true
}}

// ConvertsFloat reports whether ConvertFloat has a rule for these types, of which one is a float.
func (t Type) ConvertsFloat(to Type) bool {
	return t != U128 && to != U128 && to != Untyped && (t != F64 || to.Float || to == Bool)
}

// ConvertFloat is a cast to or from a float type. It rounds to nearest even, or to an integer toward
// zero. It also gives the condition under which the integer type does not hold the result.
func (t Type) ConvertFloat(value term.Term, to Type) (converted, undefined term.Term) {
	switch {
	case t == to:
		return value, term.False
	case t.Float && to.Float:
		return term.Float(term.OpFresize, to.Bits, value), term.False
	case to == Bool:
		return term.Not(term.Float(term.OpFeq, term.Truth, value, term.Const(t.Bits, 0))), term.False
	case t.Float:
		return truncate(value, to)
	case t == Untyped:
		low := term.Resize(value, 64)
		signed, unsigned := term.Float(term.OpStof, to.Bits, low), term.Float(term.OpUtof, to.Bits, low)
		fits := term.Or(term.Eq(term.SignExtend(low, t.Bits), value), term.Eq(term.Resize(low, t.Bits), value))
		return term.Ite(term.Negative(value), signed, unsigned), term.Not(fits)
	case t.Signed:
		return term.Float(term.OpStof, to.Bits, extend(value, term.Negate(term.Apply(term.OpShr, value, term.Const(t.Bits, 31))))), term.False
	}
	return term.Float(term.OpUtof, to.Bits, extend(value, term.Const(32, 0))), term.False
}

// extend gives 64 bits, spelled as the spec's conversions spell them.
func extend(value, high term.Term) term.Term {
	if value.Width() == 64 {
		return value
	}
	return term.Join(term.Resize(value, 32), high)
}

func truncate(value term.Term, to Type) (converted, undefined term.Term) {
	op, below, beyond := term.OpFtou, float32(-1), float32(math.Ldexp(1, to.Bits))
	if to.Signed {
		op, beyond = term.OpFtos, beyond/2
		below = math.Nextafter32(-beyond, -2*beyond)
	}
	above := term.Float(term.OpFlt, term.Truth, term.FloatConst(32, float64(below)), value)
	within := term.And(above, term.Float(term.OpFlt, term.Truth, value, term.FloatConst(32, float64(beyond))))
	return term.Resize(term.Float(op, 64, value), to.Bits), term.Not(within)
}
