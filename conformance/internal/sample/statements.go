package sample

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/ir"
)

// maxDepth bounds the nests that statement opens; only tower goes deeper.
const maxDepth = 4

func (g *generator) statement() {
	g.fuel--
	nests := g.depth < maxDepth
	assignable := g.find(func(v *variable) bool { return !v.counter && !v.held && (g.uniform || !v.uniform) })
	storable := g.findMemory((*memory).storable)
	tile := g.findMemory(func(m *memory) bool { return m.local() && m.storable() })
	lonely := g.findMemory(func(m *memory) bool { return m.shared() && m.allows(writingAlone) })
	cells := g.findMemory(func(m *memory) bool { return m.allows(contending) && len(g.commutingAtomics(m)) > 0 })
	loadable := g.findMemory(func(m *memory) bool { return m.loadable(false) })
	common := g.findMemory(func(m *memory) bool { return m.Access == ir.Workgroup })
	choose(g.dice, []option[func()]{
		{12, g.newVariable},
		{when(assignable != nil, 8+when(g.depth > 0, 10)), func() { g.assign(assignable) }},
		{when(storable != nil, 12), func() { g.store(storable) }},
		{when(lonely != nil, 2), func() { g.storeAlone(lonely) }},
		{when(cells != nil, 4), func() { g.contend(cells) }},
		{when(loadable != nil, 4), func() { g.let(loadable.Element.Value(), false, g.load(loadable, want{depth: 1})) }},
		{when(loadable != nil && nests, 5), func() { g.guardedLoad(loadable) }},
		{when(g.uniform, 3), g.barrier},
		{when(g.uniform && tile != nil, 7), func() { g.exchange(tile) }},
		{when(g.uniform && g.hasTeams(), 16), g.trade},
		{when(g.uniform && common != nil && g.has(form.UniformLoadWorkgroup), 3), func() { g.loadUniform(common) }},
		{when(g.uniform && g.mayReturn && nests, 2), g.lateBound},
		{when(nests, 9), g.branch},
		{when(nests && g.passes < maxPasses, 9), g.loop},
		{when(nests && g.passes < maxPasses && !g.pure, 5), g.straggle},
		{when(nests && g.passes < maxPasses && !g.pure && g.has(form.Break), 5), g.while},
		{when(nests && g.passes < maxPasses && !g.pure, 6), g.stencil},
		{when(storable != nil && storable.shared() && nests, 4), func() { g.fork(storable) }},
		{when(!g.pure, 3), g.churn},
		{when(nests, 1), func() { g.emit(ir.NewBlock(g.nest(true, g.statements)...)) }},
		{when(g.mayReturn || g.uniform, 3+when(g.inLoop, 2)), func() { g.returnIf(g.exitCondition(!g.mayReturn)) }},
		{when(g.has(form.Break) && g.inLoop && (g.mayBreak || g.uniform), 7), func() {
			g.emit(ir.NewIf(g.exitCondition(!g.mayBreak), ir.NewBreak()))
		}},
	})()
}

// statements fills a block with at least one.
func (g *generator) statements() {
	for g.statement(); g.fuel > 0 && g.chance(60); {
		g.statement()
	}
}

func (g *generator) newVariable() {
	of, uniform := g.drawType(), g.uniform && g.chance(30)
	g.let(of, uniform, g.expr(of, g.drawWant(uniform)))
}

func (g *generator) assign(v *variable) {
	value := g.expr(v.of, g.drawWant(v.uniform))
	if v.of == ir.U32 && g.chance(50) {
		value = ir.NewBinOp(pick(g.dice, ir.Add, ir.Add, ir.Sub, ir.Mul, ir.Shl, ir.Shr), v.read(), word(g.near(2)))
	}
	g.emit(ir.NewAssign(v.name, value))
	v.unread = true
}

func (g *generator) branch() {
	uniform := g.uniform && g.chance(40)
	branch := ir.NewIf(g.condition(g.drawWant(uniform)))
	before := g.standing()
	branch.Then = g.nest(uniform, g.statements)
	after := g.standing()
	if g.chance(35) {
		// Under a condition that is not uniform both arms run, so the first arm's claims stand.
		if uniform {
			restore(before)
		}
		branch.Otherwise = g.nest(uniform, g.statements)
		before = after
	}
	merge(before)
	g.emit(branch)
}

// exitCondition seldom holds for all invocations at once, which would leave the rest untested.
func (g *generator) exitCondition(uniform bool) ir.Expr {
	if g.pure || g.chance(40) {
		return g.condition(want{uniform, 1})
	}
	return g.compare(g.position(uniform), word(1+g.Uint32N(3)), ir.Eq, ir.Eq, ir.Gt, ir.Ge)
}

func (g *generator) returnIf(cond ir.Expr) {
	g.emit(ir.NewIf(cond, g.nest(false, func() {
		if g.chance(35) {
			g.storeSum()
		}
		g.emit(ir.NewReturn())
	})...))
}

// guardedLoad compares an index with about the length before it loads. Later statements may use
// the index again, or change it.
func (g *generator) guardedLoad(m *memory) {
	index := g.let(ir.U32, false, g.affine(false))
	index.index = true
	load := func() {
		if g.chance(25) {
			g.statement()
		}
		if m.loadable(false) {
			g.let(m.Element.Value(), false, g.load(m, want{}))
		}
	}
	if g.mayReturn && g.chance(35) {
		g.returnIf(g.compare(index.read(), g.lengthOf(m), ir.Ge, ir.Ge, ir.Gt))
		load()
		return
	}
	guard := ir.NewIf(g.compare(index.read(), g.lengthOf(m), ir.Lt, ir.Lt, ir.Le, ir.Ge))
	if guard.Then = g.nest(false, load); g.chance(20) {
		guard.Then, guard.Otherwise = nil, guard.Then
	}
	g.emit(guard)
}

// tower nests far deeper than people do, with conditions that mostly hold.
func (g *generator) tower(height int) {
	if height == 0 {
		g.statements()
		return
	}
	uniform, before := g.chance(90), g.standing()
	inner := func() {
		g.tower(height - 1)
		if g.chance(15) {
			g.fold(ir.U32, func() ir.Expr { return word(uint32(height)) })
		}
	}
	switch g.IntN(8) {
	case 0:
		g.emit(ir.NewBlock(g.nest(true, inner)...))
	case 1:
		g.repeat(bounds{from: word(0), to: ir.NewBinOp(ir.Lt, g.position(true), word(99)), passes: 1, uniform: uniform}, inner)
	default:
		g.emit(ir.NewIf(ir.NewBinOp(ir.Ne, g.position(uniform), word(uint32(height)+2)), g.nest(uniform, inner)...))
		merge(before)
	}
}
