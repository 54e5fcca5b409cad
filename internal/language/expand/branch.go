package expand

import (
	"slices"

	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// branches is a chain of tests, of which the first that holds has its body run.
type branches struct {
	at    syntax.Pos
	count int
	// test expands a condition, and gives it with the place of its arm.
	test      func(i int) (value, syntax.Pos)
	taken     func(i int)
	otherwise func()
}

func (x *expander) ifStmt(s *syntax.If) {
	chain := branches{
		at:    s.Pos,
		count: len(s.Arms),
		test: func(i int) (value, syntax.Pos) {
			arm := &s.Arms[i]
			x.here = x.pos(arm.Pos)
			if arm.Init != nil {
				x.statement(arm.Init)
			}
			return x.expr(arm.Cond), arm.Pos
		},
		taken: func(i int) { x.statements(s.Arms[i].Then.List) },
		otherwise: func() {
			if s.Else != nil {
				x.statements(s.Else.List)
			}
		},
	}
	if s.Arms[0].Init == nil {
		x.branch(chain)
		return
	}
	x.splice(x.capture(func() { x.branch(chain) }), s.Pos)
}

// branch puts each arm in the Otherwise of the one before. It does not recurse, as a chain may be long.
func (x *expander) branch(chain branches) {
	type openArm struct {
		at syntax.Pos
		// stmt is nil if the condition is a constant.
		stmt *ir.If
		// scope holds the rest of the chain.
		scope mark
	}
	var room [4]openArm
	open := room[:0]
	for i := range chain.count {
		cond, at := chain.test(i)
		decided := cond.isConstant() && x.condition(cond).known
		if decided && !cond.num.IsZero() {
			x.splice(x.capture(func() { chain.taken(i) }), chain.at)
			break
		}
		var stmt *ir.If
		if !decided {
			stmt = &ir.If{At: x.pos(at), Cond: x.node(cond)}
			stmt.Then = x.capture(func() { chain.taken(i) })
			x.jumped = false
		}
		open = append(open, openArm{at: at, stmt: stmt, scope: x.open()})
	}
	if len(open) == chain.count {
		chain.otherwise()
	}
	for _, arm := range slices.Backward(open) {
		rest := x.close(arm.scope)
		if arm.stmt == nil {
			x.splice(rest, arm.at)
			continue
		}
		arm.stmt.Otherwise, x.jumped = rest, false
		x.emit(arm.stmt)
	}
}
