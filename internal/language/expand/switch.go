package expand

import (
	"fmt"
	"slices"

	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/language/spelling"
	"github.com/isobyte/isobyte/internal/language/syntax"
)

// switchStmt expands to the chain of Ifs that `else if` gives, with the default last.
func (x *expander) switchStmt(s *syntax.Switch) {
	x.splice(x.capture(func() {
		if s.Init != nil {
			x.statement(s.Init)
		}
		matches := func(e syntax.Expr) value { return x.condition(x.expr(e)) }
		if isType := x.typeTest(s.Tag); isType != nil {
			matches = isType
		} else if s.Tag != nil {
			tag := x.tag(s.Tag)
			x.checkCases(tag, s.Cases)
			matches = func(e syntax.Expr) value { return x.equal(tag.placed(e.Place()), x.expr(e), "the case", e.Place()) }
		}
		x.branch(branches{
			at:    s.Pos,
			count: len(s.Cases),
			test: func(i int) (value, syntax.Pos) {
				x.here = x.pos(s.Cases[i].Pos)
				return x.anyMatches(s.Cases[i].Values, matches), s.Cases[i].Pos
			},
			taken:     func(i int) { x.clause(s.Cases[i]) },
			otherwise: func() { x.clause(s.Default) },
		})
	}), s.Pos)
}

// tag evaluates once what the cases are compared with. No test follows a body, so a variable needs no copy.
func (x *expander) tag(e syntax.Expr) value {
	v := x.copyable(x.expr(e))
	if v.class == undecided {
		v = x.concrete(v)
	}
	return x.save(v)
}

// anyMatches tests values from left to right until one matches. It halves the list, to nest little.
func (x *expander) anyMatches(list []syntax.Expr, matches func(syntax.Expr) value) value {
	if len(list) == 1 {
		return matches(list[0])
	}
	first, rest := list[:len(list)/2], list[len(list)/2:]
	return x.shortCircuit(false, x.anyMatches(first, matches), func() value { return x.anyMatches(rest, matches) }, rest[0].Place())
}

// clause expands the body of a case, which may be nil.
func (x *expander) clause(c *syntax.Case) {
	if c == nil {
		return
	}
	var end label
	outer, start, scope := x.frame.clauseEnd, len(x.out), x.enter()
	x.frame.clauseEnd = &end
	x.statements(c.Body.List)
	x.frame.clauseEnd = outer
	x.leave(scope)
	x.land(&end, start)
}

// checkCases refuses a constant that two cases have.
func (x *expander) checkCases(tag value, cases []*syntax.Case) {
	if tag.class == faulty {
		return
	}
	lines := map[string]int32{}
	for _, c := range cases {
		for _, e := range c.Values {
			key, isConstant := x.caseKey(tag, e)
			if line, repeated := lines[key]; isConstant && repeated {
				x.fail(e.Place(), rule.Mismatch, fmt.Sprintf("the switch already has this case, on line %d", line), "remove one")
			} else if isConstant {
				lines[key] = e.Place().Line
			}
		}
	}
}

// caseKey gives a text that is the same for equal constants.
func (x *expander) caseKey(tag value, e syntax.Expr) (key string, isConstant bool) {
	if !x.writtenAsConstant(e) {
		return "", false
	}
	var v value
	x.capture(func() {
		if v = x.expr(e); tag.typ != "" {
			v = x.fit(v, tag.shape(), "the case")
		}
	})
	switch {
	case v.isString():
		return `"` + *v.array.text, true
	case v.class == fractional:
		return v.real.ExactString(), true
	}
	return v.num.String(), v.known
}

// writtenAsConstant reports whether Go would call an expression constant. The argument of a proc and
// the variable of an unrolled loop may be known here, but two cases may well meet in one call or pass.
func (x *expander) writtenAsConstant(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Number, *syntax.Text:
		return true
	case *syntax.Paren:
		return x.writtenAsConstant(e.X)
	case *syntax.Unary:
		return x.writtenAsConstant(e.X)
	case *syntax.Binary:
		// Leaving out what short-circuits keeps this cheaper than the evaluation, which counts the steps.
		return e.Op.Level > syntax.AndLevel && x.writtenAsConstant(e.X) && x.writtenAsConstant(e.Y)
	case *syntax.Selector:
		return x.imported(e.X) != nil
	case *syntax.Name:
		if l := x.findLocal(e.Text); l != nil {
			return l.writtenAsConstant
		}
		if g := x.frame.file.globals[e.Text]; g != nil {
			_, isConst := g.decl.(*syntax.Const)
			return isConst
		}
	case *syntax.Call:
		name, isName := e.Func.(*syntax.Name)
		converts := isName && spelling.Types[name.Text] != "" && x.frame.file.functions[name.Text] == nil
		return converts && !slices.ContainsFunc(e.Args, func(arg syntax.Expr) bool { return !x.writtenAsConstant(arg) })
	}
	return false
}
