package syntax

import (
	"fmt"

	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/ir/text/internal/exact"
)

func (p *parser) block() *Block {
	block := &Block{Pos: p.token.Pos}
	p.expect("{")
	p.nest(block.Pos)
	p.items(true, func() { block.List = append(block.List, p.statement()) })
	if !p.accept("}") {
		p.report(block.Pos, "this `{` is never closed", "add the `}` that ends the block")
		panic(abandonFile{})
	}
	p.blocks--
	return block
}

func (p *parser) nest(at Pos) {
	if p.blocks++; p.blocks > maxBlocks {
		p.overLimit(at, rule.Nesting, fmt.Sprintf("blocks and `else if` nest more than %d deep", maxBlocks), "flatten the code")
	}
}

func (p *parser) statement() Stmt {
	at := p.token.Pos
	switch {
	case p.atName():
		return p.simple()
	case p.is("{"):
		return p.block()
	case p.is("const"):
		return p.constant()
	case p.accept("var"):
		return p.varDecl(at)
	case p.is("if"):
		return p.ifStmt()
	case p.is("for"), p.is("unroll"):
		return p.forStmt()
	case p.accept("while"):
		return &While{Pos: at, Cond: p.expr(), Body: p.block()}
	case p.accept("return"):
		return p.returnStmt(at)
	case p.accept("break"):
		return &Break{at}
	case p.accept("continue"):
		return &Continue{at}
	case p.accept("barrier"):
		if p.is("(") {
			p.fail(p.token.Pos, "`barrier` is a statement, not a call", "remove the parentheses")
		}
		return &Barrier{at}
	case p.is("else"):
		p.fail(at, "`else` has no `if`", "put it on the line of the `}` before it")
	}
	p.unexpected("a statement")
	return nil
}

func (p *parser) varDecl(at Pos) *Var {
	decl := &Var{Pos: at, Names: []*Name{p.name()}}
	for p.accept(",") {
		decl.Names = append(decl.Names, p.name())
	}
	if !p.is("=") {
		decl.Type = p.typ()
	}
	if p.accept("=") {
		decl.Values = p.exprs()
	}
	return decl
}

func (p *parser) ifStmt() *If {
	stmt := &If{Pos: p.token.Pos}
	p.next()
	stmt.Cond, stmt.Then = p.expr(), p.block()
	switch {
	case !p.accept("else"):
	case p.is("if"):
		p.nest(p.token.Pos)
		stmt.Else = p.ifStmt()
		p.blocks--
	default:
		stmt.Else = p.block()
	}
	return stmt
}

func (p *parser) forStmt() *For {
	const fix = "write `for i in 0..n {`, or `while cond {`"
	stmt := &For{Pos: p.token.Pos}
	stmt.Unroll = p.accept("unroll")
	if p.expect("for"); !p.atName() {
		p.unexpectedWithFix("a loop variable", fix)
	}
	if stmt.Var = p.name(); !p.accept("in") {
		// The semicolons of a loop written as in Go would each look like one more fault.
		p.skipTo("{", stmt.Pos, "expected `in` after the loop variable", fix)
	}
	stmt.From = p.compactExpr()
	p.expect("..")
	stmt.To = p.compactExpr()
	if p.accept("step") {
		stmt.Step = p.compactExpr()
	}
	stmt.Body = p.block()
	return stmt
}

// skipTo reports a fault and gives up the statement at the line's next such sign.
func (p *parser) skipTo(sign string, at Pos, message, fix string) {
	for !p.is(sign) && p.token.Kind != Newline && p.token.Kind != EOF {
		p.next()
	}
	p.fail(at, message, fix)
}

func (p *parser) returnStmt(at Pos) *Return {
	if p.function != nil {
		p.function.Returns++
	}
	if p.atEnd() {
		return &Return{Pos: at}
	}
	return &Return{Pos: at, Values: p.exprs()}
}

// simple reads a statement that starts with an expression.
func (p *parser) simple() Stmt {
	at := p.token.Pos
	left := p.exprs()
	switch sign := p.token; {
	case p.accept(":="):
		return &Var{Pos: at, Names: p.names(left), Values: p.exprs()}
	case p.accept("="):
		return &Assign{Pos: at, Targets: p.assigned(left), Values: p.exprs()}
	case sign.Op != nil && sign.Op.Updates != nil && len(left) == 1:
		p.next()
		stmt := &Assign{Pos: at, Op: sign.Op.Updates, Targets: p.assigned(left)}
		if sign.Text == "++" || sign.Text == "--" {
			p.space(sign.Pos, Attached)
			stmt.Values = []Expr{&Number{node: node{Pos: sign.Pos}, Value: exact.Of(1)}}
		} else {
			stmt.Values = []Expr{p.expr()}
		}
		return stmt
	}
	call, isCall := left[0].(*Call)
	if !isCall || len(left) > 1 {
		p.unexpectedWithFix("`=` or `:=`", "assign the value; only a call can stand alone")
	}
	return &Do{Pos: at, Call: call}
}

func (p *parser) names(list []Expr) []*Name {
	names := make([]*Name, len(list))
	for i, expr := range list {
		var isName bool
		if names[i], isName = expr.(*Name); !isName {
			p.fail(expr.Place(), "only a name can be declared", "assign with `=` in place of `:=`")
		}
	}
	return names
}

// assigned notes in the current function the names that the targets change.
func (p *parser) assigned(targets []Expr) []Expr {
	for _, target := range targets {
		if name := Root(target); name != nil && p.function != nil {
			if p.function.Assigned == nil {
				p.function.Assigned = map[string]bool{}
			}
			p.function.Assigned[name.Text] = true
		}
	}
	return targets
}

// Root gives the name that a target such as a[i].x starts with, or nil.
func Root(target Expr) *Name {
	switch target := target.(type) {
	case *Name:
		return target
	case *Index:
		return Root(target.X)
	case *Selector:
		return Root(target.X)
	}
	return nil
}
