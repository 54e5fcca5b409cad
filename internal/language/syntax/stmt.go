package syntax

import (
	"fmt"

	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/language/exact"
)

func (p *parser) block() *Block {
	block := &Block{Pos: p.token.Pos}
	p.inHeader = false
	p.expect("{")
	p.nest(block.Pos)
	scope := p.parameters.enter()
	p.items(true, func() { block.List = append(block.List, p.statement()) }, block.keep)
	p.parameters.leave(scope)
	p.ended(block)
	p.closeBlock(block.Pos)
	return block
}

func (b *Block) keep(broken *Broken) { b.List = append(b.List, broken) }

func (p *parser) closeBlock(opened Pos) {
	closed := p.accept("}")
	if p.outline != nil {
		p.outline.lastBlock = opened
	} else if !closed {
		p.report(opened, "this `{` is never closed", "add the `}` that ends the block")
		panic(abandonFile{})
	}
	p.blocks--
}

func (p *parser) loopBody() *Block {
	clause := p.clause
	defer func() { p.clause = clause }()
	p.clause = nil
	return p.block()
}

func (p *parser) nest(at Pos) {
	if p.blocks++; p.blocks > maxBlocks {
		p.overLimit(at, rule.Nesting, fmt.Sprintf("blocks nest more than %d deep", maxBlocks), "join conditions with `&&`, or leave early with `continue` or `return`")
	}
}

func (p *parser) statement() Stmt {
	stmt := p.anyStatement()
	p.endedItem(stmt)
	return stmt
}

func (p *parser) anyStatement() Stmt {
	at := p.token.Pos
	switch {
	case p.atName():
		return p.afterName(at)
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
		p.inHeader = true
		return &While{Pos: at, Cond: p.expr(), Body: p.loopBody()}
	case p.accept("return"):
		return p.returnStmt(at)
	case p.accept("break"):
		if p.clause != nil {
			p.clause.Breaks = true
		}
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

// afterName reads a statement that starts with a name, or with a word that is not reserved.
func (p *parser) afterName(at Pos) Stmt {
	switch {
	case p.atWord("switch"):
		return p.switchStmt()
	case p.atWord("case"), p.atWord("default"):
		p.fail(at, "`"+p.token.Text+"` is not directly inside a `switch`", "close the block before it, or start the statement with `switch`")
	case p.is("fallthrough") && p.ahead().ends():
		p.fail(at, "there is no `fallthrough`", "list the values in one case, as in `case 1, 2:`, or put what the cases share in a proc")
	case p.is("type") && p.ahead().isName():
		p.fail(at, "a type is declared inside a body", "move it to the top of the file")
	case p.inEntry && (p.is("private") || p.is("workgroup")) && p.ahead().isName():
		if p.blocks > 1 {
			p.fail(at, "a buffer is declared inside a block", "move it to the top of the kernel or the test")
		}
		return p.buffer()
	case p.is("temporary") && p.ahead().isName():
		p.next()
		return &Temporary{Pos: at, Name: p.name(), Type: p.typ()}
	}
	return p.simple(at, p.exprs())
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
	p.parameters.declare(decl.Names...)
	return decl
}

func (p *parser) ifStmt() *If {
	stmt := &If{Pos: p.token.Pos}
	defer p.parameters.leave(p.parameters.enter())
	for {
		stmt.Arms = append(stmt.Arms, p.arm())
		if !p.accept("else") {
			return stmt
		}
		if !p.is("if") {
			stmt.Else = p.block()
			return stmt
		}
	}
}

func (p *parser) arm() Arm {
	arm := Arm{Pos: p.token.Pos}
	p.next()
	p.inHeader = true
	arm.Init, arm.Cond = p.initOrValue("`;` and a condition", "compare with `==`, or write `if x := value; condition {`")
	if arm.Cond == nil {
		arm.Cond = p.expr()
	}
	arm.Then = p.block()
	return arm
}

// initOrValue reads what opens the header of an if or a switch: a statement with its `;`, or else a value.
func (p *parser) initOrValue(wanted, fix string) (Stmt, Expr) {
	at, first := p.token.Pos, p.exprs()
	if !p.atInit(first) {
		return nil, first[0]
	}
	stmt := p.simple(at, first)
	p.ended(stmt)
	if !p.accept(";") {
		p.unexpectedWithFix(wanted, fix)
	}
	return stmt, nil
}

// atInit reports whether the expressions that start a header belong to a statement.
func (p *parser) atInit(first []Expr) bool {
	return len(first) > 1 || p.token.assigns() || p.is(";")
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
	p.inHeader = true
	stmt.From = p.compactExpr()
	p.expect("..")
	stmt.To = p.compactExpr()
	if p.accept("step") {
		stmt.Step = p.compactExpr()
	}
	stmt.Body = p.loopBody()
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

// simple reads the rest of a statement that starts with expressions.
func (p *parser) simple(at Pos, left []Expr) Stmt {
	switch sign := p.token; {
	case p.accept(":="):
		decl := &Var{Pos: at, Short: true, Names: p.names(left), Values: p.exprs()}
		p.parameters.declare(decl.Names...)
		return decl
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
	return p.afterCall(at, call)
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

// assigned notes the parameters that the targets change.
func (p *parser) assigned(targets []Expr) []Expr {
	for _, target := range targets {
		if name := Root(target); name != nil {
			p.parameters.assign(name)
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
