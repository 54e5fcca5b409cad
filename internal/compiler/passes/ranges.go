package passes

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/reuse"
	"github.com/isobyte/isobyte/internal/lir"
)

// dropIdleGuards makes an access or operator bare where value ranges prove its guard idle.
//
// The proofs draw on the conditions and loop bounds around an instruction, and on earlier Ifs that
// leave, so a later pass must never run a bare instruction where the original would not have run.
func dropIdleGuards(k *lir.Kernel, _ *Options) {
	r := idleRangers.Get()
	defer idleRangers.Put(r)
	*r = ranger{kernel: k, known: reuse.Zeroed(r.known, k.Count()), less: reuse.Emptied(r.less), undo: r.undo[:0]}
	r.block(k.Body, func() {})
}

var idleRangers reuse.Pool[ranger]

type ranger struct {
	kernel *lir.Kernel
	known  []interval
	// less counts the reasons in scope why one result is below another.
	less map[[2]*lir.Instr]int
	undo []assumption
}

// assumption is what an assume changed: an interval, or with a right side, a count in less.
type assumption struct {
	left, right *lir.Instr
	before      interval
}

func (r *ranger) of(in *lir.Instr) interval {
	if in.Op == lir.Const {
		return interval{in.N, in.N}
	}
	return r.known[in.ID]
}

// block visits a block under the assumptions that enter makes, and then drops them.
func (r *ranger) block(block []*lir.Instr, enter func()) {
	mark := len(r.undo)
	enter()
	for _, in := range block {
		r.instruction(in)
	}
	for i := len(r.undo) - 1; i >= mark; i-- {
		if made := r.undo[i]; made.right != nil {
			r.less[[2]*lir.Instr{made.left, made.right}]--
		} else {
			r.known[made.left.ID] = made.before
		}
	}
	r.undo = r.undo[:mark]
}

func leaves(block []*lir.Instr) bool {
	return len(block) > 0 && (block[len(block)-1].Op == lir.Return || block[len(block)-1].Op == lir.Exit)
}

func (r *ranger) instruction(in *lir.Instr) {
	r.known[in.ID] = everyValue(in.Class)
	switch {
	case in.Op == lir.Pure:
		r.pure(in)
	case in.IsMemory():
		if !in.Bare && r.below(in.Args[0], in.Length()) {
			in.DropGuard()
		}
	case in.Op == lir.If:
		cond := in.Args[0]
		r.block(in.Body, func() { r.assume(cond, true, assumeDepth) })
		r.block(in.Else, func() { r.assume(cond, false, assumeDepth) })
		if leaves(in.Body) != leaves(in.Else) {
			r.assume(cond, leaves(in.Else), assumeDepth)
		}
	case in.Op == lir.Loop:
		r.block(in.Body, func() {
			r.assumeOrder(in.Args[0], in, 0)
			r.assumeOrder(in, in.Args[1], 1)
		})
	case in.Op == lir.Forever:
		r.block(in.Body, func() {})
	}
}

func (r *ranger) pure(in *lir.Instr) {
	var operands [2]interval
	for i, arg := range in.Args[max(len(in.Args)-2, 0):] {
		operands[i] = r.of(arg)
	}
	if in.Form == form.LocalId {
		r.known[in.ID].hi = uint64(r.kernel.Size[in.N]) - 1
	} else {
		r.known[in.ID] = intervalOf(in.Form, in.Class, operands[0], operands[1])
	}
	if twin := form.Describe(in.Form).Twin; twin != nil && operands[1].lo >= twin[0] && operands[1].hi <= twin[1] {
		in.Bare = true
	}
}

func (r *ranger) below(index, length *lir.Instr) bool {
	return r.of(index).hi < r.of(length).lo || r.less[[2]*lir.Instr{index, length}] > 0
}

// assumeDepth bounds how far a condition is taken apart, since its parts may be shared.
const assumeDepth = 4

func (r *ranger) assume(cond *lir.Instr, holds bool, depth int) {
	if cond.Op != lir.Pure || len(cond.Args) == 0 || depth == 0 {
		return
	}
	a, b := cond.Args[0], cond.Args[len(cond.Args)-1]
	switch cond.Form {
	case form.Not:
		r.assume(a, !holds, depth-1)
	case form.Both, form.Either:
		if holds == (cond.Form == form.Both) {
			r.assume(a, holds, depth-1)
			r.assume(b, holds, depth-1)
		}
	case form.LtU32:
		r.assumeLess(a, b, holds)
	case form.GeU32:
		r.assumeLess(a, b, !holds)
	case form.GtU32:
		r.assumeLess(b, a, holds)
	case form.LeU32:
		r.assumeLess(b, a, !holds)
	case form.EqU32, form.NeU32:
		if holds == (cond.Form == form.EqU32) {
			r.assumeOrder(a, b, 0)
			r.assumeOrder(b, a, 0)
		} else if b.IsConst(0) {
			r.assumeOrder(b, a, 1)
		}
	}
}

func (r *ranger) assumeLess(a, b *lir.Instr, holds bool) {
	if holds {
		r.assumeOrder(a, b, 1)
	} else {
		r.assumeOrder(b, a, 0)
	}
}

// assumeOrder takes it that low + gap <= high, for a gap of 0 or 1.
func (r *ranger) assumeOrder(low, high *lir.Instr, gap uint64) {
	l, h := r.of(low), r.of(high)
	if l.lo+gap > h.hi || low == high {
		return // the code is never reached, and an empty interval would spread nonsense
	}
	narrow := func(in *lir.Instr, to interval) {
		if in.Op != lir.Const {
			r.undo, r.known[in.ID] = append(r.undo, assumption{left: in, before: r.known[in.ID]}), to
		}
	}
	narrow(low, interval{l.lo, min(l.hi, h.hi-gap)})
	narrow(high, interval{max(h.lo, l.lo+gap), h.hi})
	if gap == 1 {
		r.undo = append(r.undo, assumption{left: low, right: high})
		r.less[[2]*lir.Instr{low, high}]++
	}
}
