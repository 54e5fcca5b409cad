package invocations

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// returns is how a workgroup remembers which of its invocations have returned.
type returns struct {
	// gone is 1 for each invocation that has returned. It counts only while tracking is set.
	gone     *lir.Buffer
	tracking bool
	living   lir.Variable
}

func (c *cutter) hasVaryingReturn(in *lir.Instr) bool {
	return in.Op == lir.Return && c.varying.has(in) ||
		slices.ContainsFunc(in.Body, c.hasVaryingReturn) || slices.ContainsFunc(in.Else, c.hasVaryingReturn)
}

// trackReturns starts the record as late as it can, so that a path without returns pays nothing.
func (c *cutter) trackReturns() {
	if c.tracking {
		return
	}
	if c.gone == nil {
		c.gone = newKeptArray(c.Kernel, "returned", lir.Word)
	}
	c.Loop(c.Word(0), c.Word(c.Invocations()), func(number *lir.Instr) { c.Access(lir.Store, c.gone, nil, number, c.Word(0)) })
	c.tracking = true
}

func (c *cutter) isAlive(s *segment) *lir.Instr {
	return c.Apply(form.EqU32, c.Access(lir.Load, c.gone, nil, s.number), c.Word(0))
}

// flushReturning ends a segment whose last instruction may return, and the workgroup once all of it has.
func (c *cutter) flushReturning() {
	code, nest := c.pending[:len(c.pending)-1], c.pending[len(c.pending)-1]
	c.pending = nil
	c.trackReturns()
	c.emitSegment(false, func(s *segment) {
		c.Block = append(c.Block, code...)
		record := func() {
			c.Access(lir.Store, c.gone, nil, s.number, c.Word(1))
			c.Set(c.living, c.Apply(form.SubU32, c.Get(c.living), c.Word(1)))
		}
		c.AddWithoutReturns(nest, record, func() *lir.Instr { return c.Apply(form.Not, c.isAlive(s)) })
	})
	c.If(c.Apply(form.EqU32, c.Get(c.living), c.Word(0)), func() { c.Emit(lir.Return, lir.Void) })
}
