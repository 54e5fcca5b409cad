package versioning

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/internal/compiler/passes/outcome"
	"github.com/isobyte/isobyte/internal/lir"
)

const (
	// conditionDepth bounds how far a condition is taken apart, since its parts may be shared.
	conditionDepth = 5
	// margin is the greatest constant that is taken for the width of a border, not the size of the data.
	margin = 64
)

// considerCondition plans to settle the tests that keep invocations inside the data, such as
// `if i >= n { return }`. wanted is the outcome that lets them work, and returns says that the other ends them.
func (v *versioner) considerCondition(cond *lir.Instr, wanted, returns bool, depth int) {
	o := outcome.Of(cond, wanted)
	// A test against one value says nothing of where the data ends.
	if depth == 0 || o.When != nil {
		return
	}
	for _, fact := range o.Facts {
		switch {
		case fact.Relation == catalog.IsTrue, fact.Relation == catalog.IsFalse:
			v.considerCondition(cond.Args[fact.Left], fact.Relation == catalog.IsTrue, returns, depth-1)
		case len(o.Facts) == 1 && v.keepsInside(cond.Args[fact.Left], cond.Args[fact.Right], returns):
			v.settle(cond, wanted, fact)
		}
	}
}

// keepsInside guesses whether an order of two values holds in all but the outermost workgroups.
func (v *versioner) keepsInside(low, high *lir.Instr, returns bool) bool {
	isBorder := func(limit *lir.Instr) bool { return limit.Op == lir.Const && limit.N <= margin }
	belowEnd := v.isPosition(low) && v.isInvariant(high) && (returns || !isBorder(high))
	pastStart := v.isPosition(high) && v.isInvariant(low) && (returns || isBorder(low))
	return belowEnd || pastStart
}

// settle plans to replace a comparison by the outcome that it has exactly where an order holds.
func (v *versioner) settle(cond *lir.Instr, is bool, order catalog.Fact) {
	becomes := isFalse
	if is {
		becomes = isTrue
	}
	if throughout := v.ordered(cond, order, boundDepth); throughout != nil {
		v.assume(throughout, cond, becomes, true)
	}
}

// isPosition reports whether a value differs both within a workgroup and between workgroups.
func (v *versioner) isPosition(in *lir.Instr) bool {
	return !v.isInvariant(in) && v.facts[in.ID].byGroup
}

// considerCount plans to make a loop's bound the same for all invocations where it is a quotient, as
// in a loop that strides over the data. Then at most one workgroup has invocations that differ.
func (v *versioner) considerCount(count *lir.Instr) {
	if v.isInvariant(count) || !v.facts[count.ID].quotient {
		return
	}
	if b := v.boundOf(count, boundDepth); b != nil {
		if fixed := v.both(b.holds, v.fold(form.EqU32, b.lo, b.hi)); fixed.IsConst(1) || v.isPosition(count) {
			v.assume(fixed, count, isFixed, true)
		}
	}
}
