package ir

import (
	"fmt"

	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
)

func (c *checker) shuffle(e *TeamShuffle, to operandOf, allowed bool) Type {
	of := c.expr(e.Value, to)
	c.want(c.expr(e.Lane, to), U32, rule.Mismatch, "the team lane", e.At)
	c.meetTeam(e, to, allowed)
	return of
}

func (c *checker) ballot(e *TeamBallot, to operandOf, allowed bool) Type {
	c.condition(c.expr(e.Cond, to), e.At)
	c.meetTeam(e, to, allowed)
	return U32
}

// meetTeam checks what the expressions for teams have in common.
func (c *checker) meetTeam(e Expr, to operandOf, allowed bool) {
	c.flow.diverge(to.cell, e)
	if !allowed || !c.meet(e) || c.hasTeams {
		return
	}
	c.hasTeams = true
	if size := c.invocations(); size <= limit.Invocations && size%limit.Team != 0 {
		c.fault(e.Pos(), rule.WorkgroupSize, fmt.Sprintf("%s needs whole teams of %d, but the workgroup has %d invocations", e.Variant(), limit.Team, size),
			fmt.Sprintf("make the workgroup's size a multiple of %d", limit.Team))
	}
}

func (c *checker) uniformLoad(e *UniformLoad, to operandOf, allowed bool) Type {
	to.cell = c.flow.newCell()
	c.want(c.expr(e.Index, to), U32, rule.Mismatch, "the index", e.At)
	if !allowed || !c.meet(e) {
		return faulty
	}
	c.flow.indexes = append(c.flow.indexes, site{e, c.place(e.At), to.cell})
	b := c.buffer(e.Buffer, e)
	if b != nil && b.Access != Workgroup {
		c.fault(e.At, rule.Mismatch, fmt.Sprintf("UniformLoad cannot read %s buffer %s", b.Access, source.Quote(b.Name)),
			"have one invocation copy the element to a Workgroup buffer, and read that")
	}
	return c.element(b, e)
}
