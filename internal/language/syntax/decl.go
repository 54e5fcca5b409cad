package syntax

import (
	"strings"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/language/spelling"
)

func (p *parser) declaration() Decl {
	at := p.token.Pos
	p.function, p.inEntry = nil, false
	switch {
	case p.accept("spec"):
		return p.spec(at)
	case p.accept("import"):
		return p.importDecl(at)
	case p.accept("param"):
		return &Param{Pos: at, Field: Field{Name: p.name(), Type: p.typ()}}
	case p.is("const"), p.is("define"):
		return p.constant()
	case p.is("func"), p.is("proc"):
		return p.funcDecl()
	case p.accept("kernel"):
		return p.kernel(at)
	case p.accept("pipeline"):
		return p.pipeline(at)
	case p.accept("type"):
		return p.structDecl(at)
	case p.accept("test"):
		return p.test(at)
	}
	if _, isBuffer := spelling.Accesses[p.token.Text]; !isBuffer {
		p.unexpectedWithFix("a declaration", source.Suggest(p.token.Text, DeclarationWords))
	}
	return p.buffer()
}

func (p *parser) spec(at Pos) *Spec {
	// The version is one token, unless spaces stand around its dot.
	version := ""
	for !strings.Contains(strings.TrimSuffix(version, "."), ".") {
		wantsDot := version != "" && !strings.HasSuffix(version, ".")
		if p.token.Kind != Digits && !p.is(".") || wantsDot != strings.HasPrefix(p.token.Text, ".") {
			p.unexpected("a version such as 1.0")
			break
		}
		version += p.token.Text
		p.next()
	}
	return &Spec{Pos: at, Version: version}
}

func (p *parser) importDecl(at Pos) *Import {
	decl := &Import{Pos: at}
	if p.atName() {
		decl.Alias = p.name()
	}
	if p.token.Kind != String {
		p.unexpected("a path in quotes")
	}
	decl.Path = p.unquote(p.token.Text)
	p.next()
	return decl
}

func (p *parser) buffer() *Buffer {
	decl := &Buffer{Pos: p.token.Pos, Access: spelling.Accesses[p.token.Text]}
	p.next()
	decl.Name = p.name()
	if p.accept("=") {
		decl.Values = p.expr()
	} else {
		if !p.is("[") {
			p.unexpected("an array type such as `[]u32`")
		}
		decl.Type = p.typ()
		if p.accept("binding") {
			decl.Binding = p.expr()
		}
	}
	if p.accept("holds") {
		decl.Holds = p.typ()
	}
	return decl
}

func (p *parser) constant() *Const {
	decl := &Const{Pos: p.token.Pos, Define: p.is("define")}
	p.next()
	decl.Name = p.name()
	if p.is("[") || p.atName() {
		decl.Type = p.typ()
	}
	p.expect("=")
	decl.Value = p.expr()
	return decl
}

func (p *parser) test(at Pos) *Test {
	if p.token.Kind != String {
		p.unexpectedWithFix("the test's name in quotes", "write `test \"name\" {`")
	}
	decl := &Test{Kernel: Kernel{Pos: at}, Name: p.unquote(p.token.Text)}
	p.next()
	if p.accept(WorkgroupSize) {
		decl.Size = p.axes(at, "a workgroup size", WorkgroupSize)
	}
	p.inEntry = true
	decl.Body = p.block()
	return decl
}
