package code

import "github.com/isobyte/isobyte/ir"

// Exchange is what the invocations of a team give each other when they meet.
type Exchange struct {
	// Ballot says that Given is one condition. Otherwise Lane picks whose words each invocation takes.
	Ballot       bool
	Lane         Register
	Given, Taken []Register
}

func (c *compiler) shuffle(e *ir.TeamShuffle) value {
	given, lane := c.expr(e.Value), c.expr(e.Lane)
	taken := c.allocate(given.of)
	c.meet(&Exchange{Lane: lane.words[0], Given: given.registers(), Taken: taken.registers()})
	c.release(given, lane)
	return taken
}

func (c *compiler) ballot(e *ir.TeamBallot) value {
	cond := c.expr(e.Cond)
	taken := c.allocate(ir.U32)
	c.meet(&Exchange{Ballot: true, Given: cond.registers(), Taken: taken.registers()})
	c.release(cond)
	return taken
}

func (c *compiler) meet(exchange *Exchange) {
	c.blocks[c.current()].Exchange = exchange
	c.finish(Wait)
}

func (c *compiler) uniformLoad(e *ir.UniformLoad) value {
	index := c.expr(e.Index)
	c.finish(Wait)
	loaded := c.load(e, e.Buffer, index)
	c.finish(Wait)
	return loaded
}
