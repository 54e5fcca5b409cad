package invocations

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// stages splits code that mostly computes into its scattered loads, the rest, and its scattered
// stores. One access that a compiler cannot vectorize would otherwise keep all of the code scalar.
func (c *cutter) stages(code []*lir.Instr) [3][]*lir.Instr {
	if c.steps == nil {
		return [3][]*lir.Instr{1: code}
	}
	s := &stager{cutter: c, movable: map[*lir.Instr]bool{}, early: map[*lir.Instr]bool{}, tied: map[*lir.Buffer]bool{}, late: map[*lir.Buffer]bool{}}
	s.survey(code, false)
	if s.serial || s.scattered == 0 || s.work < heavyWork*s.scattered {
		return [3][]*lir.Instr{1: code}
	}
	for _, load := range s.loads {
		s.markEarly(load)
	}
	code = s.extract(code, false)
	return [3][]*lir.Instr{s.first, code, s.last}
}

type stager struct {
	*cutter
	work, scattered int
	// serial is set by what no vectorizer takes.
	serial bool
	// movable has an entry for each instruction of the code, which is true if it can run ahead of the rest.
	movable, early map[*lir.Instr]bool
	loads          []*lir.Instr
	// late buffers have a scattered store. A tied one has an access that must keep its place among the stores.
	late, tied  map[*lir.Buffer]bool
	first, last []*lir.Instr
}

// isScattered reports whether an access is no plain vector load or store, when invocations make it together.
func (c *cutter) isScattered(in *lir.Instr) bool {
	if !in.IsMemory() {
		return false
	} else if int(in.Args[0].ID) >= len(c.steps) {
		return true
	}
	step := c.steps[in.Args[0].ID].across
	return step != 0 && (step != 1 || !in.Bare || isPrivate(in))
}

func (s *stager) survey(block []*lir.Instr, nested bool) {
	for _, in := range block {
		isTable := in.Op == lir.Load && !in.Buffer.Access.Writable()
		s.movable[in] = (isTable || in.IsHarmless()) && !slices.ContainsFunc(in.Args, func(arg *lir.Instr) bool {
			movable, inCode := s.movable[arg]
			return inCode && !movable
		})
		switch {
		case in.IsLoop() || in.Op == lir.Atomic:
			s.serial = true
		case in.Op == lir.If:
			s.survey(in.Body, true)
			s.survey(in.Else, true)
		case in.Op == lir.Pure:
			s.work++
		case in.Op == lir.Load && s.isScattered(in) && s.movable[in]:
			s.loads = append(s.loads, in)
			s.scattered++
		case in.Op == lir.Store && s.isScattered(in) && in.Buffer.Access.Host() && !nested:
			s.late[in.Buffer] = true
			s.scattered++
		case in.Op == lir.Load || in.Op == lir.Store && nested:
			s.tied[in.Buffer] = true
		}
	}
}

func (s *stager) markEarly(in *lir.Instr) {
	if s.movable[in] && !s.early[in] {
		s.early[in] = true
		for _, arg := range in.Args {
			s.markEarly(arg)
		}
	}
}

// extract gives what is left of a block.
func (s *stager) extract(block []*lir.Instr, nested bool) []*lir.Instr {
	kept := block[:0]
	for _, in := range block {
		switch {
		case s.early[in]:
			if nested && in.Op == lir.Load && in.Bare {
				s.guard(in)
			}
			s.first = append(s.first, in)
		case in.Op == lir.Store && s.late[in.Buffer] && !s.tied[in.Buffer]:
			s.last = append(s.last, in)
		default:
			in.Body, in.Else = s.extract(in.Body, true), s.extract(in.Else, true)
			kept = append(kept, in)
		}
	}
	return kept
}

// guard undoes the proof of a load that is about to leave the conditions around it.
func (s *stager) guard(load *lir.Instr) {
	index, length := load.Args[0], s.Word(load.Buffer.Count)
	if index.Class == lir.Wide {
		index = s.NewPure(form.CastU64U32, lir.Word, index)
		s.varying.add(index)
		s.first = append(s.first, index)
	}
	if load.Buffer.Access.Host() {
		length = s.Input(form.BufLen, lir.ParameterLengths+uint64(load.Buffer.Index))
	}
	load.Args, load.Bare, load.Anywhere = []*lir.Instr{index, length}, false, false
}
