package syntax

func (p *parser) funcDecl() *Func {
	decl := &Func{Pos: p.token.Pos, Proc: p.is("proc")}
	p.next()
	p.signature(decl)
	p.results(decl)
	return p.withBody(decl)
}

// kernel reads the file's own kernel, or one with a name.
func (p *parser) kernel(at Pos) Decl {
	p.inEntry = true
	if !p.atName() {
		return &Kernel{Pos: at, Size: p.workgroupSize(at), Body: p.block()}
	}
	decl := &Func{Pos: at, Proc: true, Role: NamedKernel}
	p.signature(decl)
	decl.Size = p.workgroupSize(at)
	return p.withBody(decl)
}

// pipeline reads the file's own pipeline, or one with a name.
func (p *parser) pipeline(at Pos) Decl {
	if !p.atName() {
		return &Pipeline{Pos: at, Body: p.block()}
	}
	decl := &Func{Pos: at, Proc: true, Role: NamedPipeline}
	p.signature(decl)
	p.results(decl)
	return p.withBody(decl)
}

func (p *parser) workgroupSize(at Pos) []Expr {
	if !p.accept(WorkgroupSize) {
		p.unexpectedWithFix("the workgroup size", "write `kernel workgroup_size(64) {`")
	}
	return p.axes(at, "a workgroup size", WorkgroupSize)
}

// axes reads the counts in parentheses after a word.
func (p *parser) axes(at Pos, what, word string) (axes []Expr) {
	p.attach()
	p.expect("(")
	p.list(")", func() { axes = append(axes, p.expr()) })
	if len(axes) < 1 || len(axes) > 3 {
		p.report(at, what+" has one, two or three axes", "write `"+word+"(64)` or `"+word+"(8, 8)`")
	}
	return axes
}

func (p *parser) signature(decl *Func) {
	decl.Name = p.name()
	if p.is("[") {
		p.attach()
		p.next()
		p.list("]", func() { decl.TypeParams = append(decl.TypeParams, p.name()) })
	}
	if decl.Role == Callable || p.is("(") {
		decl.Params = p.params(decl.Role)
	}
}

func (p *parser) results(decl *Func) {
	if p.accept("(") {
		p.list(")", func() { decl.Results = append(decl.Results, p.typ()) })
	} else if !p.is("{") {
		decl.Results = []*Type{p.typ()}
	}
}

func (p *parser) withBody(decl *Func) *Func {
	p.function, p.parameters = decl, parametersOf(decl)
	decl.Assigned = p.parameters.assigned
	defer func() { p.function, p.parameters = nil, parameters{} }()
	decl.Body = p.block()
	return decl
}

// params reads a list in which names may share a type, as in (a, b u32).
func (p *parser) params(of Role) (params []Field) {
	typed := 0
	p.attach()
	p.expect("(")
	p.list(")", func() {
		isConst := of == NamedKernel && p.accept("const")
		params = append(params, Field{Name: p.name(), Const: isConst})
		if p.is(",") {
			return
		}
		for t := p.parameterType(); typed < len(params); typed++ {
			params[typed].Type = t
		}
	})
	if typed < len(params) {
		p.fail(params[typed].Name.Pos, "the parameter has no type", "write one after its name, as in `x u32`")
	}
	return params
}

func (p *parser) parameterType() *Type {
	at := p.token.Pos
	if !p.accept("func") {
		return p.typ()
	}
	if p.is("(") {
		p.fail(p.token.Pos, "a `func` parameter states no signature", "write just `func`; each call of it is checked")
	}
	return &Type{Pos: at, Func: true}
}

// afterCall reads the grid that makes a call a dispatch, if there is one.
func (p *parser) afterCall(at Pos, call *Call) Stmt {
	word := p.token
	if !p.accept("groups") && !p.accept("invocations") {
		return &Do{Pos: at, Call: call}
	}
	return &Dispatch{Pos: at, Call: call, Invocations: word.Text == "invocations", Counts: p.axes(word.Pos, "a grid", word.Text)}
}
