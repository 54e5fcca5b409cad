package gangs

import (
	"math"
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// irregular is the step of a value that does not change by a known constant.
const irregular = math.MinInt64

// fact is what is known of an instruction within the loop over the invocations.
type fact struct {
	// root is that loop, parent the nest around the instruction, and loop the innermost loop around it.
	root, parent, loop *lir.Instr
	// order counts the instructions in program order.
	order int
	used  bool
	// uniform values are the same in all running lanes. Others grow by step from one lane to the next.
	uniform bool
	step    int64
	// overruns marks a value that depends on a counter which goes past its bound in lanes that have finished.
	overruns bool
	// A variable's reads and assignments.
	reads, assigns []*lir.Instr
	// diverges marks a loop that lanes may leave in different passes.
	diverges bool
	// serial is the reason why lanes run a nest one by one, if they do.
	serial lir.Verdict
	// The costs of a nest's blocks.
	body, otherwise cost
}

// survey holds the facts of one loop over the invocations.
type survey struct {
	kernel *lir.Kernel
	root   *lir.Instr
	facts  []fact
	count  int
	// refusal is set by what keeps all of the loop as it is.
	refusal lir.Verdict
	// inEdges says that this is the second body of a version, where most masks are nearly full.
	inEdges bool
	total   cost
	size    uint32
}

func newSurvey(k *lir.Kernel, root *lir.Instr, facts []fact) *survey {
	s := &survey{kernel: k, root: root, facts: facts}
	s.facts[root.ID] = fact{root: root, step: 1}
	s.link(root.Body, root, root, 0)
	lir.Walk(root.Body, s.shape)
	s.total = s.costOf(root.Body)
	s.size = gangSize(uint32(root.Args[1].N), s.holds(func(in *lir.Instr) bool { return s.of(in).diverges && s.of(in).serial == 0 }))
	return s
}

func (s *survey) isInside(in *lir.Instr) bool {
	return int(in.ID) < len(s.facts) && s.facts[in.ID].root == s.root
}

func (s *survey) of(in *lir.Instr) *fact {
	if !s.isInside(in) {
		return &fact{uniform: true}
	}
	return &s.facts[in.ID]
}

func (s *survey) holds(is func(*lir.Instr) bool) bool { return holds(s.root.Body, is) }

func holds(block []*lir.Instr, is func(*lir.Instr) bool) bool {
	return slices.ContainsFunc(block, func(in *lir.Instr) bool { return is(in) || holds(in.Body, is) || holds(in.Else, is) })
}

// isWithin reports whether an instruction stands in a loop, at any depth.
func (s *survey) isWithin(in, loop *lir.Instr) bool {
	around := s.of(in).loop
	return around != nil && (around == loop || s.isWithin(around, loop))
}

func (s *survey) link(block []*lir.Instr, parent, loop *lir.Instr, depth int) {
	for _, in := range block {
		s.count++
		s.facts[in.ID] = fact{root: s.root, parent: parent, loop: loop, order: s.count, step: irregular}
		for _, arg := range in.Args {
			s.of(arg).used = true
			// A lane might wait in this loop for a lock that another would release only later.
			if arg.Op == lir.Atomic && s.of(arg).loop != s.root {
				s.refusal = lir.WaitsOnAtomic
			}
		}
		switch {
		case s.count > largest || depth > deepest:
			s.refusal = lir.TooLarge
		case in.Op == lir.Return, in.Op == lir.Assign && !s.isInside(in.Args[0]):
			s.refusal = lir.ReturnsBeforeBarrier
		case in.Op == lir.Assign:
			s.of(in.Args[0]).assigns = append(s.of(in.Args[0]).assigns, in)
		case in.Op == lir.Var:
			s.of(in.Args[0]).reads = append(s.of(in.Args[0]).reads, in)
		}
		if in.IsLoop() {
			s.link(in.Body, in, in, depth+1)
		} else {
			s.link(in.Body, in, loop, depth+1)
			s.link(in.Else, in, loop, depth+1)
		}
	}
}

// shape finds how a value differs between lanes, and whether a loop diverges.
func (s *survey) shape(in *lir.Instr) {
	f := s.of(in)
	alike := !slices.ContainsFunc(in.Args, func(arg *lir.Instr) bool { return !s.of(arg).uniform })
	f.overruns = slices.ContainsFunc(in.Args, func(arg *lir.Instr) bool { return s.of(arg).overruns })
	switch in.Op {
	case lir.Pure:
		f.uniform, f.step = alike, stepOf(in, func(arg *lir.Instr) int64 { return s.of(arg).step })
	case lir.Load:
		f.uniform, f.overruns = alike && !in.Buffer.Access.Writable(), false
	case lir.Var:
		f.uniform, f.overruns = alike, false
		if counted := s.inductionOf(in); counted != nil {
			f.uniform, f.step = s.of(counted.first).uniform, s.of(counted.first).step
		}
	case lir.Loop:
		from := s.of(in.Args[0])
		f.uniform, f.step, f.overruns, f.diverges = from.uniform, from.step, f.overruns || !from.uniform, !alike
	case lir.Exit:
		s.of(f.loop).diverges = s.of(f.loop).diverges || !s.isTakenByAll(in)
	}
	if f.uniform {
		f.step = 0
	}
}

// isTakenByAll reports whether the running lanes take an Exit all or none, and so may leave a real loop.
func (s *survey) isTakenByAll(exit *lir.Instr) bool {
	loop := s.of(exit).loop
	for nest := s.of(exit).parent; nest != loop; nest = s.of(nest).parent {
		if !s.of(nest.Args[0]).uniform {
			return false
		}
	}
	return !runsOnce(loop)
}

// runsOnce reports whether a loop is there only to be left.
func runsOnce(loop *lir.Instr) bool {
	return loop.Op == lir.Forever && len(loop.Body) > 0 && loop.Body[len(loop.Body)-1].Op == lir.Exit
}

// stepOf gives the step of a pure value, from those of its operands.
func stepOf(in *lir.Instr, of func(*lir.Instr) int64) int64 {
	var steps [4]int64
	for i, arg := range in.Args {
		steps[i] = of(arg)
	}
	if steps == [4]int64{} {
		return 0
	} else if steps[0] == irregular || steps[1] == irregular {
		return irregular
	}
	wrapped := func(step int64) int64 { return int64(int32(step)) }
	switch last := in.Args[len(in.Args)-1]; {
	case in.Form == form.AddU32 || in.Form == form.AddU64:
		return wrapped(steps[0] + steps[1])
	case in.Form == form.SubU32 || in.Form == form.SubU64:
		return wrapped(steps[0] - steps[1])
	case in.Form == form.CastU32U64:
		return steps[0]
	case (in.Form == form.MulU32 || in.Form == form.MulU64) && last.Op == lir.Const:
		return wrapped(steps[0] * int64(last.N))
	case in.Form == form.ShlU32 && last.Op == lir.Const:
		return wrapped(steps[0] << (last.N & 31))
	}
	return irregular
}

// induction is a variable that each pass of a loop changes by the same amount in all lanes.
type induction struct {
	loop, first, change *lir.Instr
	// by is Add or Sub.
	by form.ID
}

// inductionOf gives nil unless a Var reads such a variable before the pass has changed it.
func (s *survey) inductionOf(read *lir.Instr) *induction {
	variable := s.of(read.Args[0])
	if len(variable.assigns) != 1 {
		return nil
	}
	assign, next := s.of(variable.assigns[0]), variable.assigns[0].Args[1]
	loop := assign.loop
	if assign.parent != loop || loop == s.root || runsOnce(loop) || s.of(loop).loop != variable.loop ||
		next.Form != form.AddU32 && next.Form != form.SubU32 || !s.isWithin(read, loop) || s.of(read).order > assign.order {
		return nil
	}
	before, change := next.Args[0], next.Args[1]
	if before.Op != lir.Var || before.Args[0] != read.Args[0] || s.of(before).parent != loop ||
		change == loop || s.isWithin(change, loop) || !s.of(change).uniform {
		return nil
	}
	return &induction{loop: loop, first: read.Args[0].Args[0], change: change, by: next.Form}
}
