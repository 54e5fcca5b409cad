package sample

import (
	"slices"

	"github.com/isobyte/isobyte/ir"
)

// findMemory draws a buffer that fits, one with an unread write if it can. It gives nil when none fits.
func (g *generator) findMemory(fits func(*memory) bool) *memory {
	var options []option[*memory]
	for i, m := range g.memories {
		if !g.pure && i != output && !m.Element.Opaque() && fits(m) {
			options = append(options, option[*memory]{1 + when(!m.Access.Host(), 2) + when(m.unread, 3), m})
		}
	}
	if options == nil {
		return nil
	}
	return choose(g.dice, options)
}

func (m *memory) loadable(uniform bool) bool {
	return !m.Access.Writable() || !uniform && (m.allows(reading) || m.allows(owning))
}

func (m *memory) isParam() bool {
	_, is := m.Param()
	return is
}

func (m *memory) storable() bool { return m.Access.Writable() && m.allows(owning) }

func (g *generator) loadFrom(m *memory, index ir.Expr) ir.Expr {
	m.touched, m.unread = true, false
	return ir.NewLoad(m.Name, index)
}

func (g *generator) load(m *memory, w want) ir.Expr {
	switch {
	case m.isParam() && (g.programs > 1 || g.chance(90)):
		// One load at another index keeps the param out of the parameter block.
		return g.loadFrom(m, word(0))
	case !m.shared():
	case m.claim.mode == owning || m.claim.mode == unclaimed && g.chance(pick(g.dice, 10, 70)):
		return g.loadFrom(m, g.ownedIndex(m))
	default:
		g.take(m, reading)
	}
	return g.loadFrom(m, g.anyIndex(m, w))
}

func (m *memory) write() { m.touched, m.unread = true, true }

func (g *generator) store(m *memory) {
	var index ir.Expr
	if m.shared() {
		index = g.ownedIndex(m)
	} else {
		index = g.anyIndex(m, want{depth: 1})
	}
	if m.literal || g.chance(80) {
		g.emit(ir.NewStore(m.Name, index, g.expr(m.Element.Value(), g.drawWant(false))))
		m.write()
		return
	}
	// The index gets no place among the live variables, where an Assign could reach it.
	const at = "at"
	guard := g.compare(ir.NewVar(at), g.lengthOf(m), ir.Lt, ir.Lt, ir.Le, ir.Ne)
	g.emit(ir.NewBlock(ir.NewLet(at, index), ir.NewIf(guard, ir.NewStore(m.Name, ir.NewVar(at), g.expr(m.Element.Value(), g.drawWant(false))))))
	m.write()
}

// storeAlone lets one invocation write wherever it likes.
func (g *generator) storeAlone(m *memory) {
	chosen := ir.NewBinOp(ir.Eq, g.ownerID(m), word(g.take(m, writingAlone).writer))
	g.emit(ir.NewIf(chosen, ir.NewStore(m.Name, g.anyIndex(m, want{depth: 1}), g.expr(m.Element.Value(), g.drawWant(false)))))
	m.write()
}

// contend throws away the atomic's result, which depends on the order.
func (g *generator) contend(m *memory) {
	op := g.take(m, contending).atomic
	g.emit(ir.NewBlock(ir.NewLet("_old", ir.NewAtomic(op, m.Name, g.anyIndex(m, want{depth: 1}), g.expr(m.Element, want{depth: 1})))))
	m.write()
}

// ownedAtomic has no rival, so it may be any operator and its result may be used.
func (g *generator) ownedAtomic(m *memory, w want) ir.Expr {
	atomic := ir.NewAtomic(pick(g.dice, g.atomics(m)...), m.Name, g.ownedIndex(m), nil)
	if atomic.Op.Compares() {
		atomic.Expected = pick(g.dice, g.convert(m.Element, word(0)), g.loadFrom(m, g.ownedIndex(m)), g.loadFrom(m, g.ownedIndex(m)))
	}
	atomic.Value = g.expr(m.Element, w)
	m.write()
	return atomic
}

// exchange is the usual use of a barrier: each invocation writes, waits, and reads another's element.
func (g *generator) exchange(m *memory) {
	g.store(m)
	if g.chance(30) {
		g.statement()
	}
	g.barrier()
	g.let(m.Element.Value(), false, g.load(m, want{depth: 1}))
}

// readBack loads from the buffers whose latest writes would otherwise never reach the output.
func (g *generator) readBack() {
	hidden := func(m *memory) bool { return m.unread && !m.Access.Host() }
	if slices.ContainsFunc(g.memories, func(m *memory) bool { return hidden(m) && (!m.loadable(false) || m.shared() && g.chance(40)) }) {
		g.barrier()
	}
	for _, m := range g.memories {
		if hidden(m) {
			g.let(m.Element.Value(), false, g.load(m, want{}))
		}
	}
}
