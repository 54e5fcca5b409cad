package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/isobyte/isobyte/internal/tables"
)

// walkers emits the functions that visit and copy nodes without naming their variants.
func walkers(in *Input) (File, error) {
	f := newFile(variantPkg, "")
	unreachable := jen.Default().Block(jen.Panic(jen.Qual("fmt", "Sprintf").Call(jen.Lit("variant: %T is no node"), jen.Id("n"))))
	f.Comment("Children visits the slots of a node's operands and bodies, in evaluation order.")
	f.Comment("An optional operand that is absent is not visited.")
	f.Func().Id("Children").Params(
		jen.Id("n").Id("Node"), jen.Id("operand").Func().Params(jen.Op("*").Id("Expr")), jen.Id("body").Func().Params(jen.Op("*").Index().Id("Stmt")),
	).Block(jen.Switch(jen.Id("n").Op(":=").Id("n").Assert(jen.Type())).BlockFunc(func(g *jen.Group) {
		for _, row := range nodeRows(in.Spec) {
			g.Case(jen.Op("*").Id(row.Name)).Block(mapped(row.Fields, visitField)...)
		}
		g.Case(jen.Op("*").Id("Unknown"))
		g.Add(unreachable)
	}))
	f.Comment("Copy gives a node that shares its operands and statements with n, but not the lists that hold them.")
	f.Func().Id("Copy").Params(jen.Id("n").Id("Node")).Id("Node").Block(jen.Switch(jen.Id("n").Op(":=").Id("n").Assert(jen.Type())).BlockFunc(func(g *jen.Group) {
		for _, row := range append(nodeRows(in.Spec), &tables.Row{Named: tables.Named{Name: "Unknown"}}) {
			g.Case(jen.Op("*").Id(row.Name)).Block(
				jen.Id("twin").Op(":=").Op("*").Id("n"), jen.Null().Add(mapped(row.Fields, cloneField)...), jen.Return(jen.Op("&").Id("twin")),
			)
		}
		g.Add(unreachable)
	}))
	f.Comment("BufferOf gives the name of the buffer that a node refers to, if it refers to one.")
	f.Func().Id("BufferOf").Params(jen.Id("n").Id("Node")).Params(jen.String(), jen.Bool()).Block(jen.Switch(jen.Id("n").Op(":=").Id("n").Assert(jen.Type())).BlockFunc(func(g *jen.Group) {
		for _, row := range nodeRows(in.Spec) {
			if slices.Contains(row.Fields, tables.Field{Name: "buffer", Kind: tables.NameField}) {
				g.Case(jen.Op("*").Id(row.Name)).Block(jen.Return(jen.Id("n").Dot("Buffer"), jen.True()))
			}
		}
		g.Default().Block(jen.Return(jen.Lit(""), jen.False()))
	}))
	return render(f, "generated/variant/walk.go")
}

func visitField(field tables.Field) *jen.Statement {
	slot := jen.Id("n").Dot(goName(field.Name))
	switch {
	case field.Kind == tables.ExprField && field.Optional:
		return jen.If(slot.Clone().Op("!=").Nil()).Block(jen.Id("operand").Call(jen.Op("&").Add(slot)))
	case field.Kind == tables.ExprField:
		return jen.Id("operand").Call(jen.Op("&").Add(slot))
	case field.Kind == tables.ExprsField:
		return jen.For(jen.Id("i").Op(":=").Range().Add(slot)).Block(jen.Id("operand").Call(jen.Op("&").Add(slot).Index(jen.Id("i"))))
	case field.Kind == tables.StmtsField:
		return jen.Id("body").Call(jen.Op("&").Add(slot))
	}
	return jen.Null()
}

func cloneField(field tables.Field) *jen.Statement {
	if field.Kind != tables.ExprsField && field.Kind != tables.StmtsField {
		return jen.Null()
	}
	return jen.Id("twin").Dot(goName(field.Name)).Op("=").Qual("slices", "Clone").Call(jen.Id("n").Dot(goName(field.Name))).Line()
}
