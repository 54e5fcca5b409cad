package passes

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/lir"
)

const (
	// variableRoom is the bytes that a kernel's variables and private arrays should stay within.
	variableRoom = 8192
	// hiddenRoom is the part of that which is left to the variables that rows declare.
	hiddenRoom = 1024
)

// hidesVariable reports whether a row is likely to declare a variable for an instruction's result.
func hidesVariable(in *lir.Instr) bool { return in.Op == lir.Loop || in.Op == lir.Load && !in.Bare }

func bytesOf(block []*lir.Instr, counts func(*lir.Instr) bool) (bytes int) {
	lir.Walk(block, func(in *lir.Instr) {
		if counts(in) {
			bytes += 4 * in.Class.Words()
		}
	})
	return bytes
}

// exposeVariables spells out the variables of guarded loads and counted loops, where they are many,
// so that they can be shared.
func exposeVariables(k *lir.Kernel, _ *Options) {
	if bytesOf(k.Body, hidesVariable) <= hiddenRoom {
		return
	}
	b := &lir.Builder{Kernel: k}
	k.Body = replaceEach(b, k.Body, hidesVariable, func(in *lir.Instr) {
		if in.Op == lir.Loop {
			exposeCounter(b, in)
		} else {
			guard(b, in)
		}
	})
}

func exposeCounter(b *lir.Builder, loop *lir.Instr) {
	body, to := loop.Body, loop.Args[1]
	counter := b.Declare(loop.Name, loop.Args[0])
	b.Forever(func() {
		b.GetAs(loop, counter)
		b.If(b.Apply(form.GeU32, loop, to), b.Exit)
		b.Set(counter, b.Apply(form.AddU32, loop, b.Word(1)))
		b.Block = append(b.Block, body...)
	})
}

// shareVariables lets variables that are never needed at once be one, where they are too many.
// The shared ones stand at the top, and each Let becomes an Assign.
func shareVariables(k *lir.Kernel, _ *Options) {
	bytes := bytesOf(k.Body, func(in *lir.Instr) bool { return in.Op == lir.Let || in.Op == lir.Atomic || hidesVariable(in) })
	for _, buffer := range k.Buffers {
		if buffer.Access == variant.Private {
			bytes += int(buffer.Bytes())
		}
	}
	if bytes <= variableRoom {
		return
	}
	s := &sharer{
		Builder: lir.Builder{Kernel: k}, depth: map[*lir.Instr]int{}, lastUser: map[*lir.Instr]*lir.Instr{},
		ending: map[*lir.Instr][]*lir.Instr{}, shared: map[*lir.Instr]*lir.Instr{}, free: map[pool][]*lir.Instr{}, uniform: decidesArrival(k),
	}
	s.findLives(k.Body, nil)
	for _, variable := range s.variables {
		last := s.lastUser[variable]
		s.ending[last] = append(s.ending[last], variable)
	}
	s.share(k.Body)
	k.Body = append(s.Block, k.Body...)
}

type sharer struct {
	// Block holds the shared variables.
	lir.Builder
	variables []*lir.Instr
	// depth counts the loops around each variable.
	depth map[*lir.Instr]int
	// lastUser is the instruction after which a variable is dead, and ending is its inverse.
	lastUser map[*lir.Instr]*lir.Instr
	ending   map[*lir.Instr][]*lir.Instr
	shared   map[*lir.Instr]*lir.Instr
	free     map[pool][]*lir.Instr
	uniform  []bool
}

// pool keeps the variables that barriers depend on apart, so that any compiler sees that they are uniform.
type pool struct {
	class   lir.Class
	uniform bool
}

func (s *sharer) findLives(block, loops []*lir.Instr) {
	for _, in := range block {
		switch {
		case in.Op == lir.Let:
			s.variables = append(s.variables, in)
			s.depth[in] = len(loops)
			s.lastUser[in] = in
		case in.Does(lir.ReadsVariable | lir.WritesVariable):
			variable := in.Args[0]
			s.lastUser[variable] = in
			if depth := s.depth[variable]; depth < len(loops) {
				// The next pass may need it.
				s.lastUser[variable] = loops[depth]
			}
		case in.IsLoop():
			s.findLives(in.Body, append(loops, in))
		default:
			s.findLives(in.Body, loops)
			s.findLives(in.Else, loops)
		}
	}
}

func (s *sharer) share(block []*lir.Instr) {
	for _, in := range block {
		switch {
		case in.Op == lir.Let:
			s.shared[in] = s.take(pool{in.Class, s.uniform[in.ID]})
			in.Become(s.New(lir.Assign, lir.Void, s.shared[in], in.Args[0]))
		case in.Does(lir.ReadsVariable | lir.WritesVariable):
			in.Args[0] = s.shared[in.Args[0]]
		}
		s.share(in.Body)
		s.share(in.Else)
		for _, variable := range s.ending[in] {
			shared := s.shared[variable]
			from := pool{shared.Class, s.uniform[variable.ID]}
			s.free[from] = append(s.free[from], shared)
		}
	}
}

func (s *sharer) take(from pool) *lir.Instr {
	if free := s.free[from]; len(free) > 0 {
		s.free[from] = free[:len(free)-1]
		return free[len(free)-1]
	}
	variable := s.Emit(lir.Let, from.class, s.Const(from.class, 0))
	variable.Name = "shared"
	return variable
}
