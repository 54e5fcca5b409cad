// Package gangs reshapes the loops over invocations so that a compiler can vectorize them, whatever
// their control flow.
//
// A gang is some neighbouring invocations, its lanes, that go through the code together. A mask says
// which of them are running: a Word for each lane with all bits set, or none. A branch only changes
// the mask, and a loop repeats while enough of its mask is set:
//
//	for x in 0..64 {        for gang in 0..2 {
//	  while n > 1 {           for lane { live = n > 1; left += live }
//	    n = f(n)              while left > few {
//	  }                         for lane { n = live ? f(n) : n; live &= n > 1; left += live }
//	}                         }
//	                          for lane { if live { while n > 1 { n = f(n) } } }
//	                        }
//
// Each loop over the lanes is a segment. A vector segment is straight code whose accesses are contiguous.
// A serial one holds the rest: gathers, scatters, atomics, and loops that lanes run one by one. Values
// pass between segments through arrays. No segment promises anything, so a compiler that leaves one scalar
// loses only speed.
//
// A lane that is masked off still computes and loads. So under a mask each guard comes back, unless its
// proof holds Anywhere, and version-loops then checks it once for the whole segment.
package gangs

import (
	"github.com/isobyte/isobyte/internal/lir"
)

const (
	// A gang is several vectors, whose operations overlap. One that waits for its slowest lane is narrower.
	widest, widestDiverging, narrowest = 64, 32, 8
	// largest is the most instructions that are reshaped in one loop, and deepest the most nests around
	// one. Each nest may add a serial copy of itself.
	largest, deepest = 4000, 12
)

// Options is what the target and the other passes ask.
type Options struct {
	// Pinned holds the loads that no vector segment can.
	Pinned map[*lir.Instr]bool
	// WideOffsets computes contiguous indexes in 64 bits.
	WideOffsets bool
}

// Form reshapes each loop over the invocations that gains by it, and notes what became of the source's loops.
func Form(k *lir.Kernel, options Options) (changed bool) {
	f := &former{Builder: lir.Builder{Kernel: k}, options: options}
	if k.Invocations() == 1 {
		// There is nothing to reshape, but still something to note.
		only := k.New(lir.Loop, lir.Word, k.Word(0), k.Word(1))
		only.Body = k.Body
		f.survey(only).note(lir.TooFewInvocations, nil)
		return false
	}
	k.Body = f.block(k.Body, nil)
	return f.changed
}

type former struct {
	lir.Builder
	facts   []fact
	options Options
	changed bool
	// inEdges is set within the second body of a version, of which nothing is noted.
	inEdges bool
}

// block gives the new code for a block that stands in the source's loops with these numbers.
func (f *former) block(block []*lir.Instr, around []uint64) []*lir.Instr {
	return f.Nest(func() {
		for _, in := range block {
			switch {
			case in.Independent:
				f.reshape(in, around)
				continue
			case in.IsLoop() && in.N != lir.WholeKernel:
				f.Note(in.N, lir.OncePerWorkgroup, 0)
				in.Body = f.block(in.Body, append(around, in.N))
			case in.IsNest():
				in.Body = f.block(in.Body, around)
				f.otherwise(in, around)
			}
			f.Add(in)
		}
	})
}

func (f *former) otherwise(in *lir.Instr, around []uint64) {
	if in.Versioned && !in.Frequent {
		return
	}
	was := f.inEdges
	f.inEdges = was || in.Versioned
	in.Else = f.block(in.Else, around)
	f.inEdges = was
}

func (f *former) survey(loop *lir.Instr) *survey {
	f.facts = append(f.facts, make([]fact, f.Count()-len(f.facts))...)
	s := newSurvey(f.Kernel, loop, f.facts)
	s.inEdges = f.inEdges
	return s
}

func (f *former) reshape(loop *lir.Instr, around []uint64) {
	loop.Body = withLateExits(&f.Builder, loop.Body)
	s := f.survey(loop)
	verdict := s.verdict()
	if !f.inEdges {
		s.note(verdict, around)
	}
	if verdict != lir.InGangs {
		f.Add(loop)
		return
	}
	f.changed = true
	code, segments := emit(s, Options{WideOffsets: f.options.WideOffsets})
	if segments > 1 && s.holds(func(in *lir.Instr) bool { return f.options.Pinned[in] }) {
		// With one segment, nothing but values depends on a load.
		code, _ = emit(s, f.options)
	}
	f.Block = append(f.Block, code...)
}

// gangSize divides some invocations into gangs. It gives 0 if they are too few.
func gangSize(invocations uint32, diverges bool) uint32 {
	most := uint32(widest)
	if diverges {
		most = widestDiverging
	}
	for size := most; size >= most/2; size-- {
		if invocations%size == 0 {
			return size
		}
	}
	if invocations < narrowest {
		return 0
	}
	return invocations
}
