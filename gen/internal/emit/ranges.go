package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/isobyte/isobyte/internal/tables"
	"github.com/isobyte/isobyte/internal/tables/bv"
)

// RangeEmitters make the Go of the rows' `range` and `outcomes`.
var RangeEmitters = []Emitter{ranges, bounds}

// ranges compiles the rules to Go that runs while lowering. It stands beside the meanings, which rules call.
func ranges(in *Input) (File, error) {
	f := newFile(module+"/internal/generated/operators", "")
	interval := jen.Qual(catalogPkg, "Interval")
	var rules, outcomes, widenings []jen.Code
	for _, form := range in.Spec.Forms {
		r := form.Ranges
		if r == nil {
			continue
		}
		if r.Rules != nil {
			rules = append(rules, jen.Case(formID(form)).Block(rangeRules(r.Rules)...))
		}
		if r.Outcomes != nil {
			outcomes = append(outcomes, jen.Case(formID(form)).Block(jen.Return(jen.Id(outcomesName(form)))))
			f.Var().Id(outcomesName(form)).Op("=").Index().Qual(catalogPkg, "Outcome").Custom(lines, mapped(r.Outcomes, outcome)...)
		}
		if r.Widens != nil {
			widenings = append(widenings, jen.Case(formID(form)).Block(jen.Return(formID(r.Widens))))
		}
	}
	id := jen.Id("id").Qual(formPkg, "ID")
	f.Comment("Range bounds a form's result by its operands' intervals. Where no rule holds it gives all.")
	f.Func().Id("Range").Params(id, jen.Id("args").Index().Add(interval), jen.Id("all").Add(interval)).Add(interval).Block(
		jen.Switch(jen.Id("id")).Block(rules...), jen.Return(jen.Id("all")))
	f.Comment("Outcomes gives what a form's result says of its operands. It must not be changed.")
	f.Func().Id("Outcomes").Params(id).Index().Qual(catalogPkg, "Outcome").Block(
		jen.Switch(jen.Id("id")).Block(outcomes...), jen.Return(jen.Nil()))
	f.Comment("Widened gives the 64-bit form that computes the same number wherever a range rule holds, or None.")
	f.Func().Id("Widened").Params(id).Qual(formPkg, "ID").Block(
		jen.Switch(jen.Id("id")).Block(widenings...), jen.Return(jen.Qual(formPkg, "None")))
	return render(f, "internal/generated/operators/ranges.go")
}

func outcomesName(form *tables.Form) string { return "outcomesOf" + goName(form.Name) }

// inputEnd reads an input from the Min and Max of its operand.
func inputEnd(input tables.RangeInput) *jen.Statement {
	if input.Part == tables.Greatest || input.Part == tables.ConstantGreatest {
		return operandEnd(input, "Max")
	}
	return operandEnd(input, "Min")
}

func operandEnd(input tables.RangeInput, end string) *jen.Statement {
	return jen.Id("args").Index(jen.Lit(input.Operand)).Dot(end)
}

// whereApplicable puts a rule's code under the tests that its inputs need.
func whereApplicable(rule *tables.RangeRule, isConstant func(tables.RangeInput) jen.Code, body []jen.Code) *jen.Statement {
	var tests []jen.Code
	for _, input := range rule.Inputs {
		if input.Part == tables.Fixed {
			tests = append(tests, operandEnd(input, "Min").Op("==").Add(operandEnd(input, "Max")))
		}
		if input.Part == tables.ConstantGreatest && isConstant != nil {
			tests = append(tests, isConstant(input))
		}
	}
	if tests == nil {
		return jen.Custom(jen.Options{Separator: ";"}, body...)
	}
	return jen.If(jen.Custom(jen.Options{Separator: "&&"}, tests...)).Block(body...)
}

// rangeRules ends at the first rule that always applies: while lowering, each bound is a constant.
func rangeRules(rules []*tables.RangeRule) (code []jen.Code) {
	for _, rule := range rules {
		code = append(code, rangeRule(rule))
		if !rule.Reads(tables.Fixed) {
			break
		}
	}
	return code
}

func rangeRule(rule *tables.RangeRule) *jen.Statement {
	var body []jen.Code
	declared := map[string]bool{}
	for _, input := range rule.Inputs {
		// The inputs bMax and BMax are one value here, under one Go name.
		if name := goName(input.Name); !declared[name] {
			declared[name] = true
			body = append(body, local(input.Name).Op(":=").Add(goSort(input.Sort)).Call(inputEnd(input)))
		}
	}
	if rule.When != nil {
		body = append(body, jen.If(jen.Op("!").Add(goExpr(rule.When.Result))).Block(jen.Return(jen.Id("all"))))
	}
	end := func(name string, f *bv.Func) jen.Code { return field(name, jen.Uint64().Call(goExpr(f.Result))) }
	body = append(body, jen.Return(jen.Qual(catalogPkg, "Interval").Values(end("Min", rule.Min), end("Max", rule.Max))))
	return whereApplicable(rule, nil, body)
}

func outcome(o *tables.Outcome) *jen.Statement {
	return jen.ValuesFunc(func(g *jen.Group) {
		g.Add(field("Is", jen.Lit(o.Is)))
		if o.When != nil {
			g.Add(field("When", jen.Op("&").Qual(catalogPkg, "OperandValue").Values(field("Operand", jen.Lit(o.When.Operand)), field("Value", hex(o.When.Value)))))
		}
		g.Add(field("Facts", jen.Index().Qual(catalogPkg, "Fact").Values(mapped(o.Facts, func(fact tables.Fact) *jen.Statement {
			return jen.Values(field("Relation", jen.Qual(catalogPkg, string(fact.Relation))), field("Left", jen.Lit(fact.Left)), field("Right", jen.Lit(fact.Right)))
		})...)))
	})
}
