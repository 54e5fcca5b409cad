package expand

import (
	"github.com/isobyte/isobyte/internal/language/exact"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// equal compares two values of any one type, which `what` names the second of.
func (x *expander) equal(left, right value, what string, at syntax.Pos) value {
	if left.isString() && right.isString() {
		return untypedValue(exact.OfTruth(left.array == right.array), at)
	}
	if left = x.copyable(left); left.class == aggregate || left.typ != "" {
		right = x.copyable(x.fit(right, left.shape(), what))
	}
	if right.class == faulty {
		x.drop(left)
		return right
	}
	return x.equalParts(left, right, at)
}

func (x *expander) equalParts(left, right value, at syntax.Pos) value {
	var tests []value
	switch {
	case left.class == aggregate:
		x.work(len(left.array.elements) * elementSteps)
		for i := range left.array.elements {
			if !left.array.shape.isPadding(i) {
				tests = append(tests, x.equalParts(left.part(i, at), right.part(i, at), at))
			}
		}
	case left.typ.Lanes() > 1:
		left, right = x.save(left), x.save(right)
		for lane := range left.typ.Lanes() {
			tests = append(tests, x.binary(ir.Eq, x.lane(left, lane, at), x.lane(right, lane, at), at))
		}
	case left.typ == ir.Bool:
		return x.binary(ir.Eq, x.condition(left), x.condition(right), at)
	default:
		return x.binary(ir.Eq, left, right, at)
	}
	return x.all(tests, at)
}

// all joins tests that have no effects. It halves the list, to keep the expression low.
func (x *expander) all(tests []value, at syntax.Pos) value {
	switch len(tests) {
	case 0:
		return word(1, at)
	case 1:
		return tests[0]
	}
	half := len(tests) / 2
	return x.both(x.all(tests[:half], at), x.all(tests[half:], at), at)
}

// both joins two tests, each of which gives 1 or 0.
func (x *expander) both(a, b value, at syntax.Pos) value {
	switch {
	case a.isConstant() && !a.num.IsZero():
		return b
	case b.isConstant() && !b.num.IsZero():
		return a
	}
	return x.binary(ir.And, a, b, at)
}
