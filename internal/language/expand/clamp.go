package expand

import (
	"slices"

	"github.com/isobyte/isobyte/internal/base/number"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

const clampName = "clamp"

// clamp is min(max(x, low), high), where any of the three may give the others their type.
func (x *expander) clamp(e *syntax.Call) value {
	if !x.arity(e, 3) {
		return value{at: e.Pos}
	}
	args := x.operands(e.Args...)
	if first := slices.IndexFunc(args, func(v value) bool { return !v.flexible() }); first >= 0 {
		for i := range args {
			args[i] = x.prefer(args[i], args[first].typ)
		}
	} else if slices.ContainsFunc(args, value.wantsFloat) && slices.ContainsFunc(args, func(v value) bool { return v.class == undecided }) {
		args[0] = x.prefer(args[0], ir.F32)
	}
	result := x.binary(ir.Min, x.binary(ir.Max, args[0], args[1], e.Pos), args[2], e.Pos)
	// No released program counts on a negative result wrapping, as some do for min and max.
	result.twin.ofCall = false
	return result
}

// plainAbs gives abs where it takes no operator: of numbers without a type, and of unsigned values.
func (x *expander) plainAbs(v value, at syntax.Pos) (result value, ok bool) {
	switch {
	case v.isNumber():
		return x.magnitude(v, at), true
	case v.class == undecided && !v.wantsFloat():
		yes, _ := x.plainAbs(v.choice.yes, at)
		no, _ := x.plainAbs(v.choice.no, at)
		return undecidedValue(v.choice.cond, yes, no, at), true
	}
	return v, v.typ.HasValues() && v.typ != ir.Bool && v.typ.Format().Kind == number.Unsigned
}
