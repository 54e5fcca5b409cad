package sample

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/ir"
)

// teamSizes are workgroups of whole teams, whose rows are shorter than a team, longer, or cut by one.
var teamSizes = [][3]uint32{{32, 1, 1}, {64, 1, 1}, {96, 1, 1}, {8, 4, 1}, {4, 4, 4}, {48, 2, 1}, {3, 1, 32}, {1, 32, 1}}

func (g *generator) hasTeams() bool {
	return g.has(form.TeamShuffle) && g.has(form.TeamBallot) && volume(g.size)%limit.Team == 0
}

// trade has the teams exchange values, often just after some invocations have returned. It orders no
// memory, so every claim stands.
func (g *generator) trade() {
	if g.mayReturn && g.chance(25) {
		g.returnIf(g.exitCondition(false))
	}
	if g.chance(35) {
		g.let(ir.U32, false, g.ballot())
	} else {
		of := g.drawType()
		g.let(of, false, ir.NewTeamShuffle(g.expr(of, g.drawWant(false)), g.teamLane()))
	}
	g.barriers++
}

func (g *generator) ballot() ir.Expr { return ir.NewTeamBallot(g.condition(g.drawWant(false))) }

func (g *generator) teamLane() ir.Expr {
	return choose(g.dice, []option[func() ir.Expr]{
		{4, func() ir.Expr { return plus(g.localID(), pick[uint32](g.dice, 1, 16, 31, 0xFFFFFFFF, 0xFFFFFFFC)) }},
		{2, func() ir.Expr { return ir.NewBinOp(ir.BitXor, g.localID(), word(1<<g.IntN(6))) }},
		{2, func() ir.Expr { return word(g.near(pick[uint32](g.dice, 0, 31, 32))) }},
		{3, func() ir.Expr { return g.expr(ir.U32, want{depth: 1}) }},
		{1, g.ballot},
	})()
}

// loadUniform gives a uniform variable what invocations have stored, often to count a loop of barriers.
func (g *generator) loadUniform(m *memory) {
	if m.storable() && !m.unread {
		g.store(m)
	}
	index := g.expr(ir.U32, want{true, 1})
	if g.chance(80) {
		index = ir.NewBinOp(ir.Mod, index, word(m.reach+1))
	}
	loaded := g.let(m.Element.Value(), true, ir.NewUniformLoad(m.Name, index))
	m.touched, m.unread = true, false
	g.endClaims()
	if most := min(maxPasses/g.passes, 3); g.depth < maxDepth && g.chance(50) {
		count := ir.NewBinOp(ir.Mod, loaded.firstWord(), word(most+1))
		g.repeat(bounds{from: word(0), to: count, passes: most, below: most, uniform: true, waits: true}, g.statements)
	}
}
