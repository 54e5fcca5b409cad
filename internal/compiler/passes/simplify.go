package passes

import (
	"github.com/isobyte/isobyte/internal/base/reuse"
	"github.com/isobyte/isobyte/internal/generated/request"
	"github.com/isobyte/isobyte/internal/lir"
)

// simplify folds constants, forwards variables' values to their readers, and computes each pure
// value once. It always runs: several targets refuse to compile a constant x/0 or x<<32.
func simplify(k *lir.Kernel, options *Options) {
	s := idleSimplifiers.Get()
	defer idleSimplifiers.Put(s)
	*s = simplifier{
		Builder: lir.Builder{Kernel: k}, rewrite: options.Optimize,
		facts: reuse.Zeroed(s.facts, k.Count()), computed: s.computed, changes: s.changes[:0],
	}
	s.computed.reset(k.Count())
	s.shortBuffers = options.requests(request.ShortBuffers)
	k.Body = s.scope(k.Body)
}

type facts struct {
	// replacement stands for the instruction in its users.
	replacement *lir.Instr
	// current is a variable's value at this point, when that is known.
	current *lir.Instr
	// lastAssign is dead if another follows it within the same stretch of straight code.
	lastAssign *lir.Instr
	stretch    int32
	dead       bool
}

var idleSimplifiers reuse.Pool[simplifier]

type change struct{ variable, previous *lir.Instr }

type simplifier struct {
	lir.Builder
	rewrite bool
	// shortBuffers is the target's option of that name.
	shortBuffers bool
	// facts is indexed by ID. It grows when a rewrite makes instructions.
	facts []facts
	// computed and changes are undone when their scope ends.
	computed valueTable
	changes  []change
	stretch  int32
}

// scope simplifies a block, then forgets all that was learned inside it.
func (s *simplifier) scope(block []*lir.Instr) []*lir.Instr {
	values, changes := len(s.computed.entries), len(s.changes)
	s.stretch++
	simplified := s.Nest(func() {
		s.Block = s.NewBlock(len(block))
		s.sequence(block)
	})
	s.stretch++
	s.computed.forget(values)
	for i := len(s.changes) - 1; i >= changes; i-- {
		s.facts[s.changes[i].variable.ID].current = s.changes[i].previous
	}
	s.changes = s.changes[:changes]
	live := simplified[:0]
	for _, in := range simplified {
		if in.Op != lir.Assign || !s.facts[in.ID].dead {
			live = append(live, in)
		}
	}
	return live
}

// sequence reports whether control can reach the end of the block.
func (s *simplifier) sequence(block []*lir.Instr) bool {
	for _, in := range block {
		for i, arg := range in.Args {
			if replacement := s.facts[arg.ID].replacement; replacement != nil {
				in.Args[i] = replacement
			}
		}
		continues := s.instruction(in)
		if !continues {
			return false
		}
	}
	return true
}

func (s *simplifier) instruction(in *lir.Instr) (continues bool) {
	switch in.Op {
	case lir.Pure:
		s.replace(in, s.pure(in))
	case lir.Load, lir.Store, lir.Atomic:
		s.replace(in, s.memory(in))
	case lir.Let:
		s.Add(in)
		s.know(in, in.Args[0])
	case lir.Var:
		if s.facts[in.Args[0].ID].current == nil {
			s.Add(in)
			s.know(in.Args[0], in)
		}
		s.replace(in, s.facts[in.Args[0].ID].current)
	case lir.Assign:
		s.assign(in)
	case lir.If:
		return s.branch(in)
	case lir.Loop, lir.Forever:
		s.loop(in)
	default:
		s.Add(in)
	}
	return !in.Does(lir.Jumps)
}

func (s *simplifier) replace(in, by *lir.Instr) {
	if by != nil && by != in {
		s.facts[in.ID].replacement = by
		if by.Name == "" && by.Op != lir.Const {
			by.Name = in.Name
		}
	}
}

func (s *simplifier) know(variable, value *lir.Instr) {
	known := &s.facts[variable.ID]
	s.changes = append(s.changes, change{variable, known.current})
	known.current = value
}

func (s *simplifier) assign(in *lir.Instr) {
	variable := &s.facts[in.Args[0].ID]
	if variable.current == in.Args[1] {
		return
	}
	if variable.lastAssign != nil && variable.stretch == s.stretch {
		s.facts[variable.lastAssign.ID].dead = true
	}
	variable.lastAssign, variable.stretch = in, s.stretch
	s.Add(in)
	s.know(in.Args[0], in.Args[1])
}

func (s *simplifier) forgetAssigned(in *lir.Instr) {
	lir.Walk([]*lir.Instr{in}, func(inner *lir.Instr) {
		if inner.Op == lir.Assign && s.facts[inner.Args[0].ID].current != nil {
			s.know(inner.Args[0], nil)
		}
	})
}

func (s *simplifier) branch(in *lir.Instr) (continues bool) {
	switch cond := in.Args[0]; {
	case cond.IsConst(0):
		return s.sequence(in.Else)
	case cond.IsConst(1):
		return s.sequence(in.Body)
	}
	in.Body, in.Else = s.scope(in.Body), s.scope(in.Else)
	s.Add(in)
	s.forgetAssigned(in)
	return true
}

func (s *simplifier) loop(in *lir.Instr) {
	if in.Op == lir.Loop {
		from, to := in.Args[0], in.Args[1]
		if from == to || to.IsConst(0) || from.IsConst(1<<32-1) || from.Op == lir.Const && to.Op == lir.Const && from.N >= to.N {
			return
		}
	}
	s.forgetAssigned(in)
	in.Body = s.scope(in.Body)
	s.Add(in)
}

// once appends an instruction unless an equal one is in scope.
func (s *simplifier) once(in *lir.Instr, n uint32) *lir.Instr {
	key := valueKey{form: in.Form, n: n}
	if in.Bare {
		key.bare = 1
	}
	for i, id := range [...]*int32{&key.a, &key.b, &key.c} {
		if i < len(in.Args) {
			*id = in.Args[i].ID
		}
	}
	if earlier := s.computed.intern(key, in); earlier != in {
		return earlier
	}
	return s.Add(in)
}
