package passes

import (
	"math"
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// kernelLevel is the level that a Return skips to the end of.
const kernelLevel = math.MaxUint32

// steadyBarriers leaves no path around a barrier. It needs return-flag to have run.
//
// An If that holds a barrier is dissolved, and a loop that holds one makes at least one pass and is
// left only at its end. While the original would be elsewhere, a variable holds the level of the
// nest being skipped, and nothing but barriers takes effect.
func steadyBarriers(k *lir.Kernel, _ *Options) {
	end := barriersEnd(k.Body)
	if isSteady(k.Body[:end]) {
		return
	}
	s := &steadier{Builder: lir.Builder{Kernel: k}}
	s.skip = s.Declare("skip", k.Word(0))
	s.block(k.Body[:end], 0, 0)
	if s.returns && end < len(k.Body) {
		s.If(s.skipping(), func() { s.Emit(lir.Return, lir.Void) })
	}
	k.Body = append(s.Block, k.Body[end:]...)
	repairScopes(k)
}

// isSteady reports whether a block has no jump, and barriers only in loops of a constant count.
func isSteady(block []*lir.Instr) bool {
	return !slices.ContainsFunc(block, func(in *lir.Instr) bool {
		if !in.IsNest() || !in.Holds(lir.Barrier) {
			return jumps(in)
		}
		counted := in.Op == lir.Loop && in.Args[0].Op == lir.Const && in.Args[1].Op == lir.Const && in.Args[0].N < in.Args[1].N
		return !counted || !isSteady(in.Body)
	})
}

// jumps reports whether an instruction may end anywhere but at the next.
func jumps(in *lir.Instr) bool { return exitsOuterLoop(in) || in.Holds(lir.Return) }

type steadier struct {
	lir.Builder
	// skip is 0 while the original would be running.
	skip lir.Variable
	// returns is set once a Return has been met.
	returns bool
}

func (s *steadier) skips(level uint32) *lir.Instr {
	return s.Apply(form.EqU32, s.Get(s.skip), s.Word(level))
}

func (s *steadier) skipping() *lir.Instr { return s.Apply(form.NeU32, s.Get(s.skip), s.Word(0)) }

func (s *steadier) setIf(cond *lir.Instr, level uint32) {
	s.Set(s.skip, s.Select(cond, s.Word(level), s.Get(s.skip)))
}

func (s *steadier) skipUnless(cond *lir.Instr, level uint32) {
	s.setIf(s.Apply(form.Both, s.skips(0), s.Apply(form.Not, cond)), level)
}

// block rewrites a block at some level of nesting, within the loop at another.
func (s *steadier) block(block []*lir.Instr, level, loop uint32) {
	// guard is the open `if skip == 0`, which takes instructions until skip may change.
	var guard *lir.Instr
	for _, in := range block {
		if in.Holds(lir.Barrier) {
			s.waiting(in, level+1, loop)
			guard = nil
			continue
		}
		if guard == nil && (level > 0 || s.returns) {
			guard = s.Emit(lir.If, lir.Void, s.skips(0))
		}
		jumped := jumps(in)
		if jumped {
			in = s.withoutJumps(in, loop)
		}
		if guard != nil {
			guard.Body = append(guard.Body, in)
		} else {
			s.Add(in)
		}
		if jumped {
			guard = nil
		}
	}
}

// waiting rewrites a barrier, or a nest that holds one.
func (s *steadier) waiting(in *lir.Instr, level, loop uint32) {
	body := in.Body
	switch in.Op {
	case lir.If:
		s.skipUnless(in.Args[0], level)
		s.block(body, level, loop)
		if len(in.Else) > 0 {
			skipped := s.skips(level)
			s.setIf(s.skips(0), level)
			s.setIf(skipped, 0)
			s.block(in.Else, level, loop)
		}
	case lir.Loop:
		from, to := in.Args[0], in.Args[1]
		counter := s.Declare(in.Name, from)
		s.skipUnless(s.Apply(form.LtU32, from, to), level)
		s.Forever(func() {
			s.GetAs(in, counter)
			s.block(body, level, level)
			next := s.Apply(form.AddU32, in, s.Word(1))
			s.Set(counter, next)
			s.If(s.Apply(form.Either, s.skipping(), s.Apply(form.GeU32, next, to)), s.Exit)
		})
	case lir.Forever:
		s.Forever(func() {
			s.block(body, level, level)
			s.If(s.skipping(), s.Exit)
		})
	default:
		s.Add(in)
		return
	}
	s.setIf(s.skips(level), 0)
}

// withoutJumps puts an instruction into a loop of one pass, which its jumps leave with skip set.
func (s *steadier) withoutJumps(in *lir.Instr, loop uint32) *lir.Instr {
	return s.Nest(func() {
		s.Forever(func() {
			s.replaceJumps([]*lir.Instr{in}, loop)
			if in.IsNest() {
				s.Exit()
			}
		})
	})[0]
}

// replaceJumps takes the level that an Exit skips to the end of, or 0 within a loop that stays.
func (s *steadier) replaceJumps(block []*lir.Instr, loop uint32) {
	for _, in := range block {
		switch {
		case in.Op == lir.Return:
			s.returns = true
			s.Set(s.skip, s.Word(kernelLevel))
			s.Exit()
		case in.Op == lir.Exit && loop != 0:
			s.Set(s.skip, s.Word(loop))
			s.Exit()
		case in.Op == lir.If:
			s.Add(in)
			in.Body, in.Else = s.Nest(func() { s.replaceJumps(in.Body, loop) }), s.Nest(func() { s.replaceJumps(in.Else, loop) })
		case in.Holds(lir.Return):
			s.Add(in)
			in.Body = s.Nest(func() { s.replaceJumps(in.Body, 0) })
			s.If(s.skipping(), s.Exit)
		default:
			s.Add(in)
		}
	}
}
