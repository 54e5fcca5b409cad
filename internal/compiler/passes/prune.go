package passes

import (
	"slices"

	"github.com/isobyte/isobyte/internal/lir"
)

// prune removes what no output depends on, and the buffers of the kernel's own that nothing touches.
func prune(k *lir.Kernel, _ *Options) {
	live := slice(k, k.Body, func(in *lir.Instr) bool { return in.Does(lir.Observable) && !isExchange(in) }, 0)
	touched := map[*lir.Buffer]bool{}
	var sweep func(block []*lir.Instr) []*lir.Instr
	sweep = func(block []*lir.Instr) []*lir.Instr {
		block = slices.DeleteFunc(block, func(in *lir.Instr) bool { return !live[in.ID] })
		for _, in := range block {
			if in.IsNest() {
				in.Body, in.Else = sweep(in.Body), sweep(in.Else)
			} else if in.Buffer != nil && !in.Buffer.Access.Host() {
				touched[in.Buffer] = true
			}
		}
		return block
	}
	k.Body = sweep(k.Body)
	k.Buffers = slices.DeleteFunc(k.Buffers, func(b *lir.Buffer) bool { return !b.Access.Host() && !touched[b] })
}
