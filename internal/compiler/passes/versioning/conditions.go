package versioning

import (
	"github.com/isobyte/isobyte/generated/form"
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
	if cond.Op != lir.Pure || len(cond.Args) == 0 || depth == 0 {
		return
	}
	a, b := cond.Args[0], cond.Args[len(cond.Args)-1]
	switch cond.Form {
	case form.Not:
		v.considerCondition(a, !wanted, returns, depth-1)
	case form.Both, form.Either:
		if wanted == (cond.Form == form.Both) {
			v.considerCondition(a, wanted, returns, depth-1)
			v.considerCondition(b, wanted, returns, depth-1)
		}
	case form.LtU32, form.GeU32:
		v.considerOrder(cond, wanted, returns, a, b, cond.Form == form.LtU32)
	case form.GtU32, form.LeU32:
		v.considerOrder(cond, wanted, returns, b, a, cond.Form == form.GtU32)
	}
}

// considerOrder takes a comparison that is low < high, or with strict unset, the opposite.
func (v *versioner) considerOrder(cond *lir.Instr, wanted, returns bool, low, high *lir.Instr, strict bool) {
	order := form.LtU32
	if wanted != strict {
		order, low, high = form.LeU32, high, low
	}
	isBorder := func(limit *lir.Instr) bool { return limit.Op == lir.Const && limit.N <= margin }
	belowEnd := v.isPosition(low) && v.isInvariant(high) && (returns || !isBorder(high))
	pastStart := v.isPosition(high) && v.isInvariant(low) && (returns || isBorder(low))
	if !belowEnd && !pastStart {
		return
	}
	if l, h := v.boundOf(low, boundDepth), v.boundOf(high, boundDepth); l != nil && h != nil {
		outcome := isFalse
		if wanted {
			outcome = isTrue
		}
		v.assume(v.both(v.both(l.holds, h.holds), v.fold(order, l.hi, h.lo)), cond, outcome, true)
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
