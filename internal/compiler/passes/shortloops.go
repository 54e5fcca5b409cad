package passes

import (
	"math"

	"github.com/isobyte/isobyte/internal/lir"
)

const (
	// A loop is unrolled if it makes this many passes at most, and they come to this many instructions.
	mostUnrolledPasses, largestUnrolled = 9, 800
	// One that stores carries little from pass to pass, and so gains less.
	largestStoring = 200
	// unrollBudget is the most instructions that the pass adds to a kernel.
	unrollBudget = 2000
)

// unrollLoops replaces short innermost loops by a copy of the body for each pass. The offsets of a
// stencil then become constants, and what it adds up stays in a register.
func unrollLoops(k *lir.Kernel, options *Options) {
	b, budget := &lir.Builder{Kernel: k}, unrollBudget
	isCounted := func(in *lir.Instr) bool {
		return in.Op == lir.Loop && in.Args[0].Op == lir.Const && in.Args[1].Op == lir.Const && in.Args[1].N-in.Args[0].N <= mostUnrolledPasses
	}
	k.Body = replaceEach(b, k.Body, isCounted, func(loop *lir.Instr) {
		size, plain := 0, true
		lir.Walk(loop.Body, func(in *lir.Instr) {
			size += int(loop.Args[1].N - loop.Args[0].N)
			plain = plain && !in.Does(lir.Repeats|lir.Jumps|lir.Waits)
		})
		if !plain || size > min(largestUnrolled, budget) || size > largestStoring && loop.Holds(lir.Store) {
			b.Add(loop)
			return
		}
		budget -= size
		k.Note(loop.N, lir.Unrolled, math.Inf(1))
		for pass := loop.Args[0].N; pass < loop.Args[1].N; pass++ {
			b.Block = append(b.Block, k.Clone(loop.Body, map[*lir.Instr]*lir.Instr{loop: k.Word(uint32(pass))})...)
		}
	})
	if budget < unrollBudget {
		simplify(k, options)
	}
}
