package gangs

import (
	"cmp"

	"github.com/isobyte/isobyte/internal/lir"
)

// verdict decides what becomes of the loop over the invocations.
func (s *survey) verdict() lir.Verdict {
	needsGangs := s.holds(func(in *lir.Instr) bool {
		return in.IsNest() || in.IsMemory() && (in.Op == lir.Atomic || !s.isContiguous(in)) || isVariableDivision(in) || isScalarOnly(in.Form)
	})
	switch {
	case s.size == 0:
		return lir.TooFewInvocations
	case !needsGangs && !s.holds(isGuarded):
		return lir.AcrossInvocations
	case s.refusal != 0:
		return s.refusal
	case !s.total.pays():
		return s.obstacleIn(s.root.Body)
	}
	return lir.InGangs
}

func isGuarded(in *lir.Instr) bool { return in.IsMemory() && !in.Bare }

// note records a verdict for the source's loops around the invocations, and for each one within them.
func (s *survey) note(verdict lir.Verdict, around []uint64) {
	if len(around) == 0 {
		s.kernel.Note(lir.WholeKernel, verdict, s.total.alone)
	}
	for _, number := range around {
		s.kernel.Note(number, verdict, s.total.alone)
	}
	s.noteLoops(s.root.Body, verdict)
}

func (s *survey) noteLoops(block []*lir.Instr, outer lir.Verdict) {
	for _, in := range block {
		verdict := outer
		switch own := s.of(in).serial; {
		case own == lir.AlongRow || s.refusal == 0 && s.size > 0:
			verdict = cmp.Or(own, outer)
		case outer == lir.AlongRow:
			verdict = lir.InnerLoop
		}
		if in.IsLoop() && in.N != lir.WholeKernel {
			s.kernel.Note(in.N, verdict, s.of(in).body.alone)
		}
		s.noteLoops(in.Body, verdict)
		if !in.Versioned {
			s.noteLoops(in.Else, verdict)
		}
	}
}
