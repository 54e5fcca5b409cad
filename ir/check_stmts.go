package ir

import (
	"fmt"

	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
)

// stmts checks a list and leaves its variables live.
func (c *checker) stmts(field string, list []Stmt) {
	last := len(c.path)
	c.path = append(c.path, step{field: field})
	for i, s := range list {
		if c.exhausted() {
			break
		}
		c.path[last].index, c.tooDeep = i, false
		if c.enter(s, "a statement", Pos{}) {
			c.stmt(s)
		}
	}
	c.path = c.path[:last]
}

func (c *checker) stmt(s Stmt) {
	allowed := c.use(s.Variant(), s.Since(), s.Pos())
	switch s := s.(type) {
	case *Let:
		cell := c.flow.newCell()
		c.declare(variable{name: s.Name, cell: cell, of: c.expr(s.Value, operandOf{at: s.At, cell: cell})}, s.At)
	case *Assign:
		c.assign(s)
	case *Store:
		c.store(s)
	case *If:
		control := c.flow.newControl(s, c.control)
		c.condition(c.expr(s.Cond, operandOf{at: s.At, cell: control}), s.At)
		if c.canNest(s.At) {
			c.nested("then", s.Then, control)
			c.nested("otherwise", s.Otherwise, control)
		}
	case *Loop:
		c.loopStmt(s)
	case *Block:
		if s.Debug != nil {
			c.debugBlock(s)
		} else if c.canNest(s.At) {
			c.nested("body", s.Body, c.control)
		}
	case *Return:
		if c.inEntry(s) {
			c.flow.returns = append(c.flow.returns, site{s, c.place(s.At), c.control})
			c.flow.leaveLoops(c.control, c.loop)
		}
	case *Barrier:
		c.meet(s)
	case *Break:
		if c.loop != nil {
			c.flow.link(c.control, c.loop.bound)
		} else if allowed {
			c.fault(s.At, rule.Mismatch, "Break is outside any loop", "remove it, or use Return")
		}
	default:
		c.reject(s)
	}
}

func (c *checker) assign(s *Assign) {
	v := c.variable(s.Name, s.At)
	if v.counter {
		c.fault(s.At, rule.LoopVariable, "loop variable "+source.Quote(s.Name)+" cannot be assigned", "copy it to a variable of its own")
		v = variable{of: faulty}
	}
	c.flow.link(c.control, v.cell)
	c.want(c.expr(s.Value, operandOf{at: s.At, cell: v.cell}), v.of, rule.Mismatch, "the assigned value", s.At)
}

func (c *checker) loopStmt(s *Loop) {
	loop := loopFlow{bound: c.flow.newControl(s, c.control), returns: c.flow.newCell()}
	to := operandOf{at: s.At, cell: loop.bound}
	c.want(c.expr(s.From, to), U32, rule.LoopBound, "the loop's first bound", s.At)
	c.want(c.expr(s.To, to), U32, rule.LoopBound, "the loop's last bound", s.At)
	if !c.canNest(s.At) {
		return
	}
	outer, height, barriers := c.loop, len(c.scope.live), len(c.flow.barriers)
	c.declare(variable{name: s.Var, of: U32, cell: loop.bound, counter: true}, s.At)
	c.loop = &loop
	c.nested("body", s.Body, loop.bound)
	c.loop = outer
	c.scope.leave(height)
	c.flow.leaveLoops(loop.returns, outer)
	if len(c.flow.barriers) == barriers {
		c.flow.link(loop.returns, loop.bound)
	}
}

func (c *checker) canNest(at Pos) bool {
	if c.nesting == limit.Nesting {
		c.fault(at, rule.Nesting, fmt.Sprintf("If, Loop and Block nest more than %d deep", limit.Nesting), "flatten the code")
	}
	return c.nesting < limit.Nesting
}

// nested checks a scope that runs under a condition or bound.
func (c *checker) nested(field string, list []Stmt, control cell) {
	outer, height := c.control, len(c.scope.live)
	c.control = control
	c.nesting++
	c.cost.nesting = max(c.cost.nesting, c.nesting)
	c.stmts(field, list)
	c.nesting--
	c.control = outer
	c.scope.leave(height)
}
