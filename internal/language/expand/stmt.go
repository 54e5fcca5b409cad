package expand

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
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
		x.localConst(s)
	case *syntax.Buffer:
		x.localBuffer(s)
	case *syntax.Temporary:
		x.temporaryDecl(s)
	case *syntax.Dispatch:
		x.dispatch(s)
	case *syntax.Var:
		x.varDecl(s)
	case *syntax.Assign:
		x.assign(s)
	case *syntax.Do:
		x.do(s.Call)
	case *syntax.If:
		x.ifStmt(s)
	case *syntax.Switch:
		x.switchStmt(s)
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
		if x.frame.sealed {
			x.impure(s.Pos, "hold a barrier")
		}
		x.needsWorkgroup(s.Pos)
		x.emit(&ir.Barrier{At: x.here})
	case *syntax.Broken:
		// Only a probe meets one.
		x.declareOnly(s)
	default:
		panic(fmt.Sprintf("expand: %T is no statement", s))
	}
	x.depth--
}

func (x *expander) scoped(block *syntax.Block) []ir.Stmt {
	return x.capture(func() { x.statements(block.List) })
}

func (x *expander) localConst(s *syntax.Const) {
	written := x.writtenAsConstant(s.Value)
	x.bind(s.Name, x.constDecl(s))
	if !s.Name.Blank() {
		x.findLocal(s.Name.Text).writtenAsConstant = written
	}
}

// do expands a call that stands alone. One that can have no effect is surely a mistake.
func (x *expander) do(call *syntax.Call) {
	start := len(x.out)
	got := x.call(call)
	if !isAtomic(got.single.expr) && got.single.class != faulty && len(x.out) == start {
		x.fail(call.Pos, rule.None, "the call's result is not used", "assign it, or write `_ =` before the call")
	}
	for _, v := range got.all(1) {
		x.drop(v)
	}
}

// isAtomic also sees through the cast that gives an i32 field its type.
func isAtomic(e ir.Expr) bool {
	if cast, isCast := e.(*ir.Cast); isCast {
		e = cast.Value
	}
	_, found := e.(*ir.Atomic)
	return found
}

func (x *expander) varDecl(s *syntax.Var) {
	var declared shape
	if s.Type != nil {
		declared = x.variableShape(s.Type)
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

// declare copies a value into a new variable, or an array or struct into one for each part.
func (x *expander) declare(name string, v value, at syntax.Pos) value {
	if v.class != aggregate {
		return x.let(name, v, at)
	}
	s := v.array.shape
	switch element := s.innermost().element; {
	case v.array.buffer != nil:
		return x.fail(v.at, rule.Mismatch, "a buffer cannot be copied", "use it by its own name, or pass it to a proc")
	case v.isString():
		return x.fail(v.at, rule.Mismatch, "a string is a constant, and no variable can hold one", "declare it with `const`")
	case element.Narrow():
		return x.elementsOnly(element, v.at)
	}
	a := &array{name: name, shape: s, elements: make([]value, len(v.array.elements)), writable: true, owner: x.frame}
	base := shorten(name) + "_"
	for i := range a.elements {
		suffix := strconv.Itoa(i)
		if s.record != nil {
			suffix = shorten(s.record.Fields[i].Name)
		}
		part := v.part(i, at)
		if part.class == aggregate {
			a.elements[i] = x.declare(base+suffix, part, at)
			continue
		}
		a.elements[i] = x.let(x.claim(base+suffix), part, at)
		a.elements[i].variable.element = true
	}
	return arrayValue(a, at)
}
