package versioning

import (
	"math"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/internal/compiler/passes/outcome"
	"github.com/isobyte/isobyte/internal/generated/bounds"
	"github.com/isobyte/isobyte/internal/lir"
)

// boundDepth is how many operations deep an index is followed.
const boundDepth = 32

// bound is the least and the greatest value of a Word within the piece, provided that holds is true.
// For a sum, holds also says that none of its steps wraps.
type bound struct{ lo, hi, holds *lir.Instr }

// boundOf gives nil for a value of which nothing useful is known.
func (b *bounder) boundOf(in *lir.Instr, depth int) *bound {
	if in = b.standIn(in); b.isInvariant(in) {
		value := b.hoist(in)
		return &bound{value, value, b.Truth(true)}
	}
	if f := &b.facts[in.ID]; !f.bounded && depth > 0 {
		f.bounded = true
		f.bound = b.derive(in, depth-1)
	}
	return b.facts[in.ID].bound
}

// derive chooses which operators are worth following, and what to ask of their operands. The
// arithmetic is that of their rows.
func (b *bounder) derive(in *lir.Instr, depth int) *bound {
	operand := func(i int) *bound { return b.boundOf(in.Args[i], depth) }
	switch first, steps := b.termsOf(in); {
	case in.Form == form.LocalId:
		return &bound{b.Word(0), b.Word(b.Size[in.N] - 1), b.Truth(true)}
	case first != nil:
		b.facts[in.ID].first, b.facts[in.ID].steps = first, steps
		return b.boundOfSum(first, steps, depth)
	case in.Op == lir.Loop:
		return b.counter(operand(0), operand(1))
	}
	switch in.Form {
	case form.CastBoolU32:
		return b.byRule(in.Form, b.anyWord())
	case form.SelectU32:
		return b.choice(in, operand(1), operand(2), depth)
	case form.BitAndU32, form.ModU32, form.MinU32:
		return b.limited(in.Form, b.always(operand(0)), b.always(operand(1)))
	case form.ShrU32, form.DivU32:
		return b.shrunk(in, operand(0))
	case form.MaxU32, form.BitOrU32, form.BitXorU32:
		return b.byRule(in.Form, operand(0), operand(1))
	}
	return nil
}

// byRule bounds a form by the `range` of its row, which reads no bound of a Bool.
func (b *bounder) byRule(op form.ID, operands ...*bound) *bound {
	ends := make([]bounds.Ends, len(operands))
	holds := b.Truth(true)
	for i, operand := range operands {
		if operand == nil {
			return nil
		}
		ends[i] = bounds.Ends{Min: operand.lo, Max: operand.hi}
		holds = b.both(holds, operand.holds)
	}
	result, when := bounds.Of(folder{&b.Builder}, op, ends)
	if result.Max == nil {
		return nil
	}
	if when != nil {
		holds = b.both(holds, when)
	}
	return &bound{result.Min, result.Max, holds}
}

// counter bounds a loop's counter. A loop whose bounds leave no room makes no pass.
func (b *bounder) counter(from, to *bound) *bound {
	if to == nil {
		return nil
	}
	last := b.fold(form.SubU32, b.fold(form.MaxU32, to.hi, b.Word(1)), b.Word(1))
	return &bound{b.always(from).lo, last, to.holds}
}

func (b *bounder) anyWord() *bound { return &bound{b.Word(0), b.Word(math.MaxUint32), b.Truth(true)} }

// always gives a bound that needs no condition.
func (b *bounder) always(x *bound) *bound {
	all := b.anyWord()
	if x == nil {
		return all
	}
	f := folder{&b.Builder}
	return &bound{f.Select(x.holds, x.lo, all.lo), f.Select(x.holds, x.hi, all.hi), all.holds}
}

// limited bounds an operator for which one operand's bound is enough, unless it masks a hash.
func (b *bounder) limited(op form.ID, x, y *bound) *bound {
	result := b.byRule(op, x, y)
	if result != nil && x.hi.IsConst(math.MaxUint32) && isHashSized(result.hi) {
		return nil
	}
	return result
}

// shrunk bounds a Shr or Div. A long shift makes an index of any word, and a right operand that
// varies is not worth following.
func (b *bounder) shrunk(in *lir.Instr, x *bound) *bound {
	by := in.Args[1]
	if in.Form == form.ShrU32 && by.Op == lir.Const && by.N&31 >= 16 {
		x = b.always(x)
	}
	if x == nil || !b.isInvariant(by) {
		return b.byRule(in.Form, x, b.anyWord())
	}
	return b.byRule(in.Form, x, b.boundOf(by, 0))
}

// choice bounds a Select. Where it tests that a position lies within the data, it is taken to pass.
func (b *bounder) choice(in *lir.Instr, x, y *bound, depth int) *bound {
	if cond := in.Args[0]; x != nil && !b.isInvariant(cond) {
		passes := b.passes(cond, min(depth, conditionDepth), depth)
		if passes != nil && (passes.IsConst(1) || b.isByGroup(cond)) {
			return &bound{x.lo, x.hi, b.both(x.holds, passes)}
		}
	}
	return b.byRule(in.Form, b.anyWord(), x, y)
}

// passes gives a condition under which a Bool or Word is true throughout the piece, or nil.
func (b *bounder) passes(cond *lir.Instr, parts, depth int) *lir.Instr {
	switch {
	case b.isInvariant(cond) && cond.Class == lir.Bool:
		return b.hoist(cond)
	case b.isInvariant(cond) && cond.Class == lir.Word:
		return b.fold(form.NeU32, b.hoist(cond), b.Word(0))
	}
	facts := outcome.Of(cond, true).Facts
	if parts == 0 || len(facts) == 0 {
		return nil
	}
	all := b.Truth(true)
	for _, fact := range facts {
		var part *lir.Instr
		if fact.Relation == catalog.IsTrue {
			part = b.passes(cond.Args[fact.Left], parts-1, depth)
		} else if b.isInvariant(cond.Args[fact.Right]) {
			part = b.ordered(cond, fact, depth)
		}
		if part == nil {
			return nil
		}
		all = b.both(all, part)
	}
	return all
}

// ordered gives a condition under which two operands stand in an order throughout the piece, or nil.
func (b *bounder) ordered(cond *lir.Instr, fact catalog.Fact, depth int) *lir.Instr {
	order, isOrder := map[catalog.Relation]form.ID{catalog.Below: form.LtU32, catalog.AtMost: form.LeU32}[fact.Relation]
	if !isOrder || cond.Args[fact.Left].Class != lir.Word {
		return nil
	}
	low, high := b.boundOf(cond.Args[fact.Left], depth), b.boundOf(cond.Args[fact.Right], depth)
	if low == nil || high == nil {
		return nil
	}
	return b.both(b.both(low.holds, high.holds), b.fold(order, low.hi, high.lo))
}
