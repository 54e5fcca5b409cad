package expand

import (
	"go/constant"
	"go/token"
	"math"
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/number"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/language/exact"
	"github.com/isobyte/isobyte/internal/language/spelling"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// realSteps charges for one operation on exact fractions.
const realSteps = 64

func isFloat(t ir.Type) bool { return t.Format().Kind == number.Float }

func fractionalValue(real constant.Value, at syntax.Pos) value {
	return value{class: fractional, known: true, real: real, at: at}
}

// asFractional gives an untyped constant of either kind as a float.
func (v value) asFractional() value {
	if v.class != untyped {
		return v
	}
	return fractionalValue(constant.ToFloat(constant.Make(v.num.Big())), v.at)
}

// wantsFloat reports whether a flexible value is an f32 where nothing else gives it a type.
func (v value) wantsFloat() bool {
	return v.class == fractional || v.class == undecided && (v.choice.yes.wantsFloat() || v.choice.no.wantsFloat())
}

// defaultType gives the type of an operator's operands when all are flexible.
func defaultType(formAt func(ir.Type) form.ID, operands ...value) ir.Type {
	if slices.ContainsFunc(operands, value.wantsFloat) || formAt(ir.U32) == form.None && formAt(ir.F32) != form.None {
		return ir.F32
	}
	return ir.U32
}

// convertFractional rounds once to a float type. As in Go, an integer type takes only a whole
// number, and no constant is -0.
func (x *expander) convertFractional(v value, t ir.Type) value {
	switch {
	case t.Narrow():
		return x.elementsOnly(t, v.at)
	case t.Lanes() > 1:
		return x.cast(x.convertFractional(v, t.Lane()), t, v.at)
	case isFloat(t):
		rounded, _ := constant.Float32Val(v.real)
		if math.IsInf(float64(rounded), 0) {
			return x.fail(v.at, rule.Mismatch, "the constant "+v.real.String()+" does not fit in f32", "write `1 / f32(0)` if infinity is meant")
		} else if rounded == 0 {
			return typedValue(0, t, v.at)
		}
		return typedValue(uint64(math.Float32bits(rounded)), t, v.at)
	}
	whole, isWhole := exact.OfConstant(constant.ToInt(v.real))
	if !isWhole {
		return x.fail(v.at, rule.Mismatch, "the constant "+v.real.String()+" is no "+spelling.Type(t),
			"write a whole number, or truncate it, as in `"+spelling.Type(t)+"(f32(x))`")
	}
	return x.convertUntyped(untypedValue(whole, v.at), t)
}

var (
	realOperators   = map[ir.BinaryOp]token.Token{ir.Add: token.ADD, ir.Sub: token.SUB, ir.Mul: token.MUL, ir.Div: token.QUO}
	realComparisons = map[ir.BinaryOp]token.Token{ir.Eq: token.EQL, ir.Ne: token.NEQ, ir.Lt: token.LSS, ir.Le: token.LEQ, ir.Gt: token.GTR, ir.Ge: token.GEQ}
)

// realArithmetic applies an operator exactly to two untyped constants of which one is a float, if it can.
func (x *expander) realArithmetic(op ir.BinaryOp, left, right value, at syntax.Pos) (result value, applied bool) {
	a, b := left.asFractional().real, right.asFractional().real
	if a == nil || b == nil || left.class != fractional && right.class != fractional {
		return value{}, false
	}
	x.work(realSteps)
	if comparison, found := realComparisons[op]; found {
		return untypedValue(exact.OfTruth(constant.Compare(a, comparison, b)), at), true
	}
	operator, found := realOperators[op]
	switch {
	case op == ir.Min && constant.Compare(a, token.LSS, b), op == ir.Max && constant.Compare(a, token.GTR, b):
		return fractionalValue(a, at), true
	case op == ir.Min || op == ir.Max:
		return fractionalValue(b, at), true
	case !found:
		return value{}, false
	case op == ir.Div && constant.Sign(b) == 0:
		return x.fail(at, rule.Operands, "the constant is divided by 0", "divide by `f32(0)` to get an infinity or NaN, as a run would"), true
	}
	real := constant.BinaryOp(a, operator, b)
	if real.Kind() == constant.Unknown {
		return x.fail(at, rule.Operands, "the constant is too large to compute", "keep each step smaller"), true
	}
	return fractionalValue(real, at), true
}

// negateReal warns of -0.0, which looks like a float that it is not.
func (x *expander) negateReal(v value, e *syntax.Unary) value {
	if _, written := e.X.(*syntax.Number); written && constant.Sign(v.real) == 0 && !x.warned[x.pos(e.Pos)] {
		x.warn(e.Pos, "this constant is +0, as in Go", "write `-f32(0)` for the negative zero")
	}
	return fractionalValue(constant.UnaryOp(token.SUB, v.real, 0), e.Pos)
}

// magnitude is abs of an untyped constant, which stays one.
func (x *expander) magnitude(v value, at syntax.Pos) value {
	switch {
	case v.class == fractional && constant.Sign(v.real) < 0:
		return fractionalValue(constant.UnaryOp(token.SUB, v.real, 0), at)
	case v.class == untyped && v.num.IsNegative():
		return x.arithmetic(ir.Sub, untypedValue(zero, at), v, at)
	}
	return v.placed(at)
}

// floatLiteral gives a pinned float. With it `-1.5f32` and `f32_from_bits(0x7F800000)` are literals
// of the IR, so that the text form can write each one.
func (x *expander) floatLiteral(bits uint64, at syntax.Pos) value {
	v := typedValue(uint64(number.FloatBits(math.Float32frombits(uint32(bits)))), ir.F32, at)
	return x.pinned(x.literal(v), v.typ, v, at)
}
