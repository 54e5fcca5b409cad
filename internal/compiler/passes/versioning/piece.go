package versioning

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// fact is what is known of an instruction within the current piece.
type fact struct {
	piece int32
	// invariant values can be computed before the piece starts.
	invariant bool
	// byGroup values depend on the workgroup's id, and quotient ones on a division that varies.
	byGroup, quotient bool
	bounded           bool
	bound             *bound
	hoisted, clone    *lir.Instr
}

// bounder appends the code that runs before a piece.
type bounder struct {
	lir.Builder
	facts []fact
	piece int32
}

// enter starts on a piece, and gives its size.
func (b *bounder) enter(piece []*lir.Instr) (size int) {
	b.piece++
	lir.Walk(piece, func(in *lir.Instr) {
		f := fact{piece: b.piece, invariant: in.IsHarmless() && !in.Does(lir.Varies), byGroup: in.Form == form.WorkgroupId}
		for _, arg := range in.Args {
			f.invariant = f.invariant && b.isInvariant(arg)
			if b.isInside(arg) {
				f.byGroup = f.byGroup || b.facts[arg.ID].byGroup
				f.quotient = f.quotient || b.facts[arg.ID].quotient
			}
		}
		f.quotient = !f.invariant && (f.quotient || in.Form == form.DivU32 || in.Form == form.ShrU32)
		b.facts[in.ID] = f
		size++
	})
	return size
}

func (b *bounder) isInside(in *lir.Instr) bool {
	return int(in.ID) < len(b.facts) && b.facts[in.ID].piece == b.piece
}

func (b *bounder) isInvariant(in *lir.Instr) bool { return !b.isInside(in) || b.facts[in.ID].invariant }

// hoist gives an invariant value before the piece.
func (b *bounder) hoist(in *lir.Instr) *lir.Instr {
	if !b.isInside(in) {
		return in
	}
	if b.facts[in.ID].hoisted == nil {
		copied := b.Copy(in)
		for i, arg := range in.Args {
			copied.Args[i] = b.hoist(arg)
		}
		b.facts[in.ID].hoisted = b.Add(copied)
	}
	return b.facts[in.ID].hoisted
}
