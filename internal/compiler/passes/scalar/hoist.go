// Package scalar does the usual work of an optimizer, for a target whose compiler only picks
// instructions and registers.
package scalar

import (
	"github.com/isobyte/isobyte/internal/lir"
)

// Hoist moves each harmless computation out of the loops in which its operands do not change.
func Hoist(k *lir.Kernel) {
	h := &hoister{Builder: lir.Builder{Kernel: k}, depths: make([]int, k.Count())}
	k.Body = h.block(k.Body)
}

type hoister struct {
	lir.Builder
	// depths gives the number of loops around each instruction, by its ID.
	depths []int
	// before holds what will stand before each loop that is open, from the outermost.
	before [][]*lir.Instr
}

func (h *hoister) block(block []*lir.Instr) []*lir.Instr {
	return h.Nest(func() {
		for _, in := range block {
			depth := h.depthFor(in)
			h.depths[in.ID] = depth
			switch {
			case depth < len(h.before):
				h.before[depth] = append(h.before[depth], in)
				continue
			case in.IsLoop():
				h.depths[in.ID], h.before = depth+1, append(h.before, nil)
				in.Body = h.block(in.Body)
				h.Block, h.before = append(h.Block, h.before[depth]...), h.before[:depth]
			case in.IsNest():
				in.Body, in.Else = h.block(in.Body), h.block(in.Else)
			}
			h.Add(in)
		}
	})
}

// depthFor gives the fewest loops that an instruction must stay within.
func (h *hoister) depthFor(in *lir.Instr) (depth int) {
	if in.Op != lir.Pure && in.Op != lir.Load || !in.IsHarmless() || in.Class.IsPacked() {
		return len(h.before)
	}
	for _, arg := range in.Args {
		depth = max(depth, h.depths[arg.ID])
	}
	return depth
}
