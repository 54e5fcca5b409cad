package versioning

import (
	"math"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

const (
	// mostTerms bounds how far a sum is taken apart, since its parts may be shared.
	mostTerms = 12
	// hashFactor is the least constant factor that is taken to be meant to wrap.
	hashFactor = 1 << 24
)

// term is one step of a sum or a product: the operator, and its right operand.
type term struct {
	op    form.ID
	value *lir.Instr
}

// termsOf gives a value that varies as a first operand and the steps from there, or nil if it is no sum or
// product. They come in the order that is least likely to wrap: x + (dx - 1) adds first, and then subtracts.
func (b *bounder) termsOf(in *lir.Instr) (first *lir.Instr, steps []term) {
	switch in = b.standIn(in); {
	case b.isInvariant(in):
		return nil, nil
	case in.Form == form.ShlU32 && in.Args[1].Op == lir.Const:
		return in.Args[0], []term{{form.MulU32, b.Word(1 << (in.Args[1].N & 31))}}
	case in.Form == form.MulU32:
		return in.Args[0], []term{{form.MulU32, in.Args[1]}}
	case in.Form != form.AddU32 && in.Form != form.SubU32:
		return nil, nil
	}
	var s sum
	b.gather(&s, in, false)
	if s.constant > math.MaxInt32 {
		s.subtracted = append(s.subtracted, term{form.SubU32, b.Word(-s.constant)})
	} else if s.constant != 0 {
		s.added = append(s.added, term{form.AddU32, b.Word(s.constant)})
	}
	if len(s.added) == 0 {
		return b.Word(0), s.subtracted
	}
	return s.added[0].value, append(s.added[1:], s.subtracted...)
}

type sum struct {
	added, subtracted []term
	constant          uint32
	parts             int
}

func (b *bounder) gather(s *sum, in *lir.Instr, negated bool) {
	in = b.standIn(in)
	s.parts++
	switch {
	case in.Op == lir.Const && negated:
		s.constant -= uint32(in.N)
	case in.Op == lir.Const:
		s.constant += uint32(in.N)
	case s.parts <= mostTerms && (in.Form == form.AddU32 && !b.isInvariant(in) || in.Form == form.SubU32 && (b.isInside(in) || !b.isInvariant(in))):
		b.gather(s, in.Args[0], negated)
		b.gather(s, in.Args[1], negated != (in.Form == form.SubU32))
	case negated:
		s.subtracted = append(s.subtracted, term{form.SubU32, in})
	default:
		s.added = append(s.added, term{form.AddU32, in})
	}
}

func (b *bounder) isSum(in *lir.Instr) bool {
	first, _ := b.termsOf(in)
	return first != nil
}

// boundOfSum leaves out the products of a hash.
func (b *bounder) boundOfSum(first *lir.Instr, steps []term, depth int) *bound {
	total := b.boundOf(first, depth)
	for _, step := range steps {
		operand := b.boundOf(step.value, depth)
		if step.op == form.MulU32 && operand != nil && isHashSized(operand.hi) {
			return nil
		}
		total = b.byRule(step.op, total, operand)
	}
	return total
}

func isHashSized(in *lir.Instr) bool { return in.Op == lir.Const && in.N >= hashFactor }
