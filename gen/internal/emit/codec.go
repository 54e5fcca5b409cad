package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/tables"
)

// codec emits the JSON form of each statement and expression. Package irjson's decoder and encoder
// have a method named after each kind of field.
func codec(in *Input) (File, error) {
	f := newFile(module+"/ir/irjson", "")
	rows := nodeRows(in.Spec)
	f.Comment("shapeOf gives the zero shape for an unknown tag.")
	f.Func().Id("shapeOf").Params(jen.Id("tag").String()).Id("shape").Block(jen.Switch(jen.Id("tag")).BlockFunc(func(g *jen.Group) {
		for _, row := range rows {
			g.Case(jen.Lit(row.Name)).Block(jen.Return(jen.Id("shape").Values(
				field("role", jen.Id(map[kind.Kind]string{kind.Statement: "aStatement", kind.Expression: "anExpression"}[row.Kind])),
				field("bare", jen.Lit(len(row.Fields) == 0)), field("decode", jen.Id("decode"+row.Name)),
			)))
		}
		g.Default().Block(jen.Return(jen.Id("shape").Values()))
	}))
	for _, row := range rows {
		f.Line().Func().Id("decode"+row.Name).Params(jen.Id("d").Op("*").Id("decoder"), jen.Id("at").Qual(sourcePkg, "Pos")).Qual(variantPkg, "Node").Block(
			jen.Id("n").Op(":=").Op("&").Qual(variantPkg, row.Name).Values(field("At", jen.Id("at"))), decodeFields(row), jen.Return(jen.Id("n")),
		)
	}
	f.Line().Func().Params(jen.Id("e").Op("*").Id("encoder")).Id("variant").Params(jen.Id("n").Qual(variantPkg, "Node")).Block(
		jen.Switch(jen.Id("n").Op(":=").Id("n").Assert(jen.Type())).BlockFunc(func(g *jen.Group) {
			for _, row := range rows {
				g.Case(jen.Op("*").Qual(variantPkg, row.Name)).Block(encodeFields(row)...)
			}
			g.Case(jen.Op("*").Qual(variantPkg, "Unknown")).Block(jen.Id("e").Dot("unknown").Call(jen.Id("n")))
			g.Default().Block(jen.Id("e").Dot("reject").Call(jen.Id("n")))
		}))
	return render(f, "ir/irjson/variants.gen.go")
}

func isEnumField(f tables.Field) bool {
	return slices.Contains([]tables.FieldKind{tables.TypeField, tables.BinaryField, tables.UnaryField, tables.TernaryField, tables.AtomicField}, f.Kind)
}

func decodeFields(row *tables.Row) *jen.Statement {
	read := func(f tables.Field) *jen.Statement {
		slot := jen.Id("n").Dot(goName(f.Name))
		if isEnumField(f) {
			return jen.Id("decodeMember").Call(jen.Id("d"), jen.Op("&").Add(slot))
		}
		return slot.Op("=").Id("d").Dot(string(f.Kind)).Call()
	}
	switch {
	case len(row.Fields) == 0:
		return jen.Null()
	case row.Payload:
		return read(row.Fields[0])
	}
	keys := mapped(row.Fields, func(f tables.Field) *jen.Statement {
		if f.Optional {
			return jen.Lit(f.Name + "?")
		}
		return jen.Lit(f.Name)
	})
	return jen.For(jen.Id("key").Op(":=").Range().Id("d").Dot("fields").Call(append([]jen.Code{jen.Lit(row.Name)}, keys...)...)).Block(
		jen.Switch(jen.Id("key")).Block(mapped(row.Fields, func(f tables.Field) *jen.Statement { return jen.Case(jen.Lit(f.Name)).Block(read(f)) })...),
	)
}

func encodeFields(row *tables.Row) []jen.Code {
	call := func(method string, args ...jen.Code) *jen.Statement { return jen.Id("e").Dot(method).Call(args...) }
	text := func(text string) *jen.Statement { return call("text", jen.Id("`"+text+"`")) }
	write := func(f tables.Field) *jen.Statement {
		if isEnumField(f) {
			return jen.Id("encodeMember").Call(jen.Id("e"), jen.Id("n").Dot(goName(f.Name)))
		}
		return call(string(f.Kind), jen.Id("n").Dot(goName(f.Name)))
	}
	switch {
	case len(row.Fields) == 0:
		return []jen.Code{text(`"` + row.Name + `"`)}
	case row.Payload:
		return []jen.Code{text(`{"` + row.Name + `": `), write(row.Fields[0]), text("}")}
	}
	body := []jen.Code{text(`{"` + row.Name + `": {`)}
	for _, f := range row.Fields {
		entry, slot := []jen.Code{call("key", jen.Lit(f.Name)), write(f)}, jen.Id("n").Dot(goName(f.Name))
		switch {
		case f.Optional && f.Kind == tables.ExprField:
			body = append(body, jen.If(slot.Op("!=").Nil()).Block(entry...))
		case f.Optional && (f.Kind == tables.StmtsField || f.Kind == tables.ExprsField):
			body = append(body, jen.If(jen.Len(slot).Op(">").Lit(0)).Block(entry...))
		default:
			body = append(body, entry...)
		}
	}
	return append(body, text("}}"))
}
