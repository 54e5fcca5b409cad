package syntax

import (
	"fmt"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/language/spelling"
	"github.com/isobyte/isobyte/ir"
)

func (p *parser) typ() *Type {
	outermost := &Type{Pos: p.token.Pos}
	t := outermost
	for depth := 1; p.accept("["); depth++ {
		if depth > ir.MaxStructDepth {
			p.fail(t.Pos, fmt.Sprintf("arrays nest more than %d deep", ir.MaxStructDepth), "flatten them")
		}
		if p.is("..") {
			p.fail(p.token.Pos, "there is no `[...]`", "leave the brackets empty, and the elements are counted")
		}
		if !p.accept("]") {
			t.Len = p.compactExpr()
			p.expect("]")
		}
		p.attach()
		t.Item = &Type{Pos: p.token.Pos}
		t = t.Item
	}
	p.typeName(t)
	return outermost
}

func (p *parser) typeName(t *Type) {
	if t.Element = spelling.Types[p.token.Text]; t.Element != "" {
		p.next()
		return
	}
	if !p.atName() {
		p.unexpectedWithFix("a type", "write one such as `u32`, `[4]f32` or the name of a struct")
	}
	if p.is("struct") && p.ahead().Text == "{" {
		p.fail(t.Pos, "the struct has no name", "declare it at the top of the file, as in `type Name struct { ... }`, and use that name")
	}
	t.Name = p.name()
	if p.accept(".") {
		t.From, t.Name = t.Name, p.name()
	}
}

// TypeNamed gives the type that an expression would name, or nil.
func TypeNamed(e Expr) *Type {
	switch e := e.(type) {
	case *Name:
		if element := spelling.Types[e.Text]; element != "" && !e.Quoted {
			return &Type{Pos: e.Pos, Element: element}
		}
		return &Type{Pos: e.Pos, Name: e}
	case *Selector:
		if from, isName := e.X.(*Name); isName {
			return &Type{Pos: e.Pos, From: from, Name: e.Field}
		}
	}
	return nil
}

func (p *parser) structDecl(at Pos) *Struct {
	if spelling.Types[p.token.Text] != "" {
		p.report(p.token.Pos, source.Quote(p.token.Text)+" is a built-in type", "choose another name")
	}
	decl := &Struct{Pos: at, Name: p.name()}
	if !p.accept("struct") {
		p.unexpectedWithFix("`struct`", "only a struct can be given a name: write the other type where it is used, or make it a field")
	}
	opened := p.token.Pos
	p.expect("{")
	p.nest(opened)
	p.items(true, func() { decl.Fields = append(decl.Fields, p.fields()...) }, func(*Broken) {})
	p.closeBlock(opened)
	return decl
}

// fields reads names that share a type, as in `x, y f32`.
func (p *parser) fields() []Field {
	fields := []Field{{Name: p.name()}}
	for p.accept(",") {
		fields = append(fields, Field{Name: p.name()})
	}
	if p.atEnd() || p.is(".") {
		p.fail(fields[0].Name.Pos, "a field has a name and a type", "write both, as in `x f32`; a struct cannot be embedded")
	}
	p.space(p.token.Pos, FieldType)
	shared := p.typ()
	for i := range fields {
		fields[i].Type = shared
	}
	return fields
}
