package sample

import (
	"fmt"
	"slices"

	"github.com/isobyte/isobyte/conformance/internal/term"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/ir"
)

// sum is the variable that gathers every result which nothing else reads. It ends in the output.
const sum = "sum"

type variable struct {
	name    string
	of      ir.Type
	uniform bool
	// counter marks a loop's variable, and index one that was compared with a length.
	counter, index bool
	// held marks a variable of a while loop, which no other statement may assign.
	held bool
	// below, unless 0, is more than a counter's every value.
	below uint32
	// unread is set until something uses the latest value.
	unread bool
}

// scope is the block being built, and what may stand in it.
type scope struct {
	block []ir.Stmt
	live  []*variable
	// pure is set in an op's body, which sees no buffers or ids.
	pure bool
	// uniform is set while every condition and bound around the block is.
	uniform bool
	// mayReturn is set when a Return under any condition leaves the loops around it uniform.
	mayReturn bool
	// inLoop is set within any loop, and mayBreak when the innermost need not stay uniform.
	inLoop, mayBreak bool
	// passes is the most times that the block runs.
	passes uint32
	depth  int
}

func (g *generator) emit(s ir.Stmt) { g.block = append(g.block, s) }

// nest builds an inner block. Changes that build makes to the scope end with it.
func (g *generator) nest(uniform bool, build func()) []ir.Stmt {
	outer := g.scope
	g.block, g.live, g.uniform, g.depth = nil, slices.Clip(g.live), g.uniform && uniform, g.depth+1
	build()
	g.foldUnread(len(outer.live))
	inner := g.block
	g.scope = outer
	return inner
}

// declare names a variable by its place, so that sibling scopes reuse names.
func (g *generator) declare(v variable) *variable {
	v.name, v.uniform = fmt.Sprint("v", len(g.live)), v.uniform && g.uniform
	g.live = append(g.live, &v)
	return &v
}

func (g *generator) let(of ir.Type, uniform bool, value ir.Expr) *variable {
	v := g.declare(variable{of: of, uniform: uniform, unread: true})
	g.emit(ir.NewLet(v.name, value))
	return v
}

func (v *variable) read() ir.Expr {
	v.unread = false
	return ir.NewVar(v.name)
}

func (v *variable) firstWord() ir.Expr {
	if v.of.Lane() != v.of && v.of.Lane() != ir.U32 {
		return term.WordOf(v.of.Lane(), ir.NewLane(v.read(), 0))
	}
	return term.WordOf(v.of, v.read())
}

// find draws a live variable that fits, an unread one if it can. It gives nil when none fits.
func (g *generator) find(fits func(*variable) bool) *variable {
	var options []option[*variable]
	for _, v := range g.live {
		if fits(v) {
			options = append(options, option[*variable]{1 + when(v.unread, 4), v})
		}
	}
	if options == nil {
		return nil
	}
	return choose(g.dice, options)
}

func (g *generator) foldUnread(first int) {
	for _, v := range g.live[first:] {
		if v.unread {
			g.fold(v.of, v.read)
		}
	}
}

// fold mixes every word of a value into the sum. It calls value once for each word.
func (g *generator) fold(of ir.Type, value func() ir.Expr) {
	mixed := times(ir.NewVar(sum), 33)
	switch {
	case of == ir.U32:
		mixed = ir.NewBinOp(ir.Add, mixed, value())
	case of.Words() == 1 || !g.has(form.Lane):
		mixed = ir.NewBinOp(ir.Add, mixed, term.WordOf(of, value()))
	default:
		for lane := range of.Words() {
			mixed = ir.NewBinOp(ir.Add, mixed, times(term.WordOf(of.Part(), ir.NewLane(value(), lane)), 2*lane+1))
		}
	}
	g.emit(ir.NewAssign(sum, mixed))
}

func (g *generator) storeSum() {
	g.emit(ir.NewStore(g.memories[output].Name, g.globalID(), ir.NewVar(sum)))
}

// linear numbers the points of a box from 0, leaving out the axes that have only one.
func linear(extent [3]uint32, axis func(uint32) ir.Expr) ir.Expr {
	id, stride := axis(0), extent[0]
	for i := uint32(1); i < 3; i++ {
		if extent[i] > 1 {
			id = ir.NewBinOp(ir.Add, id, times(axis(i), stride))
		}
		stride *= extent[i]
	}
	return id
}

func (g *generator) declareIDs() {
	var extent [3]uint32
	for i := range extent {
		extent[i] = g.size[i] * g.groups[i]
	}
	g.emit(ir.NewLet("id", linear(extent, func(axis uint32) ir.Expr { return ir.NewInvocationId(axis) })))
}

func (g *generator) globalID() ir.Expr { return ir.NewVar("id") }

func (g *generator) localID() ir.Expr {
	return linear(g.size, func(axis uint32) ir.Expr { return ir.NewLocalId(axis) })
}

func (g *generator) groupID() ir.Expr {
	return linear(g.groups, func(axis uint32) ir.Expr { return ir.NewWorkgroupId(axis) })
}
