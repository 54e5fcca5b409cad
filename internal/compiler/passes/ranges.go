package passes

import (
	"math"
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/reuse"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/internal/compiler/passes/outcome"
	"github.com/isobyte/isobyte/internal/generated/operators"
	"github.com/isobyte/isobyte/internal/lir"
)

// dropIdleGuards makes an access or operator bare where value ranges prove its guard idle.
//
// What is known of an operator comes from the `range` and `outcomes` of its row, which z3 proves.
// The ranges also draw on the conditions and loop bounds around an instruction, and on earlier Ifs
// that leave, so a later pass must never run a bare instruction where the original would not have run.
func dropIdleGuards(k *lir.Kernel, _ *Options) {
	r := idleRangers.Get()
	defer idleRangers.Put(r)
	*r = ranger{kernel: k, known: reuse.Zeroed(r.known, k.Count()), less: reuse.Emptied(r.less), undo: r.undo[:0]}
	r.block(k.Body, func() {})
}

var idleRangers reuse.Pool[ranger]

type interval = catalog.Interval

func everyValue(class lir.Class) interval {
	if class.Words() == 1 {
		return interval{Max: math.MaxUint32}
	}
	return interval{Max: math.MaxUint64}
}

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
		return interval{Min: in.N, Max: in.N}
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
	for _, made := range slices.Backward(r.undo[mark:]) {
		if made.right != nil {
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
			r.assumeAtMost(in.Args[0], in)
			r.assumeBelow(in, in.Args[1])
		})
	case in.Op == lir.Forever:
		r.block(in.Body, func() {})
	}
}

func (r *ranger) pure(in *lir.Instr) {
	if in.Form == form.LocalId {
		r.known[in.ID].Max = uint64(r.kernel.Size[in.N]) - 1
		return
	}
	operands := make([]interval, 0, 4)
	for _, arg := range in.Args {
		operands = append(operands, r.of(arg))
	}
	r.known[in.ID] = operators.Range(in.Form, operands, everyValue(in.Class))
	if twin := form.Describe(in.Form).Twin; twin != nil && operands[1].Min >= twin[0] && operands[1].Max <= twin[1] {
		in.Bare = true
	}
}

func (r *ranger) below(index, length *lir.Instr) bool {
	return r.of(index).Max < r.of(length).Min || r.less[[2]*lir.Instr{index, length}] > 0
}

// assumeDepth bounds how far a condition is taken apart, since its parts may be shared.
const assumeDepth = 4

func (r *ranger) assume(cond *lir.Instr, holds bool, depth int) {
	if depth == 0 {
		return
	}
	for _, fact := range outcome.Of(cond, holds).Facts {
		left, right := cond.Args[fact.Left], cond.Args[fact.Right]
		switch fact.Relation {
		case catalog.Below:
			r.assumeBelow(left, right)
		case catalog.AtMost:
			r.assumeAtMost(left, right)
		case catalog.IsTrue:
			r.assume(left, true, depth-1)
		case catalog.IsFalse:
			r.assume(left, false, depth-1)
		}
	}
}

// assumeAtMost takes it that low <= high. Like assumeBelow, it learns nothing in code that is never
// reached, where an empty interval would spread nonsense.
func (r *ranger) assumeAtMost(low, high *lir.Instr) {
	l, h := r.of(low), r.of(high)
	if l.Min > h.Max {
		return
	}
	r.narrow(low, interval{Min: l.Min, Max: min(l.Max, h.Max)})
	r.narrow(high, interval{Min: max(h.Min, l.Min), Max: h.Max})
}

// assumeBelow takes it that low < high.
func (r *ranger) assumeBelow(low, high *lir.Instr) {
	l, h := r.of(low), r.of(high)
	if l.Min >= h.Max || low == high {
		return
	}
	r.narrow(low, interval{Min: l.Min, Max: min(l.Max, h.Max-1)})
	r.narrow(high, interval{Min: max(h.Min, l.Min+1), Max: h.Max})
	r.undo = append(r.undo, assumption{left: low, right: high})
	r.less[[2]*lir.Instr{low, high}]++
}

func (r *ranger) narrow(in *lir.Instr, to interval) {
	if in.Op != lir.Const {
		r.undo = append(r.undo, assumption{left: in, before: r.known[in.ID]})
		r.known[in.ID] = to
	}
}
