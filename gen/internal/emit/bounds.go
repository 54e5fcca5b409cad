package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/isobyte/isobyte/internal/tables"
	"github.com/isobyte/isobyte/internal/tables/bv"
)

// bounds compiles the range rules to Go that builds their instructions, for checks at run time.
func bounds(in *Input) (File, error) {
	f := newFile(module+"/internal/generated/bounds", "Package bounds builds the code that computes the range rules at run time.")
	instr := jen.Op("*").Qual(lirPkg, "Instr")
	var cases []jen.Code
	for _, form := range in.Spec.Forms {
		if form.Ranges == nil {
			continue
		}
		var rules []jen.Code
		for _, rule := range form.Ranges.Rules {
			if buildable(in.Spec, rule) {
				rules = append(rules, boundRule(rule))
			}
		}
		if rules != nil {
			cases = append(cases, jen.Case(formID(form)).Block(rules...))
		}
	}
	f.Comment("Builder appends instructions.")
	f.Type().Id("Builder").Interface(
		jen.Id("Word").Params(jen.Id("value").Uint32()).Add(instr),
		jen.Id("Apply").Params(jen.Id("id").Qual(formPkg, "ID"), jen.Id("args").Op("...").Add(instr)).Add(instr),
		jen.Id("Select").Params(jen.List(jen.Id("cond"), jen.Id("x"), jen.Id("y")).Add(instr)).Add(instr),
	)
	f.Comment("Ends are the least and the greatest value of a Word.")
	f.Type().Id("Ends").Struct(jen.List(jen.Id("Min"), jen.Id("Max")).Add(instr))
	f.Comment("Of bounds a form's result, provided that when is nil or true. With no rule, its ends are nil.")
	f.Func().Id("Of").Params(jen.Id("b").Id("Builder"), jen.Id("id").Qual(formPkg, "ID"), jen.Id("args").Index().Id("Ends")).
		Params(jen.Id("result").Id("Ends"), jen.Id("when").Add(instr)).Block(
		jen.Switch(jen.Id("id")).Block(cases...), jen.Return(jen.Id("Ends").Values(), jen.Nil()))
	return render(f, "internal/generated/bounds/bounds.go")
}

// buildable reports whether rows on 32-bit values can compute a rule.
func buildable(spec *tables.Spec, rule *tables.RangeRule) bool {
	all := true
	for _, f := range rule.Funcs() {
		f.Walk(func(e *bv.Expr) {
			call := e.Op == bv.Call && !spec.Form(e.Name).Predicate()
			step := call || e.Op == bv.Const || e.Op == bv.Name || e.Op == bv.Ite || tables.Primitive(e) != ""
			all = all && step && (e.Sort == bv.Word || e.Sort == bv.Bool)
		})
	}
	return all
}

func boundRule(rule *tables.RangeRule) *jen.Statement {
	var build func(e *bv.Expr) *jen.Statement
	build = func(e *bv.Expr) *jen.Statement {
		args, row := mapped(e.Args, build), e.Name
		switch e.Op {
		case bv.Const:
			return builder("Word", hex(e.Value))
		case bv.Name:
			for _, input := range rule.Inputs {
				if input.Name == e.Name {
					return inputEnd(input)
				}
			}
		case bv.Ite:
			return builder("Select", args...)
		case bv.Call:
		default:
			row = tables.Primitive(e)
		}
		return builder("Apply", append([]jen.Code{jen.Qual(formPkg, goName(row))}, args...)...)
	}
	when := jen.Nil()
	if rule.When != nil {
		when = build(rule.When.Result)
	}
	ends := jen.Id("Ends").Custom(lines, field("Min", build(rule.Min.Result)), field("Max", build(rule.Max.Result)))
	isConstant := func(input tables.RangeInput) jen.Code {
		return inputEnd(input).Dot("Op").Op("==").Qual(lirPkg, "Const")
	}
	return whereApplicable(rule, isConstant, []jen.Code{jen.Return(ends, when)})
}
