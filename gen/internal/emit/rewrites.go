package emit

import (
	"fmt"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/isobyte/isobyte/internal/tables"
	"github.com/isobyte/isobyte/internal/tables/bv"
)

// rewrites compiles the pattern rows into tests on an instruction and its operands.
func rewrites(in *Input) (File, error) {
	f := newFile(module+"/internal/generated/rewrites", "Package rewrites applies the optimizer's pattern rows.")
	var roots []string
	rules := map[string][]jen.Code{}
	for _, rule := range in.Spec.Rewrites {
		root := rule.Match.Result.Name
		if !slices.Contains(roots, root) {
			roots = append(roots, root)
		}
		rules[root] = append(rules[root], comment(fmt.Sprintf("%s: %s", rule.Pos, rule.Text)), rewriteRule(rule))
	}
	id := func(name string) *jen.Statement { return jen.Qual(formPkg, goName(name)) }
	instr := jen.Op("*").Qual(lirPkg, "Instr")
	f.Comment("Has reports whether any pattern starts with this form.")
	f.Func().Id("Has").Params(jen.Id("id").Qual(formPkg, "ID")).Bool().Values(jen.Return(jen.Id("roots").Index(jen.Id("id"))))
	f.Var().Id("roots").Op("=").Index(jen.Qual(formPkg, "Count")).Bool().Custom(lines, mapped(roots, func(root string) *jen.Statement { return id(root).Op(":").True() })...)
	f.Comment("Apply builds what the first matching pattern puts in an instruction's place, or gives nil.")
	f.Func().Id("Apply").Params(jen.Id("b").Op("*").Qual(lirPkg, "Builder"), jen.Id("in").Add(instr)).Add(instr).Block(
		jen.Switch(jen.Id("in").Dot("Form")).Block(mapped(roots, func(root string) *jen.Statement { return jen.Case(id(root)).Block(rules[root]...) })...),
		jen.Return(jen.Nil()),
	)
	return render(f, "internal/generated/rewrites/rewrites.go")
}

func rewriteRule(rule *tables.Rewrite) *jen.Statement {
	e := expander{names: map[string]func() *jen.Statement{}}
	var tests []jen.Code
	var match func(pattern *bv.Expr, at func() *jen.Statement)
	operands := func(pattern *bv.Expr, at func() *jen.Statement) {
		for i, arg := range pattern.Args {
			match(arg, func() *jen.Statement { return at().Dot("Args").Index(jen.Lit(i)) })
		}
	}
	match = func(pattern *bv.Expr, at func() *jen.Statement) {
		switch {
		case pattern.Op == bv.Const:
			tests = append(tests, at().Dot("IsConst").Call(hex(pattern.Value)))
		case pattern.Op == bv.Bit:
			tests = append(tests, at().Dot("Form").Op("==").Qual(formPkg, "CastBoolU32"))
		case pattern.Op == bv.Call:
			tests = append(tests, at().Dot("Form").Op("==").Qual(formPkg, goName(pattern.Name)))
		case e.names[pattern.Name] != nil:
			tests = append(tests, at().Op("==").Add(e.names[pattern.Name]()))
		default:
			if e.names[pattern.Name] = at; tables.MatchesConstant(pattern.Name) {
				tests = append(tests, at().Dot("Op").Op("==").Qual(lirPkg, "Const"))
			}
		}
		operands(pattern, at)
	}
	operands(rule.Match.Result, func() *jen.Statement { return jen.Id("in") })
	// A form that the target expands could expand into the pattern again.
	rule.To.Walk(func(x *bv.Expr) {
		if x.Op == bv.Call {
			tests = append(tests, builder("Native", jen.Qual(formPkg, goName(x.Name))))
		}
	})
	body := jen.Return(e.expr(rule.To.Result))
	if rule.When != nil {
		var constants []jen.Code
		seen := map[string]bool{}
		rule.When.Walk(func(x *bv.Expr) {
			if x.Op == bv.Name && !seen[x.Name] {
				seen[x.Name], constants = true, append(constants, local(x.Name).Op(":=").Uint32().Call(e.names[x.Name]().Dot("N")).Line())
			}
		})
		body = jen.Add(constants...).If(goExpr(rule.When.Result)).Block(body)
	}
	return jen.If(jen.Custom(jen.Options{Separator: "&&"}, tests...)).Block(body)
}
