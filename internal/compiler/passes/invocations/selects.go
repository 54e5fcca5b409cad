package invocations

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/lir"
)

// fitsVectors reports whether compilers can be expected to run all of some code on vectors. Only
// then is it a gain to run what some invocations do not need.
func (c *cutter) fitsVectors(code []*lir.Instr) bool {
	fits := c.steps != nil
	lir.Walk(code, func(in *lir.Instr) {
		fits = fits && !in.IsLoop() && in.Op != lir.Atomic && !c.isScattered(in) && !isScalarOnly(in)
	})
	return fits
}

func isScalarOnly(in *lir.Instr) bool {
	switch in.Form {
	case form.DivU32, form.ModU32, form.DivI32, form.ModI32:
		return in.Args[1].Op != lir.Const
	case form.DivU64, form.ModU64, form.MulHighU64:
		return true
	}
	return false
}

// withSelects replaces each If that only computes by both its arms, and selects for the variables
// that they assign. Compilers give up on that as soon as the branches are many.
func (c *cutter) withSelects(block []*lir.Instr) []*lir.Instr {
	return c.Nest(func() {
		for _, in := range block {
			if in.Op == lir.If {
				in.Body, in.Else = c.withSelects(in.Body), c.withSelects(in.Else)
			}
			if in.Op != lir.If || slices.ContainsFunc(in.Body, needsBranch) || slices.ContainsFunc(in.Else, needsBranch) {
				c.Add(in)
				continue
			}
			c.runArm(in.Body, func(after, before *lir.Instr) *lir.Instr { return c.Select(in.Args[0], after, before) })
			c.runArm(in.Else, func(after, before *lir.Instr) *lir.Instr { return c.Select(in.Args[0], before, after) })
		}
	})
}

func needsBranch(in *lir.Instr) bool {
	return !in.IsHarmless() && !in.Does(lir.ReadsVariable|lir.WritesVariable)
}

// runArm appends an arm for all invocations. pick then gives each variable's value.
func (c *cutter) runArm(arm []*lir.Instr, pick func(after, before *lir.Instr) *lir.Instr) {
	start, seen := len(c.Block), map[*lir.Instr]bool{}
	var saved []*lir.Instr
	for _, in := range arm {
		if in.Op == lir.Let {
			seen[in] = true
		} else if in.Op == lir.Assign && !seen[in.Args[0]] {
			seen[in.Args[0]] = true
			saved = append(saved, c.Emit(lir.Var, in.Args[0].Class, in.Args[0]))
		}
	}
	c.Block = append(c.Block, arm...)
	for _, before := range saved {
		variable := before.Args[0]
		c.Emit(lir.Assign, lir.Void, variable, pick(c.Emit(lir.Var, variable.Class, variable), before))
	}
	for _, in := range c.Block[start:] {
		c.varying.add(in)
	}
}

// isInert reports whether an invocation that has returned may run an instruction, on whatever values it has.
func (c *cutter) isInert(in *lir.Instr) bool {
	if in.IsMemory() && in.Buffer.Access == variant.Private {
		return !in.Bare || !c.varying.has(in.Args[0])
	}
	return !needsBranch(in)
}
