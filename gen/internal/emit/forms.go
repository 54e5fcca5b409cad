package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/tables"
)

// forms emits a constant and a description for each form, and the ways to look one up.
func forms(in *Input) (File, error) {
	f := newFile(formPkg, "Package form lists every form of the spec and of lowered.yaml: a row at one type or access mode.")
	f.Comment("ID identifies a form. The numbers change between releases; store names.")
	f.Type().Id("ID").Op("=").Qual(catalogPkg, "Form")
	f.Comment("None is no form; the others are named after theirs.")
	f.Const().DefsFunc(func(g *jen.Group) {
		g.Id("None").Id("ID").Op("=").Iota()
		for _, form := range in.Spec.Forms {
			g.Id(goName(form.Name))
		}
		g.Comment("Count is one more than the greatest ID.")
		g.Id("Count")
	})
	f.Comment("Describe gives a form's description, which must not be changed.")
	f.Func().Id("Describe").Params(jen.Id("id").Id("ID")).Op("*").Qual(catalogPkg, "Info").Values(jen.Return(jen.Op("&").Id("table").Index(jen.Id("id"))))
	f.Var().Id("table").Op("=").Index(jen.Id("Count")).Qual(catalogPkg, "Info").Custom(lines, mapped(in.Spec.Forms, describe)...)

	lookUp(f, "Binary", "an operator at its left operand's type", "BinaryOp", "Type", in.Spec.RowsOf(kind.Binary))
	lookUp(f, "Unary", "an operator at its operand's type", "UnaryOp", "Type", in.Spec.RowsOf(kind.Unary))
	lookUp(f, "Ternary", "an operator at its first operand's type", "TernaryOp", "Type", in.Spec.RowsOf(kind.Ternary))
	lookUp(f, "CastOf", "a cast from one type to another", "Type", "Type", in.Spec.RowsOf(kind.Cast))
	atomicLookUps(f, in.Spec)
	elementLookUp(f, in.Spec, tables.DecodeRow, "turns the bits of a loaded lane of this type into a value")
	elementLookUp(f, in.Spec, tables.EncodeRow, "turns a value into the bits of a stored lane of this type")
	f.Comment("Named gives the form with this name, or None. A library op's name is its id.")
	f.Func().Id("Named").Params(jen.Id("name").String()).Id("ID").Block(jen.Switch(jen.Id("name")).BlockFunc(func(g *jen.Group) {
		for _, form := range in.Spec.Forms {
			g.Case(jen.Lit(form.Name)).Block(jen.Return(formID(form)))
		}
		g.Default().Block(jen.Return(jen.Id("None")))
	}))
	return render(f, "generated/form/form.go")
}

func describe(form *tables.Form) *jen.Statement {
	return formID(form).Op(":").ValuesFunc(func(g *jen.Group) {
		g.Add(field("Name", jen.Lit(form.Name)))
		g.Add(field("Kind", jen.Qual(kindPkg, goName(string(form.Row.Kind)))))
		g.Add(field("Row", jen.Lit(form.Row.Name)))
		g.Add(field("Variant", jen.Lit(form.Variant)))
		g.Add(field("Since", jen.Lit(string(form.Since))))
		g.Add(field("Feature", jen.Lit(form.Feature)))
		g.Add(field("Source", position(form.Pos)))
		if form.Result != "" {
			g.Add(field("Operands", jen.Index().Qual(variantPkg, "Type").Values(mapped(form.Operands, typeID)...)))
			g.Add(field("Result", typeID(form.Result)))
		}
		if form.Memory != "" {
			g.Add(field("Memory", typeID(form.Memory)))
		}
		if form.Words != nil {
			g.Add(field("ByWords", jen.True()))
		}
		if form.Predicate() {
			g.Add(field("Predicate", jen.True()))
		}
		if form.Like != nil {
			g.Add(field("Like", formID(form.Like)))
		}
		if form.Twin != nil {
			g.Add(field("Twin", jen.Op("&").Index(jen.Lit(2)).Uint64().Values(mapped(form.Twin[:], hex)...)))
		}
	})
}

func lookUp(f *jen.File, name, what, rowType, variantType string, rows []*tables.Row) {
	f.Commentf("%s gives the form of %s, or None when no version has it.", name, what)
	f.Func().Id(name).Params(jen.Id("row").Qual(variantPkg, rowType), jen.Id("at").Qual(variantPkg, variantType)).Id("ID").Block(
		jen.Switch(jen.Id("row")).Block(mapped(rows, func(row *tables.Row) *jen.Statement {
			return jen.Case(jen.Lit(row.Name)).Block(jen.Switch(jen.Id("at")).Block(mapped(row.Forms, func(form *tables.Form) *jen.Statement {
				return jen.Case(typeID(form.Variant)).Block(jen.Return(formID(form)))
			})...))
		})...),
		jen.Return(jen.Id("None")),
	)
}

func atomicLookUps(f *jen.File, spec *tables.Spec) {
	row, at := jen.Id("row").Qual(variantPkg, "AtomicOp"), jen.Id("at").Qual(variantPkg, "Access")
	f.Comment("AtomicOf is AtomicOn for U32 elements.")
	f.Func().Id("AtomicOf").Params(row, at).Id("ID").Values(jen.Return(jen.Id("AtomicOn").Call(jen.Id("row"), jen.Id("at"), typeID(tables.U32))))
	f.Comment("AtomicOn gives the form of an atomic on a buffer of an access mode and an element type, or None when no version has it.")
	f.Func().Id("AtomicOn").Params(row, at, jen.Id("of").Qual(variantPkg, "Type")).Id("ID").Block(
		jen.Switch(jen.Id("row")).Block(mapped(spec.RowsOf(kind.Atomic), func(row *tables.Row) *jen.Statement {
			return jen.Case(jen.Lit(row.Name)).Block(jen.Switch().Block(mapped(row.Forms, func(form *tables.Form) *jen.Statement {
				return jen.Case(jen.Id("at").Op("==").Add(typeID(form.Memory)).Op("&&").Id("of").Op("==").Add(typeID(form.Result))).Block(jen.Return(formID(form)))
			})...))
		})...),
		jen.Return(jen.Id("None")),
	)
}

func elementLookUp(f *jen.File, spec *tables.Spec, row, what string) {
	f.Commentf("%sOf gives the form that %s, or None when they are the same.", row, what)
	f.Func().Id(row + "Of").Params(jen.Id("of").Qual(variantPkg, "Type")).Id("ID").Block(jen.Switch(jen.Id("of")).BlockFunc(func(g *jen.Group) {
		for _, t := range spec.Types {
			if form := spec.Form(row + "." + t.Lane.Name); form != nil {
				g.Case(typeID(t.Name)).Block(jen.Return(formID(form)))
			}
		}
		g.Default().Block(jen.Return(jen.Id("None")))
	}))
}
