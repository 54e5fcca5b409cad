package invocations

import (
	"math"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/lir"
)

// heavyWork is the number of operations for each word or access above which code is taken to compute,
// rather than to stream through memory.
const heavyWork = 8

// chooseOuter marks the nests that should stand outside the loops over invocations, if they are uniform.
// Beyond the spine that is a matter of speed alone.
func chooseOuter(k *lir.Kernel, spine []bool, options Options) *chooser {
	c := &chooser{outer: spine, lockstep: options.Lockstep, vectors: options.Vectors, steps: make([]steps, k.Count())}
	c.block(k.Body, nil, &profile{})
	return c
}

// irregular is the step of a value that does not change by a known constant.
const irregular = math.MinInt32

// steps says how much a value grows from one invocation to the next on x, and from one pass of the
// innermost loop around it to the next.
type steps struct {
	loop         *lir.Instr
	across, pass int32
}

// profile counts what a loop holds, apart from the loops within it.
type profile struct {
	work, words, atomics int
	// alongX and alongPasses count the accesses that are contiguous only in that direction.
	alongX, alongPasses    int
	innerLoops, outerLoops int
	// leaps holds, for each access of a host buffer that is contiguous on x, its step from pass to pass.
	leaps []int32
}

// prefersOuter reports whether a loop is likely to run faster with the invocations inside it.
func (p *profile) prefersOuter() bool {
	switch {
	case p.outerLoops > 0 || p.alongX > 0:
		return true
	case p.innerLoops > 0 || p.atomics > 0:
		return false
	}
	return p.alongPasses == 0 || p.work > heavyWork*p.words
}

type chooser struct {
	outer    marks
	lockstep bool
	vectors  bool
	steps    []steps
}

func (c *chooser) block(block []*lir.Instr, loop *lir.Instr, p *profile) {
	for _, in := range block {
		switch {
		case in.IsLoop():
			c.loop(in, p)
		case in.Op == lir.If:
			c.outer[in.ID] = c.outer[in.ID] || c.lockstep || in.Versioned || loop == nil && in.Holds(lir.Return)
			c.block(in.Body, loop, p)
			c.block(in.Else, loop, p)
		case in.IsMemory():
			c.access(in, loop, p)
		case in.Op == lir.Pure:
			// What steps evenly is mostly the arithmetic of indexes.
			c.steps[in.ID] = c.stepsOf(in, loop)
			if c.steps[in.ID].across == irregular {
				p.work++
			}
		default:
			c.steps[in.ID] = steps{loop, irregular, irregular}
		}
	}
}

func (c *chooser) loop(in *lir.Instr, around *profile) {
	c.steps[in.ID] = steps{loop: in, pass: 1}
	var p profile
	c.block(in.Body, in, &p)
	c.outer[in.ID] = c.outer[in.ID] || c.lockstep && (c.vectors && p.prefersOuter() || p.outerLoops > 0 || p.thrashes(in))
	if c.outer[in.ID] {
		around.outerLoops++
	} else {
		around.innerLoops++
	}
}

func (c *chooser) access(in, loop *lir.Instr, p *profile) {
	index := c.seenFrom(in.Args[0], loop)
	c.steps[in.ID] = steps{loop, constantOrIrregular(index.across), constantOrIrregular(index.pass)}
	p.words += in.Buffer.Element.Words()
	if index.across == 1 && in.Buffer.Access.Host() {
		p.leaps = append(p.leaps, index.pass)
	}
	switch {
	case in.Op == lir.Atomic:
		p.atomics++
	case index.across == 1, index.across == 0 && in.Buffer.Access == variant.Private:
		p.alongX++
	case index.across != 0 && index.pass == 1:
		p.alongPasses++
	}
}

// seenFrom gives a value's steps within a loop, which leaves what was computed outside it alone.
func (c *chooser) seenFrom(value, loop *lir.Instr) steps {
	s := c.steps[value.ID]
	if s.loop != loop {
		s.pass = 0
	}
	return s
}

func (c *chooser) stepsOf(in, loop *lir.Instr) steps {
	if in.Form == form.LocalId && in.N == 0 {
		return steps{loop: loop, across: 1}
	}
	var across, passes [4]int32
	for i, arg := range in.Args {
		s := c.seenFrom(arg, loop)
		across[i], passes[i] = s.across, s.pass
	}
	return steps{loop, step(in, across), step(in, passes)}
}

// step gives the step of a pure value, from those of its operands.
func step(in *lir.Instr, of [4]int32) int32 {
	if of == [4]int32{} {
		return 0
	} else if of[0] == irregular || of[1] == irregular {
		return irregular
	}
	last := in.Args[len(in.Args)-1]
	switch {
	case in.Form == form.AddU32 || in.Form == form.AddU64:
		return of[0] + of[1]
	case in.Form == form.SubU32 || in.Form == form.SubU64:
		return of[0] - of[1]
	case in.Form == form.CastU32U64:
		return of[0]
	case (in.Form == form.MulU32 || in.Form == form.MulU64) && last.Op == lir.Const:
		return of[0] * int32(last.N)
	case in.Form == form.ShlU32 && last.Op == lir.Const:
		return of[0] << (last.N & 31)
	}
	return irregular
}

func constantOrIrregular(step int32) int32 {
	if step == 0 {
		return 0
	}
	return irregular
}
