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
	// byColumn values depend on the local id on x, and an index or a branch depends on those that steer.
	byColumn, steers bool
	// spread is a guess at the difference between its greatest and least value.
	spread  uint64
	bounded bool
	bound   *bound
	// first and steps are the spelling of a sum for which its bound holds.
	first   *lir.Instr
	steps   []term
	hoisted *lir.Instr
	// standIn replaces it in the fast body, and inBounds takes its guard away there.
	standIn  *lir.Instr
	inBounds bool
	// brings says that its stand-in is new, and goes into the body with it.
	brings bool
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
		f := fact{
			piece: b.piece, invariant: in.IsHarmless() && !in.Does(lir.Varies),
			byGroup: in.Form == form.WorkgroupId || in.Form == form.Joined, byColumn: in.Form == form.LocalId && in.N == 0,
		}
		for _, arg := range in.Args {
			f.invariant = f.invariant && b.isInvariant(arg)
			if b.isInside(arg) {
				f.byGroup = f.byGroup || b.facts[arg.ID].byGroup
				f.byColumn = f.byColumn || b.facts[arg.ID].byColumn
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

func (b *bounder) isByGroup(in *lir.Instr) bool { return b.isInside(in) && b.facts[in.ID].byGroup }

// standIn gives what a value is in the fast body.
func (b *bounder) standIn(in *lir.Instr) *lir.Instr {
	if b.isInside(in) && b.facts[in.ID].standIn != nil {
		return b.facts[in.ID].standIn
	}
	return in
}

// adopt makes a new value part of the piece. It varies like another.
func (b *bounder) adopt(in *lir.Instr, like fact) {
	b.facts = append(b.facts, make([]fact, max(b.Count()-len(b.facts), 0))...)
	b.facts[in.ID] = fact{piece: b.piece, byGroup: like.byGroup, byColumn: like.byColumn, spread: like.spread}
}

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
