package versioning

import (
	"math"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/generated/operators"
	"github.com/isobyte/isobyte/internal/lir"
)

// respellLimit is the most sums and products of one index that are spelled again.
const respellLimit = 12

// respeller spells an index that has a bound as a base plus a constant, so that the accesses of a stencil share
// their base. It computes in 64 bits if it is wide. A compiler then need not fear that the index wraps, and can
// see that neighbouring passes of a loop touch neighbouring elements.
type respeller struct {
	*bounder
	wide   bool
	budget int
}

func (v *versioner) respell(index *lir.Instr) *lir.Instr {
	r := &respeller{bounder: &v.bounder, wide: v.wide, budget: respellLimit}
	return r.join(r.split(index))
}

// split gives a value as the sum of a base, which may be nil, and a constant. Both may wrap.
func (r *respeller) split(in *lir.Instr) (base *lir.Instr, offset uint64) {
	switch in = r.standIn(in); {
	case in.Op == lir.Const:
		return nil, in.N
	case !r.isInvariant(in) && r.facts[in.ID].first != nil && r.budget > 0:
	case r.wide:
		return r.Apply(form.CastU32U64, in), 0
	default:
		return in, 0
	}
	steps := r.facts[in.ID].steps
	r.budget -= len(steps)
	base, offset = r.split(r.facts[in.ID].first)
	for _, step := range steps {
		other, constant := r.split(step.value)
		switch {
		case step.op == form.AddU32:
			base, offset = r.apply(step.op, base, other), offset+constant
		case step.op == form.SubU32:
			base, offset = r.apply(step.op, base, other), offset-constant
		case other == nil && base != nil:
			base, offset = r.apply(step.op, base, r.constant(constant)), offset*constant
		default:
			base, offset = r.apply(step.op, r.join(base, offset), r.join(other, constant)), 0
		}
	}
	return base, offset
}

func (r *respeller) join(base *lir.Instr, offset uint64) *lir.Instr {
	switch {
	case base == nil:
		return r.constant(offset)
	case offset == 0:
		return base
	case offset > math.MaxInt64:
		return r.apply(form.SubU32, base, r.constant(-offset))
	}
	return r.apply(form.AddU32, base, r.constant(offset))
}

func (r *respeller) constant(bits uint64) *lir.Instr {
	if r.wide {
		return r.Const(lir.Wide, bits)
	}
	return r.Word(uint32(bits))
}

// apply takes nil for 0 in a sum or a difference.
func (r *respeller) apply(op form.ID, x, y *lir.Instr) *lir.Instr {
	switch {
	case y == nil:
		return x
	case x == nil && op == form.AddU32:
		return y
	case x == nil:
		x = r.constant(0)
	}
	if r.wide {
		op = operators.Widened(op)
	}
	return r.Apply(op, x, y)
}
