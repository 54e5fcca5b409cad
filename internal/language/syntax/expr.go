package syntax

import (
	"strings"

	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/language/exact"
	"github.com/isobyte/isobyte/internal/language/spelling"
)

func (p *parser) exprs() []Expr {
	list := []Expr{p.expr()}
	for p.accept(",") {
		list = append(list, p.expr())
	}
	return list
}

func (p *parser) expr() Expr { return p.spaced(p.binary(OrLevel), false) }

// compactExpr reads an expression that is formatted without spaces.
func (p *parser) compactExpr() Expr { return p.spaced(p.binary(OrLevel), true) }

// binary reads operands joined by operators of at least a level.
func (p *parser) binary(level int) Expr {
	x := p.unary()
	for p.token.Op != nil && p.token.Op.Level >= level {
		sign := p.token
		p.next()
		y := p.binary(sign.Op.Level + 1)
		x = &Binary{node: p.above(sign.Pos, x, y), Op: sign.Op, X: x, Y: y}
	}
	return x
}

// above starts a node one level higher than its operands.
func (p *parser) above(at Pos, operands ...Expr) node {
	n := node{Pos: at}
	for _, operand := range operands {
		if operand != nil {
			n.levels = max(n.levels, operand.height()+1)
		}
	}
	if n.levels > maxHeight {
		p.tooDeep(at)
	}
	return n
}

func (p *parser) tooDeep(at Pos) {
	p.overLimit(at, rule.Limit, "the expression is more than 4,096 deep", "split it with variables")
}

// descend counts a level of recursion; the caller lowers operands again.
func (p *parser) descend() {
	if p.operands++; p.operands > maxHeight {
		p.tooDeep(p.token.Pos)
	}
}

func (p *parser) unary() (x Expr) {
	p.descend()
	if sign := p.token; sign.Op != nil && sign.Op.Prefix {
		p.next()
		p.attach()
		operand := p.unary()
		x = &Unary{node: p.above(sign.Pos, operand), Op: sign.Op, X: operand}
	} else {
		x = p.suffixes(p.operand())
	}
	p.operands--
	return x
}

func (p *parser) suffixes(x Expr) Expr {
	for at := x.Place(); ; {
		if p.is("[") || p.is("(") {
			p.attach()
		}
		switch {
		case p.accept("["):
			index := p.enclosed("]")
			x = &Index{node: p.above(at, x, index), X: x, Index: index}
		case p.accept("."):
			x = &Selector{node: p.above(at, x), X: x, Field: p.name()}
		case p.accept("("):
			call := &Call{Func: x}
			p.list(")", func() { call.Args = append(call.Args, p.expr()) })
			call.node = p.above(at, call.Args...)
			call.levels = max(call.levels, p.above(at, x).levels)
			x = call
		case p.is("{") && !p.inHeader && TypeNamed(x) != nil:
			x = p.composite(TypeNamed(x))
		default:
			return x
		}
	}
}

// enclosed reads an expression and the bracket that closes it.
func (p *parser) enclosed(closer string) Expr {
	inHeader := p.inHeader
	p.inHeader = false
	x := p.expr()
	p.expect(closer)
	p.inHeader = inHeader
	return x
}

func (p *parser) operand() Expr {
	at := p.token.Pos
	switch {
	case p.atName():
		return p.name()
	case p.token.Kind == Digits:
		return p.number()
	case p.token.Kind == Character:
		return p.character()
	case p.token.Kind == String:
		return p.text()
	case p.accept("("):
		x := p.enclosed(")")
		return &Paren{node: p.above(at, x), X: x}
	case p.is("["):
		return p.composite(p.typ())
	case p.is("true"), p.is("false"):
		truth := p.is("true")
		p.next()
		return &Number{node: node{Pos: at}, Value: exact.OfTruth(truth), Type: variant.Bool}
	case p.is(InvocationID), p.is(WorkgroupID), p.is(LocalID), p.is(NumWorkgroups), p.is(WorkgroupSize):
		return p.id()
	}
	p.unexpected("a value")
	return nil
}

func (p *parser) id() *ID {
	id := &ID{node: node{Pos: p.token.Pos}, Word: p.token.Text}
	p.next()
	dotted := p.accept(".")
	axis := strings.Index(spelling.Lanes[:3], p.token.Text)
	if !dotted || len(p.token.Text) != 1 || axis < 0 {
		p.unexpectedWithFix("the axis `.x`, `.y` or `.z`", "write `"+id.Word+".x`")
	}
	id.Axis = uint32(axis)
	p.next()
	return id
}

// composite reads the braces of a literal. The type is nil where it is left out.
func (p *parser) composite(of *Type) *Composite {
	literal, at := &Composite{Type: of}, p.token.Pos
	if of == nil {
		p.space(at, OpensList)
	} else {
		p.attach()
		at = of.Pos
	}
	p.expect("{")
	p.list("}", func() { p.element(literal) })
	literal.node = p.above(at, literal.Elements...)
	for ; of != nil; of = of.Item {
		literal.levels = max(literal.levels, p.above(at, of.Len).levels)
	}
	return literal
}

func (p *parser) element(of *Composite) {
	element := p.elementValue()
	at := element.Place()
	if p.accept(":") {
		key, isName := element.(*Name)
		if !isName {
			p.fail(at, "only the name of a field can be a key", "give an array's elements in order, without keys")
		}
		of.Keys, element = append(of.Keys, key), p.elementValue()
	}
	of.Elements = append(of.Elements, element)
	if len(of.Keys) != 0 && len(of.Keys) != len(of.Elements) {
		p.fail(at, "only some values have the name of their field", "name each field, as in `x: 1`, or none")
	}
}

func (p *parser) elementValue() Expr {
	if !p.is("{") {
		return p.expr()
	}
	p.descend()
	literal := p.composite(nil)
	p.operands--
	return literal
}
