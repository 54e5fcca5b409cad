package invocations

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// mostSkips is how many Returns of one block may each put what follows them a level deeper.
const mostSkips = 8

// SkipAfterReturns replaces each Return that no barrier follows by a branch around the rest of the
// kernel. The workgroup then need not remember who has returned.
func SkipAfterReturns(k *lir.Kernel) {
	if k.Invocations() > 1 {
		b := &lir.Builder{Kernel: k}
		k.Body = skipInLast(b, k.Body, mostSkips)
	}
}

// skipInLast rewrites a block after which nothing runs.
func skipInLast(b *lir.Builder, block []*lir.Instr, skips int) []*lir.Instr {
	for i, in := range block {
		rest := block[i+1:]
		switch {
		case in.Op == lir.Return:
			return block[:i]
		case !in.Holds(lir.Return):
			continue
		case in.Op == lir.If && len(rest) == 0:
			in.Body, in.Else = skipInLast(b, in.Body, skips), skipInLast(b, in.Else, skips)
			return block
		case skips == 0 || waits(block[i:]):
			continue
		case in.Op == lir.If && endsInReturn(in.Body):
			in.Else = slices.Concat(in.Else, rest)
		case in.Op == lir.If && endsInReturn(in.Else):
			in.Body = slices.Concat(in.Body, rest)
		default:
			return slices.Concat(block[:i], skipByFlag(b, in, skipInLast(b, rest, skips-1)))
		}
		return skipInLast(b, block[:i+1], skips-1)
	}
	return block
}

func waits(block []*lir.Instr) bool {
	return slices.ContainsFunc(block, func(in *lir.Instr) bool { return in.Does(lir.Waits) || waits(in.Body) || waits(in.Else) })
}

func endsInReturn(block []*lir.Instr) bool {
	return len(block) > 0 && block[len(block)-1].Op == lir.Return
}

func skipByFlag(b *lir.Builder, nest *lir.Instr, rest []*lir.Instr) []*lir.Instr {
	return b.Nest(func() {
		returned := b.Declare("returned", b.Truth(false))
		b.AddWithoutReturns(nest, func() { b.Set(returned, b.Truth(true)) }, func() *lir.Instr { return b.Get(returned) })
		// A loop needs no other around it to be left.
		if last := len(b.Block) - 1; nest.IsLoop() {
			b.Block[last] = nest
		}
		b.Emit(lir.If, lir.Void, b.Apply(form.Not, b.Get(returned))).Body = rest
	})
}
