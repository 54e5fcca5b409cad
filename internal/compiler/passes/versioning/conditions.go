package versioning

import (
	"math"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/internal/compiler/passes/outcome"
	"github.com/isobyte/isobyte/internal/lir"
)

const (
	// conditionDepth bounds how far a condition is taken apart, since its parts may be shared.
	conditionDepth = 8
	// margin is the greatest constant that is taken for the width of a border, not the size of the data.
	margin = 64
)

// hint is what the code around a condition suggests of its usual outcome.
type hint struct {
	// is counts only if given. sure says that the other outcome ends the invocation or its loop.
	is, given, sure bool
}

// hintOf reads an If or a Select. Tests for the edges are joined by ||, and those for the inside by &&.
func hintOf(in *lir.Instr) hint {
	switch cond := in.Args[0]; {
	case len(in.Body) > 0 && in.Body[len(in.Body)-1].Does(lir.Jumps):
		return hint{is: false, given: true, sure: len(in.Body) == 1}
	case cond.Form == form.Either:
		return hint{is: false, given: true}
	default:
		return hint{is: true, given: cond.Form == form.Both || in.Op == lir.If && len(in.Else) == 0}
	}
}

// unsigned gives, for a signed operator, the one that does the same while no operand is negative.
var unsigned = map[form.ID]form.ID{
	form.LtI32: form.LtU32, form.LeI32: form.LeU32, form.GtI32: form.GtU32, form.GeI32: form.GeU32,
	form.MinI32: form.MinU32, form.MaxI32: form.MaxU32, form.DivI32: form.DivU32, form.ModI32: form.ModU32,
}

// asUnsigned gives an instruction's form for operands that are not negative, and whether that needs a check.
func asUnsigned(in *lir.Instr) (op form.ID, signed bool) {
	if op, signed = unsigned[in.Form]; signed {
		return op, true
	}
	return in.Form, false
}

// considerCondition plans to settle the tests that tell the edges of the data from its inside, such as
// `if i >= n { return }`.
func (v *versioner) considerCondition(cond *lir.Instr, h hint, depth int) {
	if depth == 0 || v.isInvariant(v.standIn(cond)) {
		return
	}
	switch op, _ := asUnsigned(cond); op {
	case form.Not, form.LogicalNotU32:
		h.is = !h.is
		fallthrough
	case form.Both, form.Either, form.AndU32, form.OrU32, form.CastBoolU32, form.CastU32Bool:
		for _, part := range cond.Args {
			v.considerCondition(part, h, depth-1)
		}
	case form.EqU32, form.NeU32:
		v.considerEquality(cond)
	case form.LtU32, form.LeU32, form.GtU32, form.GeU32:
		v.considerOrder(cond, op, h)
	}
}

// considerEquality takes it that a position is not one particular value.
func (v *versioner) considerEquality(cond *lir.Instr) {
	position, value := cond.Args[0], cond.Args[1]
	if !v.isPosition(position) {
		position, value = value, position
	}
	if !v.isPosition(position) || !v.isInvariant(value) || v.spreadOf(position) > longestSpread {
		return
	}
	if x, y := v.boundOf(position, boundDepth), v.boundOf(value, boundDepth); x != nil {
		differs := v.Apply(form.Either, v.fold(form.LtU32, y.hi, x.lo), v.fold(form.LtU32, x.hi, y.lo))
		v.settle(v.both(x.holds, differs), cond, v.Truth(cond.Form == form.NeU32))
	}
}

func (v *versioner) considerOrder(cond *lir.Instr, op form.ID, h hint) {
	plain := *cond
	plain.Form = op
	for _, is := range [...]bool{true, false} {
		order := outcome.Of(&plain, is).Facts[0]
		if v.keepsInside(cond.Args[order.Left], cond.Args[order.Right], is, h) {
			v.settleOrder(cond, order, v.Truth(is))
			return
		}
	}
}

// keepsInside guesses whether two values stand in an order, which is the outcome is, in all but the outermost workgroups.
func (v *versioner) keepsInside(low, high *lir.Instr, is bool, h hint) bool {
	agrees := !h.given || h.is == is
	switch {
	case v.isPosition(high) && v.isBorder(low):
		return agrees || !h.sure
	case v.isPosition(high) && v.isInvariant(low):
		return h.given && agrees && (h.sure || low.Op != lir.Const)
	case v.isPosition(low) && v.isInvariant(high):
		return agrees && (h.sure || !v.isBorder(high))
	}
	return low.Form == form.LocalId && v.isInvariant(high) && v.isByGroup(high) && agrees && h.sure
}

// isBorder reports whether a value is a small constant, or counts up to one.
func (v *versioner) isBorder(in *lir.Instr) bool {
	if in.Op == lir.Loop {
		in = in.Args[1]
	}
	return in.Op == lir.Const && in.N <= margin
}

// settleOrder plans to replace an instruction by what it gives where its operands stand in an order.
func (v *versioner) settleOrder(in *lir.Instr, order catalog.Fact, by *lir.Instr) {
	if throughout := v.ordered(in, order, boundDepth); throughout != nil {
		v.settle(v.both(throughout, v.notNegative(in, in.Args[order.Right])), in, by)
	}
}

// notNegative gives a condition under which an operand that has a bound means the same to a signed instruction.
func (v *versioner) notNegative(in, operand *lir.Instr) *lir.Instr {
	if _, signed := asUnsigned(in); !signed {
		return v.Truth(true)
	}
	return v.fold(form.LeU32, v.boundOf(operand, boundDepth).hi, v.Word(math.MaxInt32))
}

// considerSelect plans to replace a Select by one operand, if its condition is settled.
func (v *versioner) considerSelect(in *lir.Instr) {
	v.considerCondition(in.Args[0], hintOf(in), conditionDepth)
	if is, known := v.outcomeOf(in.Args[0], conditionDepth); known && is {
		v.facts[in.ID].standIn = v.standIn(in.Args[1])
	} else if known {
		v.facts[in.ID].standIn = v.standIn(in.Args[2])
	}
}

func (v *versioner) outcomeOf(cond *lir.Instr, depth int) (is, known bool) {
	switch cond = v.standIn(cond); {
	case cond.Op == lir.Const:
		return cond.N != 0, true
	case depth == 0 || cond.Form != form.Not && cond.Form != form.Both && cond.Form != form.Either:
		return false, false
	}
	x, knownX := v.outcomeOf(cond.Args[0], depth-1)
	if cond.Form == form.Not {
		return !x, knownX
	}
	y, knownY := v.outcomeOf(cond.Args[1], depth-1)
	if cond.Form == form.Both {
		return x && y, knownX && knownY
	}
	return x || y, knownX && knownY
}

// considerCount plans to make a loop's bound the same for all invocations where it is a quotient, as
// in a loop that strides over the data. Then at most one workgroup has invocations that differ.
func (v *versioner) considerCount(count *lir.Instr) {
	if v.isInvariant(v.standIn(count)) || !v.facts[count.ID].quotient {
		return
	}
	if b := v.boundOf(count, boundDepth); b != nil {
		if fixed := v.both(b.holds, v.fold(form.EqU32, b.lo, b.hi)); fixed.IsConst(1) || v.isByGroup(count) {
			v.settle(fixed, count, b.lo)
		}
	}
}
