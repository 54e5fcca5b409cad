package invocations

import (
	"slices"

	"github.com/isobyte/isobyte/internal/lir"
)

// mostHoisted bounds the loads that leave one loop, since each may need an array.
const mostHoisted = 16

// HoistLoads moves in front of a loop the loads that give the same in all its passes. Once the loops over
// invocations stand inside it, no compiler could.
func HoistLoads(k *lir.Kernel) {
	if k.Invocations() > 1 {
		k.Body = hoistWithin(&lir.Builder{Kernel: k}, k.Body)
	}
}

func hoistWithin(b *lir.Builder, block []*lir.Instr) []*lir.Instr {
	return b.Nest(func() {
		for _, in := range block {
			if in.IsNest() {
				in.Body, in.Else = hoistWithin(b, in.Body), hoistWithin(b, in.Else)
			}
			if in.IsLoop() {
				in.Body = extract(b, in.Body, invariantLoads(in))
			}
			b.Add(in)
		}
	})
}

// invariantLoads gives such loads of a loop, and what they need from it.
func invariantLoads(loop *lir.Instr) map[*lir.Instr]bool {
	// movable has an entry for each instruction of the loop.
	movable, chosen, loads := map[*lir.Instr]bool{}, map[*lir.Instr]bool{}, 0
	var choose func(in *lir.Instr)
	choose = func(in *lir.Instr) {
		if movable[in] && !chosen[in] {
			chosen[in] = true
			for _, arg := range in.Args {
				choose(arg)
			}
		}
	}
	lir.Walk([]*lir.Instr{loop}, func(in *lir.Instr) {
		isSafe := in.IsHarmless() || in.Op == lir.Load && in.Anywhere && !in.Buffer.Access.Writable()
		movable[in] = isSafe && !slices.ContainsFunc(in.Args, func(arg *lir.Instr) bool {
			moves, inLoop := movable[arg]
			return inLoop && !moves
		})
		if movable[in] && in.Op == lir.Load && loads < mostHoisted {
			loads++
			choose(in)
		}
	})
	return chosen
}

// extract appends some instructions of a block, at any depth, and gives the rest.
func extract(b *lir.Builder, block []*lir.Instr, chosen map[*lir.Instr]bool) []*lir.Instr {
	kept := block[:0]
	for _, in := range block {
		if chosen[in] {
			b.Add(in)
		} else {
			in.Body, in.Else = extract(b, in.Body, chosen), extract(b, in.Else, chosen)
			kept = append(kept, in)
		}
	}
	return kept
}
