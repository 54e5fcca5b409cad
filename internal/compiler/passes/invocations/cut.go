// Package invocations turns a kernel into a sequential program that runs one whole workgroup.
//
// What is the same for all invocations is scalar, and runs once. The rest is varying: each stretch
// of it between two barriers, or between two pieces of scalar control flow, is a segment, and runs
// in a loop over the invocations. A varying value that a later segment needs is computed again
// there if that is cheap, and is otherwise kept in an array with an element for each invocation.
//
// The result holds no Barrier and no LocalId, and its Return ends the workgroup. Its loops are
// ordinary ones that promise nothing, so a compiler that vectorizes them must prove that it may.
package invocations

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// Options holds the choices that change only speed.
type Options struct {
	// Lockstep lets uniform loops without a barrier go outside the loops over invocations too.
	Lockstep bool
	// Vectors shapes the loops over invocations for a compiler that vectorizes them.
	Vectors bool
	// WideOffsets indexes private and kept arrays in 64 bits.
	WideOffsets bool
}

// Cut rewrites a kernel. spine marks, by ID, the barriers and all that decides how often they run.
func Cut(k *lir.Kernel, spine []bool, options Options) {
	c := &cutter{Builder: lir.Builder{Kernel: k}, wide: options.WideOffsets}
	lir.Walk(k.Body, func(in *lir.Instr) {
		if in.Op == lir.Barrier {
			c.Use(form.Barrier)
		} else if in.Form == form.LocalId {
			c.Use(form.LocalId)
		}
	})
	if k.Invocations() == 1 {
		k.Body = withoutBarriers(k.Body)
		return
	}
	choice := chooseOuter(k, spine, options)
	c.varying = findVarying(k, choice.outer)
	if options.Vectors {
		c.steps = choice.steps
	}
	c.living = c.Declare("living", k.Word(k.Invocations()))
	c.block(k.Body, true)
	k.Body = c.Block
	connect(k, c.segments, c.varying, c.wide)
}

func withoutBarriers(block []*lir.Instr) []*lir.Instr {
	for _, in := range block {
		in.Body, in.Else = withoutBarriers(in.Body), withoutBarriers(in.Else)
	}
	return slices.DeleteFunc(block, func(in *lir.Instr) bool { return in.Op == lir.Barrier })
}

// segment is varying code with the loops that run it.
type segment struct {
	// holder is the If around the code, which skips the invocations that have returned.
	holder *lir.Instr
	// ids are the invocation's local ids, and number counts it within the workgroup.
	ids    [3]*lir.Instr
	number *lir.Instr
}

type cutter struct {
	lir.Builder
	varying marks
	wide    bool
	// steps is nil unless the segments are shaped for vectors.
	steps []steps
	// loop is the innermost scalar one around the code that is being cut.
	loop *lir.Instr
	// pending is the varying code of the next segment. Scalar code may still go in front of it.
	pending  []*lir.Instr
	segments []*segment
	returns
}

// block cuts a block that the whole workgroup runs together. Nothing runs after a last one.
func (c *cutter) block(block []*lir.Instr, last bool) {
	for i, in := range block {
		switch {
		case c.varying.has(in):
			c.collect(in)
		case in.Op == lir.Barrier:
			c.flush()
		case c.isQuiet(in, false):
			c.Add(in)
		case in.Op == lir.If:
			c.flush()
			c.branch(in, last && i == len(block)-1)
		default:
			c.flush()
			if c.hasVaryingReturn(in) {
				c.trackReturns()
			}
			c.Add(in)
			around := c.loop
			c.loop = in
			in.Body = c.Nest(func() { c.block(in.Body, false) })
			c.loop = around
		}
	}
	c.flush()
}

// isQuiet reports whether a scalar instruction may run ahead of the varying code before it.
func (c *cutter) isQuiet(in *lir.Instr, inLoop bool) bool {
	if c.varying.has(in) || in.Does(lir.Waits|lir.LeavesKernel) || in.Op == lir.Exit && !inLoop {
		return false
	}
	loud := func(inner *lir.Instr) bool { return !c.isQuiet(inner, inLoop || in.IsLoop()) }
	return !slices.ContainsFunc(in.Body, loud) && !slices.ContainsFunc(in.Else, loud)
}

func (c *cutter) branch(in *lir.Instr, last bool) {
	if !last && c.hasVaryingReturn(in) {
		c.trackReturns()
	}
	tracked := c.tracking
	c.Add(in)
	in.Body = c.Nest(func() { c.block(in.Body, last) })
	c.tracking = tracked
	in.Else = c.Nest(func() { c.block(in.Else, last) })
}

// collect adds a varying instruction to the next segment. One that may return ends the segment, so
// scalar code runs only while some invocation is alive, and what was proven for that one holds for it.
func (c *cutter) collect(in *lir.Instr) {
	if in.Holds(lir.Barrier) {
		c.Reject(form.Barrier)
	}
	c.hoistScalars(in)
	c.pending = append(c.pending, in)
	if in.Holds(lir.Return) {
		c.flushReturning()
	}
}

// hoistScalars moves the scalar instructions within a varying nest out in front of the segment.
func (c *cutter) hoistScalars(nest *lir.Instr) {
	for _, block := range []*[]*lir.Instr{&nest.Body, &nest.Else} {
		kept := (*block)[:0]
		for _, in := range *block {
			if c.varying.has(in) {
				c.hoistScalars(in)
				kept = append(kept, in)
			} else {
				c.Add(in)
			}
		}
		*block = kept
	}
}

// flush ends the segment.
func (c *cutter) flush() {
	for _, stretch := range c.stretches(c.pending) {
		c.emitStages(stretch)
	}
	c.pending = nil
}

func (c *cutter) emitStages(stretch []*lir.Instr) {
	for _, code := range c.stages(stretch) {
		if len(code) == 0 {
			continue
		}
		c.prefetch(code)
		forAll := false
		if c.fitsVectors(code) {
			code = c.withSelects(code)
			forAll = !slices.ContainsFunc(code, func(in *lir.Instr) bool { return !c.isInert(in) })
		}
		c.emitSegment(forAll, func(*segment) { c.Block = append(c.Block, code...) })
	}
}

// emitSegment appends loops over the invocations, around what build appends. Unless that is for all
// of them, it skips those that have returned.
func (c *cutter) emitSegment(forAll bool, build func(*segment)) {
	s := &segment{}
	c.segments = append(c.segments, s)
	c.loopOverInvocations(s, 2, func() {
		s.number = invocationNumber(&c.Builder, c.wide, s.ids)
		runs := c.Truth(true)
		if c.tracking && !forAll {
			runs = c.isAlive(s)
		}
		s.holder = c.If(runs, func() { build(s) })
	})
}

// loopOverInvocations appends a loop for each axis from this one down to x.
func (c *cutter) loopOverInvocations(s *segment, axis int, body func()) {
	switch {
	case axis < 0:
		body()
	case c.Size[axis] == 1:
		s.ids[axis] = c.Word(0)
		c.loopOverInvocations(s, axis-1, body)
	default:
		c.Loop(c.Word(0), c.Word(c.Size[axis]), func(id *lir.Instr) {
			id.Name = "local_" + "xyz"[axis:axis+1]
			s.ids[axis] = id
			id.Independent = !slices.ContainsFunc(c.Size[:axis], func(size uint32) bool { return size > 1 })
			c.loopOverInvocations(s, axis-1, body)
		})
	}
}

// invocationNumber numbers the invocations, x fastest.
func invocationNumber(b *lir.Builder, wide bool, ids [3]*lir.Instr) (invocation *lir.Instr) {
	for axis, id := range slices.Backward(ids[:]) {
		switch {
		case b.Size[axis] == 1:
		case invocation == nil:
			invocation = id
		default:
			invocation = offset(b, wide, invocation, b.Size[axis], id)
		}
	}
	return invocation
}

// offset gives row*width + column, which is small. A wide one lets a compiler see that neighbours stay neighbours.
func offset(b *lir.Builder, wide bool, row *lir.Instr, width uint32, column *lir.Instr) *lir.Instr {
	if !wide {
		return b.Apply(form.AddU32, b.Apply(form.MulU32, row, b.Word(width)), column)
	}
	widen := func(in *lir.Instr) *lir.Instr {
		if in.Class == lir.Wide {
			return in
		}
		return b.Apply(form.CastU32U64, in)
	}
	return b.Apply(form.AddU64, b.Apply(form.MulU64, widen(row), b.Const(lir.Wide, uint64(width))), widen(column))
}
