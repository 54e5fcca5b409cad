package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/isobyte/isobyte/internal/tables"
	"github.com/isobyte/isobyte/internal/tables/bv"
)

// expansions compiles each expansion to Go that builds its instructions.
func expansions(in *Input) (File, error) {
	f := newFile(module+"/internal/generated/expansions", "Package expansions builds operators, casts and library ops from the rows that a target has.")
	instrs := jen.Index().Op("*").Qual(lirPkg, "Instr")
	var entries []jen.Code
	for _, form := range in.Spec.Forms {
		results := form.Words
		if form.Expansion != nil {
			results = []*bv.Func{form.Expansion}
		}
		if results != nil {
			entries = append(entries, formID(form).Op(":").Func().Params(jen.Id("b").Op("*").Qual(lirPkg, "Builder"), jen.Id("args").Add(instrs)).Add(instrs).Block(
				expansionBody(results, instrs)...))
		}
	}
	f.Comment("Of gives a form's expansion, or nil.")
	f.Func().Id("Of").Params(jen.Id("id").Qual(formPkg, "ID")).Qual(lirPkg, "Expansion").Values(jen.Return(jen.Id("table").Index(jen.Id("id"))))
	f.Var().Id("table").Op("=").Index(jen.Qual(formPkg, "Count")).Qual(lirPkg, "Expansion").Custom(lines, entries...)
	return render(f, "internal/generated/expansions/expansions.go")
}

func expansionBody(results []*bv.Func, instrs *jen.Statement) []jen.Code {
	e := expander{names: map[string]func() *jen.Statement{}}
	for i, param := range results[0].Params {
		e.names[param.Name] = func() *jen.Statement { return jen.Id("args").Index(jen.Lit(i)) }
	}
	body := e.statements(results[0].Body)
	return append(body, jen.Return(instrs.Clone().Values(mapped(results, func(f *bv.Func) *jen.Statement { return e.expr(f.Result) })...)))
}

// expander knows how each name in scope is read.
type expander struct {
	names map[string]func() *jen.Statement
}

func builder(method string, args ...jen.Code) *jen.Statement {
	return jen.Id("b").Dot(method).Call(args...)
}

func (e expander) statements(body []*bv.Stmt) []jen.Code {
	return mapped(body, func(s *bv.Stmt) *jen.Statement {
		if s.Kind == bv.Repeat {
			return builder("Loop", builder("Word", jen.Lit(0)), builder("Word", jen.Lit(int(s.Count))),
				jen.Func().Params(jen.Op("*").Qual(lirPkg, "Instr")).Block(e.statements(s.Body)...))
		}
		value := e.expr(s.Value)
		switch {
		case s.Kind == bv.Assign:
			return builder("Set", local(s.Name), value)
		case s.Mutable:
			e.names[s.Name] = func() *jen.Statement { return builder("Get", local(s.Name)) }
			return local(s.Name).Op(":=").Add(builder("Declare", jen.Lit(s.Name), value))
		}
		e.names[s.Name] = func() *jen.Statement { return local(s.Name) }
		return local(s.Name).Op(":=").Add(value)
	})
}

func (e expander) expr(x *bv.Expr) *jen.Statement {
	args := mapped(x.Args, e.expr)
	withForm := func(name string) []jen.Code { return append([]jen.Code{jen.Qual(formPkg, goName(name))}, args...) }
	switch x.Op {
	case bv.Const:
		return builder("Const", jen.Qual(lirPkg, map[bv.Sort]string{bv.Word: "Word", bv.Wide: "Wide"}[x.Sort]), hex(x.Value))
	case bv.Name:
		return e.names[x.Name]()
	case bv.Call:
		return builder("Call", withForm(x.Name)...)
	}
	if method, structural := map[bv.Op]string{bv.Ite: "Select", bv.Bit: "Bit", bv.Lo: "Low", bv.Hi: "High", bv.Join: "Join"}[x.Op]; structural {
		return builder(method, args...)
	}
	return builder("Apply", withForm(tables.Primitive(x))...)
}
