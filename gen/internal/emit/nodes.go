package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/tables"
)

func nodeRows(spec *tables.Spec) []*tables.Row { return spec.RowsOf(kind.Statement, kind.Expression) }

// nodes emits a struct for each statement and expression, behind sealed interfaces.
func nodes(in *Input) (File, error) {
	f := newFile(variantPkg, "Package variant holds the statements, expressions, operators and types of every spec version.")
	pos, since := jen.Qual(sourcePkg, "Pos"), jen.Qual(versionPkg, "Version")
	f.Comment("Node is a statement or an expression.")
	f.Type().Id("Node").Interface(
		jen.Comment("Variant gives the spec's name for the node."), jen.Id("Variant").Params().String(),
		jen.Comment("Since gives the first spec version with this variant; it is empty for Unknown."), jen.Id("Since").Params().Add(since),
		jen.Comment("Pos gives the node's place in its source file, if it has one."), jen.Id("Pos").Params().Add(pos),
	)
	f.Comment("Stmt is a statement. Later spec versions may add more.")
	f.Type().Id("Stmt").Interface(jen.Id("Node"), jen.Id("stmt").Params())
	f.Comment("Expr is an expression. Later spec versions may add more.")
	f.Type().Id("Expr").Interface(jen.Id("Node"), jen.Id("expr").Params())

	methods := func(name string, variant, firstVersion jen.Code, seals ...string) {
		receiver := jen.Id("n").Op("*").Id(name)
		f.Comment("Variant implements Node.")
		f.Func().Params(receiver).Id("Variant").Params().String().Values(jen.Return(variant))
		f.Comment("Since implements Node.")
		f.Func().Params(receiver).Id("Since").Params().Add(since).Values(jen.Return(firstVersion))
		f.Comment("Pos implements Node.")
		f.Func().Params(receiver).Id("Pos").Params().Add(pos).Values(jen.Return(jen.Id("n").Dot("At")))
		for _, seal := range seals {
			f.Line().Func().Params(jen.Op("*").Id(name)).Id(seal).Params().Block()
		}
	}
	for _, row := range nodeRows(in.Spec) {
		f.Add(comment(row.Name + " " + lowerFirst(row.Doc)))
		f.Type().Id(row.Name).StructFunc(func(g *jen.Group) {
			g.Id("At").Add(pos)
			for _, field := range row.Fields {
				g.Id(goName(field.Name)).Add(fieldType(field.Kind))
			}
			if row.Name == "Block" { // Asserts and prints are no rows, since no target has them.
				g.Comment("Debug, if set, makes the block an assert or a print, which only the reference acts on.")
				g.Id("Debug").Op("*").Qual(debuggingPkg, "Debug")
			}
		})
		methods(row.Name, jen.Lit(row.Name), jen.Lit(string(row.Since)), map[kind.Kind]string{kind.Statement: "stmt", kind.Expression: "expr"}[row.Kind])
	}
	f.Comment("Unknown is a statement or expression of a newer spec. It keeps its name and whole JSON.")
	f.Type().Id("Unknown").Struct(jen.Id("At").Add(pos), jen.Id("Name").String(), jen.Id("Raw").Qual("encoding/json", "RawMessage"))
	methods("Unknown", jen.Id("n").Dot("Name"), jen.Lit(""), "stmt", "expr")
	return render(f, "generated/variant/nodes.go")
}

func fieldType(of tables.FieldKind) jen.Code {
	return map[tables.FieldKind]jen.Code{
		tables.NameField: jen.String(), tables.ExprField: jen.Id("Expr"),
		tables.ExprsField: jen.Index().Id("Expr"), tables.StmtsField: jen.Index().Id("Stmt"),
		tables.TypeField: jen.Id("Type"), tables.BinaryField: jen.Id("BinaryOp"),
		tables.UnaryField: jen.Id("UnaryOp"), tables.TernaryField: jen.Id("TernaryOp"), tables.AtomicField: jen.Id("AtomicOp"),
		tables.U32Field: jen.Uint32(), tables.I32Field: jen.Int32(), tables.U64Field: jen.Uint64(), tables.I64Field: jen.Int64(),
		tables.F32Field: jen.Float32(), tables.BoolField: jen.Bool(),
	}[of]
}
