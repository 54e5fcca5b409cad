package passes

import (
	"github.com/isobyte/isobyte/internal/base/reuse"
	"github.com/isobyte/isobyte/internal/lir"
)

// spineOf marks the barriers and exchanges of a block, and all that decides how often they run.
// Validation makes all of that uniform, but for the operands and results of exchanges.
func spineOf(k *lir.Kernel, block []*lir.Instr) []bool {
	return slice(k, block, func(in *lir.Instr) bool { return in.Does(lir.Waits) }, lir.Exchanges)
}

// decidesArrival marks the spine, the Returns before the last barrier, and all that decides those.
func decidesArrival(k *lir.Kernel) []bool {
	return slice(k, k.Body[:barriersEnd(k.Body)], func(in *lir.Instr) bool { return in.Does(lir.Waits | lir.LeavesKernel) }, lir.Exchanges)
}

// links places an instruction. A variable's assignments and a loop's exits hang from it as a linked list.
type links struct{ parent, firstDependent, nextDependent *lir.Instr }

var idleSlicers reuse.Pool[struct {
	graph []links
	work  []*lir.Instr
}]

// slice marks, by ID, the roots within a block and all that decides whether they run and with
// what operands: their operands, the nests around them, the assignments of variables that they
// read and the exits of loops that they stand in. It does not follow the operands of an instruction with
// one of the opaque effects.
func slice(k *lir.Kernel, block []*lir.Instr, isRoot func(*lir.Instr) bool, opaque lir.Effects) []bool {
	memory := idleSlicers.Get()
	memory.graph = reuse.Zeroed(memory.graph, k.Count())
	graph, work, marked := memory.graph, memory.work, make([]bool, k.Count())
	mark := func(in *lir.Instr) {
		if in != nil && !marked[in.ID] {
			marked[in.ID] = true
			work = append(work, in)
		}
	}
	hang := func(dependent, owner *lir.Instr) {
		graph[dependent.ID].nextDependent = graph[owner.ID].firstDependent
		graph[owner.ID].firstDependent = dependent
	}
	var link func(block []*lir.Instr, parent, loop *lir.Instr)
	link = func(block []*lir.Instr, parent, loop *lir.Instr) {
		for _, in := range block {
			graph[in.ID].parent = parent
			switch {
			case isRoot(in):
				mark(in)
			case in.Op == lir.Assign:
				hang(in, in.Args[0])
			case in.Op == lir.Exit:
				hang(in, loop)
			}
			if in.IsLoop() {
				link(in.Body, in, in)
			} else if in.IsNest() {
				link(in.Body, in, loop)
				link(in.Else, in, loop)
			}
		}
	}
	link(block, nil, nil)
	for len(work) > 0 {
		in := work[len(work)-1]
		work = work[:len(work)-1]
		mark(graph[in.ID].parent)
		if in.Does(opaque) {
			continue
		}
		for _, arg := range in.Args {
			mark(arg)
		}
		for dependent := graph[in.ID].firstDependent; dependent != nil; dependent = graph[dependent.ID].nextDependent {
			mark(dependent)
		}
	}
	memory.work = work
	idleSlicers.Put(memory)
	return marked
}
