package passes

import (
	"slices"

	"github.com/isobyte/isobyte/internal/lir"
)

// replaceEach gives a block with what replace appends in place of each instruction that matches.
// It goes through the blocks within an instruction first.
func replaceEach(b *lir.Builder, block []*lir.Instr, matches func(*lir.Instr) bool, replace func(*lir.Instr)) []*lir.Instr {
	for _, in := range block {
		if in.IsNest() {
			in.Body = replaceEach(b, in.Body, matches, replace)
			in.Else = replaceEach(b, in.Else, matches, replace)
		}
	}
	if !slices.ContainsFunc(block, matches) {
		return block
	}
	return b.Nest(func() {
		for _, in := range block {
			if matches(in) {
				replace(in)
			} else {
				b.Add(in)
			}
		}
	})
}

// standIn puts an instruction in the place of the one just appended, so that its users get that value.
func standIn(b *lir.Builder, in, last *lir.Instr) {
	in.Become(last)
	b.Block[len(b.Block)-1] = in
}
