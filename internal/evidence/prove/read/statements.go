package read

import (
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/evidence/prove/model"
	"github.com/isobyte/isobyte/internal/evidence/prove/term"
)

func (f *frame) statement() {
	defer f.descend()()
	switch {
	case f.accept(";"):
	case f.accept("{"):
		f.scoped(func() {
			for !f.accept("}") {
				f.blockItem()
			}
		})
	case f.accept("if"):
		f.scoped(f.branch)
	default:
		f.simpleStatement()
		if f.Model.Syntax != model.Go || f.peek() != "}" {
			f.expect(";")
		}
	}
}

func (f *frame) scoped(run func()) {
	f.scopes = append(f.scopes, map[string]*variable{})
	run()
	f.scopes = f.scopes[:len(f.scopes)-1]
}

func (f *frame) branch() {
	var cond term.Term
	if f.Model.Syntax == model.C {
		f.expect("(")
		cond = f.coerce(f.expression(), model.Bool)
		f.expect(")")
	} else {
		cond = f.coerce(f.expression(), model.Bool)
	}
	f.fork(cond, func() { f.scoped(f.statement) }, func() {
		if f.accept("else") {
			f.scoped(f.statement)
		}
	})
}

// fork reads two arms, each under its side of a condition.
func (f *frame) fork(cond term.Term, then, otherwise func()) {
	before := f.live
	f.live = term.And(before, cond)
	then()
	afterThen := f.live
	f.live = term.And(before, term.Not(cond))
	otherwise()
	if afterThen == term.And(before, cond) && f.live == term.And(before, term.Not(cond)) {
		f.live = before
	} else {
		f.live = term.Or(afterThen, f.live)
	}
}

var loops = []string{"for", "while", "do", "loop"}

func (f *frame) simpleStatement() {
	switch {
	case slices.Contains(loops, f.peek()):
		refuse("no model of loops")
	case f.returned != nil && f.accept("return"):
		f.returned.store("", f.coerce(f.expression(), f.returned.Type), f.live)
		f.live = term.False
	case f.Model.Syntax != model.C && f.accept("let", "var", "const"):
		f.keywordDeclaration()
	case f.peek() == "(" && f.ahead(1) == "void" && f.ahead(2) == ")":
		f.at += 3
		f.unary()
	case f.Model.Assembly != nil && f.accept("asm"):
		f.assembly()
	case f.Model.Syntax == model.C && f.typedDeclaration():
	case f.ahead(1) == "(":
		f.results()
	default:
		f.assignment()
	}
}

// typedDeclaration takes a declaration that starts with its type, if one comes next.
func (f *frame) typedDeclaration() bool {
	start := f.at
	t, ok := f.typeName()
	if slices.ContainsFunc(f.tokens[start:f.at], func(token string) bool { return token == "static" || slices.Contains(attributes, token) }) {
		refuse("no model of a variable that is static or has attributes")
	}
	for more := ok; more; more = f.accept(",") {
		if v := f.declare(f.name(), t); f.accept("=") {
			v.term, v.set = f.coerce(f.expression(), t), term.True
		}
	}
	return ok
}

// keywordDeclaration reads what follows let or var. With no value, the variable is zero.
func (f *frame) keywordDeclaration() {
	name := f.name()
	f.accept(":")
	t, stated := f.typeName()
	initial := typed(t, term.Const(t.Bits, 0))
	if !stated || f.peek() == "=" {
		f.expect("=")
		initial = f.expression()
	}
	if stated {
		initial = typed(t, f.coerce(initial, t))
	}
	f.define(name, initial)
}

func (f *frame) define(name string, initial value) {
	if name != "_" {
		*f.declare(name, initial.Type) = variable{value: initial, set: term.True}
	}
}

func (f *frame) assign(name string, v value) {
	if name != "_" {
		target := f.variable(name)
		target.store(name, f.coerce(v, target.Type), f.live)
	}
}

func (f *frame) assignment() {
	names := []string{f.name()}
	for f.Model.Syntax == model.Go && f.accept(",") {
		names = append(names, f.name())
	}
	operator, compound := strings.CutSuffix(f.peek(), "=")
	if compound = compound && slices.Contains(strings.Fields("+ - * / % & | ^ << >>"), operator); !compound && f.peek() != "=" && f.peek() != ":=" {
		refuse("no model of `%s %s`", names[0], f.peek())
	}
	defines := f.next() == ":="
	values := f.expressions(len(names))
	for i, name := range names {
		switch {
		case compound:
			f.assign(name, f.binary(operator, f.load(name, f.variable(name), f.live), values[i]))
		case defines:
			f.define(name, values[i])
		default:
			f.assign(name, values[i])
		}
	}
}

// expressions takes a list of this many values, or one call that gives them all.
func (f *frame) expressions(count int) []value {
	if call := (cursor{f.tokens, f.at + 1}); count > 1 && call.group() != nil && f.ahead(1) == "(" && call.peek() == ";" {
		if values := f.results(); len(values) == count {
			return values
		}
		refuse("a call does not give %d values", count)
	}
	values := []value{f.expression()}
	for len(values) < count {
		f.expect(",")
		values = append(values, f.expression())
	}
	return values
}
