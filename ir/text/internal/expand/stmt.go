package expand

import (
	"fmt"
	"strconv"

	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/text/internal/syntax"
)

// statements expands a list up to a jump, since what follows one may not even have a meaning in
// this pass of an unrolled loop.
func (x *expander) statements(list []syntax.Stmt) {
	for _, s := range list {
		if x.jumped {
			return
		}
		x.statement(s)
	}
}

func (x *expander) statement(s syntax.Stmt) {
	x.descend()
	x.here = x.pos(s.Place())
	switch s := s.(type) {
	case *syntax.Block:
		x.emit(&ir.Block{At: x.pos(s.Pos), Body: x.scoped(s)})
	case *syntax.Const:
		x.bind(s.Name, x.constDecl(s))
	case *syntax.Var:
		x.varDecl(s)
	case *syntax.Assign:
		x.assign(s)
	case *syntax.Do:
		x.do(s.Call)
	case *syntax.If:
		x.ifStmt(s)
	case *syntax.For:
		x.forStmt(s)
	case *syntax.While:
		x.while(s)
	case *syntax.Return:
		x.returnStmt(s)
	case *syntax.Break:
		x.breakStmt(s.Pos)
	case *syntax.Continue:
		x.continueStmt(s.Pos)
	case *syntax.Barrier:
		x.emit(&ir.Barrier{At: x.here})
	default:
		panic(fmt.Sprintf("expand: %T is no statement", s))
	}
	x.depth--
}

// scoped expands a block, the `if` after an `else`, or nothing.
func (x *expander) scoped(s syntax.Stmt) []ir.Stmt {
	return x.capture(func() {
		if block, isBlock := s.(*syntax.Block); isBlock {
			x.statements(block.List)
		} else if s != nil {
			x.statement(s)
		}
	})
}

func (x *expander) ifStmt(s *syntax.If) {
	cond := x.expr(s.Cond)
	if cond.isConstant() && x.condition(cond).known {
		arm := s.Else
		if !cond.num.IsZero() {
			arm = s.Then
		}
		x.splice(x.scoped(arm), s.Pos)
		return
	}
	stmt := &ir.If{At: x.pos(s.Pos), Cond: x.node(cond)}
	stmt.Then, x.jumped = x.scoped(s.Then), false
	stmt.Otherwise, x.jumped = x.scoped(s.Else), false
	x.emit(stmt)
}

// do expands a call that stands alone. One that can have no effect is surely a mistake.
func (x *expander) do(call *syntax.Call) {
	start := len(x.out)
	got := x.call(call)
	if _, isAtomic := got.single.expr.(*ir.Atomic); !isAtomic && got.single.class != faulty && len(x.out) == start {
		x.fail(call.Pos, rule.None, "the call's result is not used", "assign it, or write `_ =` before the call")
	}
	for _, v := range got.all(1) {
		x.drop(v)
	}
}

func (x *expander) varDecl(s *syntax.Var) {
	var declared shape
	if s.Type != nil {
		declared = x.shapeOf(s.Type)
	}
	if s.Values == nil {
		for _, name := range s.Names {
			x.declareNamed(name, x.zeroOf(declared, s.Type.Pos))
		}
		return
	}
	if len(s.Names) == 1 && len(s.Values) == 1 && s.Type == nil {
		x.declareNamed(s.Names[0], x.expr(s.Values[0]))
		return
	}
	for i, v := range x.values(s.Values, len(s.Names), s.Pos) {
		if s.Type != nil {
			v = x.fit(v, declared, "the value")
		}
		x.declareNamed(s.Names[i], v)
	}
}

func (x *expander) declareNamed(name *syntax.Name, v value) {
	switch {
	case name.Blank():
		x.drop(v)
	case v.class == faulty:
		x.bind(name, v)
	default:
		x.bind(name, x.declare(x.fresh(name.Text), v, name.Pos))
	}
}

// declare copies a value into a new variable, or an array into one variable for each element.
func (x *expander) declare(name string, v value, at syntax.Pos) value {
	if v.class != aggregate {
		return x.let(name, v, at)
	}
	if v.array.buffer != nil {
		return x.fail(v.at, rule.Mismatch, "a buffer cannot be copied", "use it by its own name, or pass it to a proc")
	}
	a := &array{name: name, element: v.array.element, elements: make([]value, len(v.array.elements)), writable: true}
	base := shorten(name) + "_"
	for i, element := range v.array.elements {
		a.elements[i] = x.let(x.claim(base+strconv.Itoa(i)), element.placed(at), at)
		a.elements[i].variable.element = true
	}
	return arrayValue(a, at)
}
