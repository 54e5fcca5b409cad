package emit

import (
	"maps"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/isobyte/isobyte/internal/tables"
)

// features emits a constant and a row for each device feature.
func features(in *Input) (File, error) {
	f := newFile(featurePkg, "")
	f.Comment("The features.")
	f.Const().DefsFunc(func(g *jen.Group) {
		for i, row := range in.Spec.Features {
			g.Add(comment(goName(row.Name) + ": " + row.Doc))
			g.Id(goName(row.Name)).Id("Set").Op("=").Lit(1).Op("<<").Lit(i)
		}
	})
	f.Var().Id("rows").Op("=").Index().Id("Info").Custom(lines, mapped(in.Spec.Features, featureRow)...)
	return render(f, "feature/features.gen.go")
}

func featureRow(row *tables.Feature) *jen.Statement {
	asks := mapped(slices.Sorted(maps.Keys(row.Ask)), func(runner string) *jen.Statement {
		return jen.Lit(runner).Op(":").Add(stringList(jen.Null(), row.Ask[runner]))
	})
	return jen.Custom(lines,
		field("Set", jen.Id(goName(row.Name))), field("Name", jen.Lit(row.Name)), field("Doc", jen.Lit(row.Doc)),
		field("Ask", jen.Map(jen.String()).Index().String().Values(asks...)), field("Probe", jen.Lit(row.Probe)),
	)
}

func featureSet(names []string) *jen.Statement {
	if len(names) == 0 {
		return jen.Lit(0)
	}
	return jen.Custom(jen.Options{Separator: "|"}, mapped(names, func(name string) *jen.Statement { return jen.Qual(featurePkg, goName(name)) })...)
}

// tierLiterals gives the rows that each tier puts in the place of the portable ones.
func tierLiterals(t *tables.Target) *jen.Statement {
	return jen.Index().Qual(lowerPkg, "Tier").Custom(lines, mapped(t.Tiers, func(tier *tables.Tier) *jen.Statement {
		rows := mapped(tier.Own, func(f *tables.TargetForm) *jen.Statement { return formID(f.Form).Op(":").Add(rowLiteral(f)) })
		return jen.Values(
			field("Features", featureSet(tier.Features)),
			field("Rows", jen.Map(jen.Qual(formPkg, "ID")).Qual(lowerPkg, "Row").Custom(lines, rows...)),
		)
	})...)
}

func allFeatures(t *tables.Target) *jen.Statement {
	var names []string
	for _, tier := range t.Tiers {
		names = append(names, tier.Features...)
	}
	slices.Sort(names)
	return featureSet(slices.Compact(names))
}

// textsOf gives the texts of one form: the portable one, if any, and those of the tiers.
func textsOf(t *tables.Target, form *tables.Form) []*tables.TargetForm {
	return slices.DeleteFunc(t.Texts(), func(f *tables.TargetForm) bool { return f.Form != form })
}

// chooseText spells a form by the text whose features the kernel was lowered with.
func chooseText(texts []*tables.TargetForm, spell func(*tables.TargetForm) []jen.Code) []jen.Code {
	if len(texts) == 1 {
		return spell(texts[0])
	}
	return []jen.Code{jen.Switch(call("FeaturesOf", formID(texts[0].Form))).BlockFunc(func(g *jen.Group) {
		for _, text := range texts {
			g.Case(featureSet(text.Features)).Block(spell(text)...)
		}
		g.Default().Block(call("Reject"))
	})}
}
