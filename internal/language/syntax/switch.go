package syntax

func (p *parser) switchStmt() *Switch {
	stmt := &Switch{Pos: p.token.Pos}
	defer p.parameters.leave(p.parameters.enter())
	p.next()
	p.switchHeader(stmt)
	opened, outer := p.token.Pos, p.clause
	p.expect("{")
	p.nest(opened)
	p.clause = nil
	scope := p.parameters.enter()
	p.items(true, func() {
		// A statement may follow on the line of its clause.
		for p.atWord("case") || p.atWord("default") {
			p.parameters.leave(scope)
			p.parameters.enter()
			p.startClause(stmt)
		}
		if p.atEnd() {
			return
		}
		if p.clause == nil {
			p.unexpected("`case` or `default`")
		}
		body := p.clause.Body
		body.List = append(body.List, p.statement())
	}, func(broken *Broken) {
		if p.clause != nil {
			p.clause.Body.keep(broken)
		}
	})
	p.clause = outer
	p.closeBlock(opened)
	return stmt
}

func (p *parser) switchHeader(stmt *Switch) {
	p.inHeader = true
	if !p.is("{") && !p.accept(";") {
		stmt.Init, stmt.Tag = p.initOrValue("`;`", "write `switch x := value; x {`")
	}
	if stmt.Tag == nil && !p.is("{") {
		stmt.Tag = p.expr()
	}
	p.inHeader = false
}

// startClause reads up to the colon.
func (p *parser) startClause(of *Switch) {
	clause := &Case{Pos: p.token.Pos, Body: &Block{Pos: p.token.Pos}}
	p.space(clause.Pos, StartsClause)
	for _, comment := range p.comments {
		if comment.Col == clause.Col {
			p.space(comment, StartsClause)
		}
	}
	p.clause = clause
	if p.accept("case") {
		clause.Values = p.exprs()
		of.Cases = append(of.Cases, clause)
	} else {
		if of.Default != nil {
			p.report(clause.Pos, "the switch has a second `default`", "remove one")
		}
		of.Default = clause
		p.next()
	}
	p.expect(":")
}
