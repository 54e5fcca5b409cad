package sample

import (
	"math"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/ir"
)

// These are the shapes on which invocations part ways, and which a CPU then runs under masks.

// churn computes for long enough that the code around it is worth vectors.
func (g *generator) churn() {
	for range g.between(1, 12) {
		if g.chance(20) {
			divisor := ir.NewBinOp(ir.Shr, g.leaf(ir.U32, false), word(g.Uint32N(32)))
			g.fold(ir.U32, func() ir.Expr { return ir.NewBinOp(pick(g.dice, ir.Div, ir.Mod), ir.NewVar(sum), divisor) })
		} else {
			g.fold(ir.U32, func() ir.Expr { return ir.NewBinOp(ir.Shr, ir.NewVar(sum), word(1+g.Uint32N(31))) })
		}
	}
}

// byChance holds in about one of so many invocations.
func (g *generator) byChance(odds uint32) ir.Expr {
	return ir.NewBinOp(ir.Eq, ir.NewBinOp(ir.Mod, ir.NewBinOp(ir.Add, ir.NewVar(sum), g.globalID()), word(odds)), word(0))
}

// leaveIf lets some invocations do a last thing and leave their loop, by the statements that follow it.
func (g *generator) leaveIf(leave ...ir.Stmt) {
	last := g.nest(false, func() {
		g.mayBreak = false
		if storable := g.findMemory((*memory).storable); storable != nil && g.chance(50) {
			g.store(storable)
		} else if g.chance(50) {
			g.statement()
		}
	})
	g.emit(ir.NewIf(g.byChance(pick[uint32](g.dice, 2, 3, 7, 19)), append(last, leave...)...))
}

// straggle is a loop that computes, and that invocations leave in different passes.
func (g *generator) straggle() {
	g.repeat(g.drawBounds(false), func() {
		if g.chance(50) {
			g.churn()
		}
		if g.has(form.Break) && g.chance(70) {
			g.leaveIf(ir.NewBreak())
		}
		g.churn()
		g.statements()
	})
}

// while is a loop as the text form spells it, with a variable that counts its passes.
func (g *generator) while() {
	passes, step := min(maxPasses/g.passes, pick[uint32](g.dice, 2, 5, 12)), pick[uint32](g.dice, 1, 1, 2, math.MaxUint32)
	first := g.let(ir.U32, false, pick(g.dice, word(g.Uint32N(3)), g.globalID(), g.affine(false)))
	count := pick[ir.Expr](g.dice, word(passes), ir.NewBinOp(ir.Mod, g.leaf(ir.U32, false), word(passes+1)))
	end := g.let(ir.U32, false, ir.NewBinOp(ir.Add, first.read(), times(count, step)))
	done := g.let(ir.U32, false, word(0))
	first.held, end.held, done.held = true, true, true
	leave := func() []ir.Stmt { return []ir.Stmt{ir.NewAssign(done.name, word(1)), ir.NewBreak()} }
	before, firstClaim := g.standing(), len(g.claims)
	body := g.nest(false, func() {
		g.inLoop, g.mayBreak, g.passes = true, false, g.passes*passes
		g.emit(ir.NewIf(ir.NewBinOp(ir.Eq, first.read(), end.read()), leave()...))
		g.churn()
		if g.chance(40) {
			g.leaveIf(leave()...)
		}
		g.statements()
		g.emit(ir.NewAssign(first.name, plus(first.read(), step)))
	})
	merge(before)
	merge(g.claims[firstClaim:])
	endless := func(name string, body ...ir.Stmt) ir.Stmt {
		return ir.NewLoop(done.name+name, word(0), word(math.MaxUint32), body...)
	}
	g.emit(endless("_outer", endless("_inner", body...), ir.NewIf(done.read(), ir.NewBreak())))
	first.unread = g.chance(50)
}

// fork stores to one element in both arms of a branch, or loads it and stores to it in one.
func (g *generator) fork(m *memory) {
	const at = "forked"
	index, value := g.ownedIndex(m), func() ir.Expr { return g.leaf(m.Element.Value(), false) }
	store := func() ir.Stmt { return ir.NewStore(m.Name, ir.NewVar(at), value()) }
	branch := ir.NewIf(g.byChance(pick[uint32](g.dice, 2, 3, 40)), store())
	if g.chance(50) {
		branch.Otherwise = []ir.Stmt{store()}
	}
	g.emit(ir.NewBlock(g.nest(true, func() {
		g.emit(ir.NewLet(at, index))
		peek := func() { g.let(m.Element.Value(), false, g.loadFrom(m, ir.NewVar(at))) }
		pick(g.dice, peek, func() { g.emit(store()) }, g.churn)()
		g.emit(branch)
		pick(g.dice, peek, g.churn)()
	})...))
	m.write()
}
