package sample

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/ir"
)

// These are the shapes that differ only in the outermost workgroups: a stencil's wraps, clamps and tests.

// drawWidth gives the width of a picture whose edges fall in or next to the dispatch.
func (g *generator) drawWidth() func() ir.Expr {
	size, all := g.size[0], g.size[0]*g.groups[0]
	width := pick(g.dice, g.near(all), g.near(all), g.near(2*size), 4*size, 1<<g.IntN(9))
	if g.chance(30) {
		return func() ir.Expr { return ir.NewBufLen(g.memories[input].Name) }
	}
	return func() ir.Expr { return word(width) }
}

// signedAtTimes applies an operator to words, or to the same bits as signed ones.
func (g *generator) signedAtTimes(op ir.BinaryOp, a, b ir.Expr) ir.Expr {
	if !g.has(form.Binary(op, ir.I32)) || g.chance(50) {
		return ir.NewBinOp(op, a, b)
	}
	return ir.NewCast(ir.U32, ir.NewBinOp(op, ir.NewCast(ir.I32, a), ir.NewCast(ir.I32, b)))
}

// inside keeps a place within a width, in one of the usual ways.
func (g *generator) inside(at, width func() ir.Expr) ir.Expr {
	last := func() ir.Expr { return plus(width(), g.near(0xFFFFFFFF)) }
	return choose(g.dice, []option[func() ir.Expr]{
		{1, at},
		{3, func() ir.Expr { return g.signedAtTimes(ir.Mod, ir.NewBinOp(ir.Add, at(), width()), width()) }},
		{1, func() ir.Expr { return ir.NewBinOp(ir.BitAnd, at(), last()) }},
		{when(g.has(form.MinU32), 3), func() ir.Expr {
			return g.signedAtTimes(ir.Min, g.signedAtTimes(ir.Max, at(), word(g.Uint32N(2))), last())
		}},
		{2, func() ir.Expr { return ir.NewSelect(g.atEdge(at, width), pick(g.dice, word(0), last()), at()) }},
		{2, func() ir.Expr {
			row := pick[ir.Expr](g.dice, g.signedAtTimes(ir.Div, at(), width()), ir.NewBinOp(ir.Shr, at(), word(g.Uint32N(9))))
			return ir.NewBinOp(ir.Add, row, g.signedAtTimes(ir.Mod, at(), width()))
		}},
	})()
}

// atEdge tests a place against one or both ends of a width.
func (g *generator) atEdge(at, width func() ir.Expr) ir.Expr {
	low := g.compare(at(), word(g.Uint32N(3)), ir.Lt, ir.Le, ir.Eq)
	high := g.compare(at(), plus(width(), -g.Uint32N(3)), ir.Ge, ir.Gt, ir.Eq)
	return pick[ir.Expr](g.dice, low, high, ir.NewBinOp(ir.Or, low, high), ir.NewBinOp(ir.Or, low, high))
}

// stencil folds in the inputs around an invocation's place.
func (g *generator) stencil() {
	width, axis := g.drawWidth(), pick[uint32](g.dice, 0, 0, 0, 1)
	tap := func(offset func() ir.Expr) {
		shift := -g.Uint32N(3)
		at := func() ir.Expr { return ir.NewBinOp(ir.Add, ir.NewInvocationId(axis), plus(offset(), shift)) }
		load := func() { g.fold(ir.U32, func() ir.Expr { return g.loadFrom(g.memories[input], g.inside(at, width)) }) }
		switch g.IntN(4) {
		case 0:
			g.emit(ir.NewIf(ir.NewUnOp(ir.LogicalNot, g.atEdge(at, width)), g.nest(false, load)...))
		case 1:
			branch := ir.NewIf(g.atEdge(at, width), g.nest(false, g.churn)...)
			branch.Otherwise = g.nest(false, load)
			g.emit(branch)
		default:
			load()
		}
	}
	if g.mayReturn && g.chance(30) {
		g.returnIf(g.atEdge(func() ir.Expr { return ir.NewInvocationId(axis) }, width))
	}
	taps := min(maxPasses/g.passes, pick[uint32](g.dice, 1, 3, 3, 5, 11))
	g.repeat(bounds{from: word(0), to: word(taps), passes: taps, below: taps}, func() { tap(g.live[len(g.live)-1].read) })
}
