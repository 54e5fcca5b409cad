package syntax

import (
	"strings"

	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/ir/internal/spelling"
	"github.com/isobyte/isobyte/ir/text/internal/exact"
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

func (p *parser) unary() (x Expr) {
	if p.operands++; p.operands > maxHeight {
		p.tooDeep(p.token.Pos)
	}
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
			index := p.expr()
			p.expect("]")
			x = &Index{node: p.above(at, x, index), X: x, Index: index}
		case p.accept("."):
			x = &Selector{node: p.above(at, x), X: x, Field: p.name()}
		case p.accept("("):
			call := &Call{Func: x}
			p.list(")", func() { call.Args = append(call.Args, p.expr()) })
			call.node = p.above(at, call.Args...)
			call.levels = max(call.levels, p.above(at, x).levels)
			x = call
		default:
			return x
		}
	}
}

func (p *parser) operand() Expr {
	at := p.token.Pos
	switch {
	case p.atName():
		return p.name()
	case p.token.Kind == Digits:
		return p.number()
	case p.accept("("):
		x := p.expr()
		p.expect(")")
		return &Paren{node: p.above(at, x), X: x}
	case p.is("["):
		return p.array()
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

func (p *parser) array() *Array {
	array := &Array{Type: p.typ()}
	p.attach()
	p.expect("{")
	p.list("}", func() { array.Elements = append(array.Elements, p.expr()) })
	array.node = p.above(array.Type.Pos, array.Elements...)
	array.levels = max(array.levels, p.above(array.Pos, array.Type.Len).levels)
	return array
}
