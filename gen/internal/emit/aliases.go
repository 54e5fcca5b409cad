package emit

import (
	"go/token"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/isobyte/isobyte/internal/tables"
)

// aliases gives package ir the variants' names, so that its users need one import.
func aliases(in *Input) (File, error) {
	f := newFile(module+"/ir", "")
	alias := func(name, doc string) {
		f.Add(comment(name + " " + doc))
		f.Type().Id(name).Op("=").Qual(variantPkg, name)
	}
	alias("Node", "is a statement or an expression.")
	alias("Stmt", "is a statement.")
	alias("Expr", "is an expression.")
	alias("Literal", "is a constant of any scalar type.")
	alias("Unknown", "is a statement or expression of a newer spec.")
	for _, row := range nodeRows(in.Spec) {
		alias(row.Name, lowerFirst(row.Doc))
		f.Add(constructor(row))
	}
	for _, e := range enumsOf(in.Spec) {
		alias(e.name, "is "+e.doc+".")
		f.Commentf("The known values of %s.", e.name)
		f.Const().Defs(mapped(e.members, func(m tables.Named) *jen.Statement {
			return jen.Id(e.prefix+m.Name).Op("=").Qual(variantPkg, e.prefix+m.Name)
		})...)
	}
	return render(f, "ir/variants.gen.go")
}

// constructor takes the fields that a variant must have, and a last list item by item.
func constructor(row *tables.Row) *jen.Statement {
	required := slices.DeleteFunc(slices.Clone(row.Fields), func(f tables.Field) bool { return f.Optional })
	var params, values []jen.Code
	for i, f := range required {
		name, of := lowerFirst(goName(f.Name)), fieldType(f.Kind)
		if token.IsKeyword(name) {
			name += "Name"
		}
		if item, isList := map[tables.FieldKind]string{tables.ExprsField: "Expr", tables.StmtsField: "Stmt"}[f.Kind]; isList && i == len(required)-1 {
			of = jen.Op("...").Id(item)
		}
		params, values = append(params, jen.Id(name).Add(of)), append(values, field(goName(f.Name), jen.Id(name)))
	}
	return jen.Commentf("New%s builds a [%[1]s] from its required fields.", row.Name).Line().
		Func().Id("New" + row.Name).Params(params...).Op("*").Id(row.Name).Block(jen.Return(jen.Op("&").Id(row.Name).Values(values...)))
}
