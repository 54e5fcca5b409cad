package floats

import (
	"slices"

	"github.com/isobyte/isobyte/internal/lir"
)

const (
	// A stretch ends at any of these. What it loads stays in registers until its tests are done, and
	// one failed test costs all of it.
	mostSteps       = 128
	mostInstrs      = 512
	mostLoadedWords = 32
)

// stretch is a run of Pure instructions within one block.
type stretch struct {
	instrs []*lir.Instr
	// steps are those of them that the hardware computes.
	steps []*lir.Instr
	fast  *fastVersion
}

// findStretches reorders each block so that its stretches are long. What a stretch has no part in
// moves before it, and what must wait for it moves after it.
func findStretches(k *lir.Kernel, uniform []bool) []*stretch {
	f := &finder{kernel: k, uniform: uniform, places: map[*lir.Instr]place{}, touchedAfter: map[*lir.Instr]bool{}}
	k.Body = f.block(k.Body)
	return f.found
}

// place is where an instruction stands relative to the open stretch.
type place uint8

const (
	before place = iota
	within
	after
)

type finder struct {
	kernel  *lir.Kernel
	uniform []bool
	found   []*stretch

	open   stretch
	after  []*lir.Instr
	places map[*lir.Instr]place
	// touchedAfter holds the variables that after reads or writes, and memoryAfter says the same of writable memory.
	touchedAfter map[*lir.Instr]bool
	memoryAfter  bool
	loadedWords  int
}

func (f *finder) block(block []*lir.Instr) (ordered []*lir.Instr) {
	for _, in := range block {
		if in.Op == lir.Load && len(f.open.steps) > 0 {
			f.loadedWords += in.Class.Words()
		}
		if f.loadedWords > mostLoadedWords {
			ordered = f.close(ordered)
		}
		switch {
		case in.IsNest() || in.Does(lir.Jumps|lir.Waits):
			ordered = append(f.close(ordered), in)
			in.Body = f.block(in.Body)
			in.Else = f.block(in.Else)
		case f.isStep(in):
			if f.reads(in, after) || len(f.open.steps) == mostSteps || len(f.open.instrs) >= mostInstrs {
				ordered = f.close(ordered)
			}
			f.open.steps = append(f.open.steps, in)
			f.putWithin(in)
		case f.reads(in, after) || f.clashesWithAfter(in):
			f.putAfter(in)
		case !f.reads(in, within):
			ordered = append(ordered, in)
		case f.mayJoin(in):
			f.putWithin(in)
		default:
			f.putAfter(in)
		}
	}
	return f.close(ordered)
}

func (f *finder) isPostponed(in *lir.Instr) bool {
	return in.Op == lir.Pure && slices.Contains(f.kernel.Postponed, in.Form)
}

func (f *finder) isStep(in *lir.Instr) bool {
	return f.isPostponed(in) && hasHardware(&f.kernel.Target, in.Form) && !f.uniform[in.ID]
}

// mayJoin reports whether an instruction is cheap to copy, and safe on operands that are wrong.
func (f *finder) mayJoin(in *lir.Instr) bool {
	return in.Op == lir.Pure && in.IsHarmless() && !in.Class.IsPacked() && !f.isPostponed(in) && len(f.open.instrs) < mostInstrs
}

func (f *finder) reads(in *lir.Instr, from place) bool {
	return slices.ContainsFunc(in.Args, func(arg *lir.Instr) bool { return f.places[arg] == from })
}

func touchesWritable(in *lir.Instr) bool { return in.Buffer != nil && in.Buffer.Access.Writable() }

func touchesVariable(in *lir.Instr) bool { return in.Op == lir.Var || in.Op == lir.Assign }

func (f *finder) clashesWithAfter(in *lir.Instr) bool {
	return touchesVariable(in) && f.touchedAfter[in.Args[0]] || touchesWritable(in) && f.memoryAfter
}

func (f *finder) putWithin(in *lir.Instr) {
	f.places[in] = within
	f.open.instrs = append(f.open.instrs, in)
}

func (f *finder) putAfter(in *lir.Instr) {
	f.places[in] = after
	f.after = append(f.after, in)
	f.memoryAfter = f.memoryAfter || touchesWritable(in)
	if touchesVariable(in) {
		f.touchedAfter[in.Args[0]] = true
	}
}

// close appends the open stretch, and what waited for it.
func (f *finder) close(ordered []*lir.Instr) []*lir.Instr {
	if len(f.open.steps) == 0 {
		return ordered
	}
	closed := f.open
	f.found = append(f.found, &closed)
	ordered = append(append(ordered, closed.instrs...), f.after...)
	f.open, f.after, f.memoryAfter, f.loadedWords = stretch{}, nil, false, 0
	f.places, f.touchedAfter = map[*lir.Instr]place{}, map[*lir.Instr]bool{}
	return ordered
}
