package expand

import (
	"fmt"
	"slices"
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

// scoped expands a block, which may be nil.
func (x *expander) scoped(block *syntax.Block) []ir.Stmt {
	if block == nil {
		return nil
	}
	return x.capture(func() { x.statements(block.List) })
}

// ifStmt puts each arm in the Otherwise of the one before. It does not recurse, as a chain may be long.
func (x *expander) ifStmt(s *syntax.If) {
	type openArm struct {
		at syntax.Pos
		// stmt is nil if the condition is a constant.
		stmt *ir.If
		// scope holds the rest of the chain.
		scope mark
	}
	var room [4]openArm
	open, last := room[:0], s.Else
	if s.Arms[0].Init != nil {
		open = append(open, openArm{at: s.Pos, scope: x.open()})
	}
	for _, arm := range s.Arms {
		x.here = x.pos(arm.Pos)
		if arm.Init != nil {
			x.statement(arm.Init)
		}
		cond := x.expr(arm.Cond)
		decided := cond.isConstant() && x.condition(cond).known
		if decided && !cond.num.IsZero() {
			last = arm.Then
			break
		}
		var stmt *ir.If
		if !decided {
			stmt = &ir.If{At: x.pos(arm.Pos), Cond: x.node(cond)}
			stmt.Then = x.scoped(arm.Then)
			x.jumped = false
		}
		open = append(open, openArm{at: arm.Pos, stmt: stmt, scope: x.open()})
	}
	if last != nil && last == s.Else {
		x.statements(last.List)
	} else {
		x.splice(x.scoped(last), s.Pos)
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
	values := x.values(s.Values, len(s.Names), s.Pos)
	if s.Short && slices.ContainsFunc(s.Names, x.declaredHere) && slices.ContainsFunc(s.Names, x.isNew) {
		x.redeclare(s.Names, values)
		return
	}
	for i, v := range values {
		if s.Type != nil {
			v = x.fit(v, declared, "the value")
		}
		x.declareNamed(s.Names[i], v)
	}
}

func (x *expander) isNew(name *syntax.Name) bool { return !name.Blank() && !x.declaredHere(name) }

// redeclare is a `:=` that declares some names, and assigns to those that its block has already.
func (x *expander) redeclare(names []*syntax.Name, values []value) {
	var places []place
	var assigned []value
	seen := map[string]bool{}
	for i, name := range names {
		if x.declaredHere(name) && !seen[name.Text] {
			places = append(places, x.place(name))
			assigned = append(assigned, x.saveScalar(values[i]))
		} else {
			x.declareNamed(name, values[i])
		}
		seen[name.Text] = true
	}
	x.assignAll(places, assigned)
}

// saveScalar leaves an array alone, where no proc can run before it is read.
func (x *expander) saveScalar(v value) value {
	if v.class == aggregate {
		return v
	}
	return x.save(v)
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
	if v.array.element.Narrow() {
		return x.elementsOnly(v.array.element, v.at)
	}
	a := &array{name: name, element: v.array.element, elements: make([]value, len(v.array.elements)), writable: true, owner: x.frame}
	base := shorten(name) + "_"
	for i, element := range v.array.elements {
		a.elements[i] = x.let(x.claim(base+strconv.Itoa(i)), element.placed(at), at)
		a.elements[i].variable.element = true
	}
	return arrayValue(a, at)
}
