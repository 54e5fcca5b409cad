package scalar

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

const (
	// A body is repeated this often at most, and until it has this many instructions.
	mostCopies, longestRepeated = 8, 128
	// Loops whose length is not known are often short.
	mostUnknownCopies = 4
	// repeatBudget is the most instructions that the pass adds to a kernel.
	repeatBudget = 2000
)

// Repeat makes each pass of a short innermost loop do the work of several. They then share one branch
// back, one poll, and the addresses of neighbouring elements.
//
//	for i in 0..n { f(i) }  =>  for j in 0..n/2 { f(2*j); f(2*j+1) }
//	                            for r in 0..n&1 { f(n&^1 + r) }
func Repeat(k *lir.Kernel) (changed bool) {
	r := &repeater{Builder: lir.Builder{Kernel: k}, budget: repeatBudget}
	k.Body = r.block(k.Body)
	return r.budget < repeatBudget
}

type repeater struct {
	lir.Builder
	budget int
}

func (r *repeater) block(block []*lir.Instr) []*lir.Instr {
	return r.Nest(func() {
		for _, in := range block {
			if copies := r.copiesFor(in); copies > 1 {
				r.repeat(in, copies)
				continue
			}
			in.Body = r.block(in.Body)
			// The second body of a version is for rare cases.
			if !in.Versioned {
				in.Else = r.block(in.Else)
			}
			r.Add(in)
		}
	})
}

func hasKnownLength(loop *lir.Instr) bool {
	return loop.Op == lir.Loop && loop.Args[0].Op == lir.Const && loop.Args[1].Op == lir.Const
}

// copiesFor takes from the budget what the copies add.
func (r *repeater) copiesFor(loop *lir.Instr) (copies uint32) {
	if !loop.IsLoop() || slices.ContainsFunc(loop.Body, func(in *lir.Instr) bool { return in.Does(lir.Jumps) }) {
		return 1
	}
	size, innermost := 1, true
	lir.Walk(loop.Body, func(in *lir.Instr) {
		innermost = innermost && !in.IsLoop()
		if in.Op != lir.Var {
			size++
		}
	})
	copies = mostUnknownCopies
	if hasKnownLength(loop) {
		copies = mostCopies
	}
	for ; innermost && copies > 1; copies /= 2 {
		if added := size * int(copies); added <= min(longestRepeated, r.budget) && canRepeat(loop, copies) {
			r.budget -= added
			return copies
		}
	}
	return 1
}

// canRepeat refuses a loop whose Exit would have to skip the passes that are left over.
func canRepeat(loop *lir.Instr, copies uint32) bool {
	if !hasKnownLength(loop) {
		return loop.Op == lir.Forever || !loop.Holds(lir.Exit)
	}
	from, to := loop.Args[0].N, loop.Args[1].N
	return from+uint64(copies) <= to && ((to-from)%uint64(copies) == 0 || !loop.Holds(lir.Exit))
}

func (r *repeater) repeat(loop *lir.Instr, copies uint32) {
	pass := func(counter *lir.Instr) {
		r.Block = append(r.Block, r.Clone(loop.Body, map[*lir.Instr]*lir.Instr{loop: counter})...)
	}
	if loop.Op == lir.Forever {
		r.Forever(func() {
			for range copies {
				pass(nil)
			}
		})
		return
	}
	from := loop.Args[0]
	passes := r.Apply(form.SubU32, r.Apply(form.MaxU32, loop.Args[1], from), from)
	rounds := r.Apply(form.DivU32, passes, r.Word(copies))
	start := func(round *lir.Instr) *lir.Instr {
		return r.Apply(form.AddU32, r.Apply(form.MulU32, round, r.Word(copies)), from)
	}
	r.Loop(r.Word(0), rounds, func(round *lir.Instr) {
		first := start(round)
		for i := range copies {
			pass(r.Apply(form.AddU32, first, r.Word(i)))
		}
	})
	rest := start(rounds)
	r.Loop(r.Word(0), r.Apply(form.BitAndU32, passes, r.Word(copies-1)), func(i *lir.Instr) { pass(r.Apply(form.AddU32, rest, i)) })
}
