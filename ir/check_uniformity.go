package ir

import (
	"fmt"

	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
)

// cell stands for a variable, condition or bound that may be non-uniform. Cell 0 never is.
type cell int32

// flow finds what is non-uniform. A later assignment can spoil an earlier use, so the walk only
// records which cells spoil which, and one search then spreads that from the sources.
//
// The cell of a condition or bound also depends on those around it. That marks more variables
// than the spec does, but only ones that live wholly under non-uniform control.
type flow struct {
	cells   []cellFlow
	links   []link
	spoiled []cell
	// The sites are in source order. barriers has all that is valid only where a Barrier is, and the
	// control of each of indexes is the index of a UniformLoad.
	barriers, returns, indexes []site
}

type cellFlow struct {
	// cause is the expression that makes the cell non-uniform, or nil.
	cause Expr
	// owner is the If or Loop of a control cell, and outer the control cell around it.
	owner Stmt
	outer cell
	// lastLink heads the cell's list of links, counted from 1.
	lastLink int32
}

type link struct {
	to       cell
	previous int32
}

type loopFlow struct {
	bound cell
	// returns is non-uniform when a Return in the loop is under a non-uniform condition or bound.
	returns cell
}

// site is a node whose control is judged after the walk.
type site struct {
	node    Node
	place   string
	control cell
}

func (s site) prefix(message string) string {
	if s.place == "" {
		return message
	}
	return s.place + ": " + message
}

func (f *flow) newCell() cell {
	f.cells = append(f.cells, cellFlow{})
	return cell(len(f.cells) - 1)
}

func (f *flow) newControl(owner Stmt, outer cell) cell {
	control := f.newCell()
	f.cells[control].owner, f.cells[control].outer = owner, outer
	f.link(outer, control)
	return control
}

// link makes `to` non-uniform if `from` turns out to be.
func (f *flow) link(from, to cell) {
	if from == 0 || to == 0 || f.cells[to].cause != nil {
		return
	}
	if cause := f.cells[from].cause; cause != nil {
		f.diverge(to, cause)
		return
	}
	f.links = append(f.links, link{to, f.cells[from].lastLink})
	f.cells[from].lastLink = int32(len(f.links))
}

func (f *flow) diverge(to cell, cause Expr) {
	if to != 0 && f.cells[to].cause == nil {
		f.cells[to].cause = cause
		if f.cells[to].lastLink != 0 {
			f.spoiled = append(f.spoiled, to)
		}
	}
}

// leaveLoops notes a Return under some control, for the loop that holds it.
func (f *flow) leaveLoops(control cell, loop *loopFlow) {
	if loop != nil {
		f.link(control, loop.returns)
	}
}

func (f *flow) spread() {
	for len(f.spoiled) > 0 {
		from := f.cells[f.spoiled[len(f.spoiled)-1]]
		f.spoiled = f.spoiled[:len(f.spoiled)-1]
		for next := from.lastLink; next != 0; next = f.links[next-1].previous {
			f.diverge(f.links[next-1].to, from.cause)
		}
	}
}

// meet notes a node that all invocations must reach together. It reports false within an op.
func (c *checker) meet(n Node) bool {
	if !c.inEntry(n) {
		return false
	}
	c.flow.barriers = append(c.flow.barriers, site{n, c.place(n.Pos()), c.control})
	return true
}

func (c *checker) checkBarriers() {
	c.flow.spread()
	for _, load := range c.flow.indexes {
		if cause := c.flow.cells[load.control].cause; cause != nil {
			message := fmt.Sprintf("the index of this UniformLoad depends on %s, which is not uniform", describe(cause))
			c.fault(load.node.Pos(), rule.Barrier, load.prefix(message), "make the index the same for the whole workgroup")
		}
	}
	for _, barrier := range c.flow.barriers {
		control := c.flow.cells[barrier.control]
		if control.cause == nil {
			continue
		}
		for c.flow.cells[control.outer].cause != nil {
			control = c.flow.cells[control.outer]
		}
		name := barrier.node.Variant()
		message := fmt.Sprintf("not all invocations may reach this %s: the %s around it depends on %s, which is not uniform", name, describe(control.owner), describe(control.cause))
		fix := "move the " + name + " out, or make the condition or bound the same for the whole workgroup; UniformLoad reads a shared value that way"
		c.fault(barrier.node.Pos(), rule.Barrier, barrier.prefix(message), fix)
	}
}

// describe names a node for a message about another.
func describe(n Node) string {
	text := n.Variant()
	if buffer, touches := variant.BufferOf(n); touches {
		text = fmt.Sprintf("the %s on %s", text, source.Quote(buffer))
	}
	if line := n.Pos().Line; line != 0 {
		text += fmt.Sprintf(" (line %d)", line)
	}
	return text
}
