package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/base/number"
	"github.com/isobyte/isobyte/internal/tables"
)

// typeEnum gives each type what its row says, and what follows from that.
func typeEnum(spec *tables.Spec) enum {
	type row = *tables.Type
	all, format := spec.Types, jen.Qual(numberPkg, "Format")
	other := func(name, doc string, value func(row) string) property {
		return text(name, doc, jen.Id("Type"), all, value)
	}
	formats := mapped(all, func(t row) *jen.Statement {
		return format.Clone().Values(field("Kind", jen.Qual(numberPkg, goName(string(t.Kind)))), field("Bits", jen.Lit(int(t.Bits))))
	})
	types := enum{name: "Type", plural: "Types", doc: "the type of a value or of a buffer's elements", properties: []property{
		{"Format", "gives the kind and the width of each lane", format, formats, format.Clone().Values()},
		count("Lanes", "gives the number of lanes, which is 1 for a type that is no vector", all, func(t row) uint32 { return t.Lanes }),
		count("Bytes", "gives the size of an element", all, row.Bytes),
		count("Words", "gives the size of a value in 32-bit words", all, row.Words),
		flag("Opaque", "reports whether the type is for buffers whose elements cannot be touched", all, func(t row) bool { return t.Kind == number.Opaque }),
		flag("Narrow", "reports whether the type is for elements of less than a word", all, row.Narrow),
		flag("HasValues", "reports whether an expression can have the type", all, row.HasValues),
		flag("InTables", "reports whether a Constant buffer can hold the type", all, func(t row) bool { return t.Lanes == 1 && (t.IsInteger() || t.Kind == number.Float) }),
		other("Value", "gives the type that a load gives and a store takes, which differs only for a narrow type", func(t row) string { return t.Value.Name }),
		other("Lane", "gives the type of a vector's lanes, and any other type itself", func(t row) string { return t.Lane.Name }),
		other("Part", "gives the type of a Lane expression: a vector's lane, or a word of a 64-bit number. Other types have none", partOf),
		other("Register", "gives the type in which the lowered form holds each lane: U32, Bool or U64", func(t row) string { return t.Register }),
	}}
	for _, t := range all {
		types.members = append(types.members, t.Named)
	}
	return types
}

func partOf(t *tables.Type) string {
	switch {
	case t.Lanes > 1:
		return t.Lane.Name
	case t.Words() > 1:
		return tables.U32
	}
	return ""
}

func vectorOf(spec *tables.Spec) *jen.Statement {
	return jen.Comment("VectorOf gives the vector with this many lanes of a type, or nothing.").Line().
		Func().Id("VectorOf").Params(jen.Id("lane").Id("Type"), jen.Id("lanes").Int()).Id("Type").Block(jen.Switch().BlockFunc(func(g *jen.Group) {
		for _, t := range spec.Types {
			if t.Lanes > 1 {
				g.Case(jen.Id("lane").Op("==").Id(t.Lane.Name).Op("&&").Id("lanes").Op("==").Lit(int(t.Lanes))).Block(jen.Return(jen.Id(t.Name)))
			}
		}
		g.Default().Block(jen.Return(jen.Lit("")))
	}))
}

// literals lets hand-written code treat the constants of all scalar types alike.
func literals(in *Input) (File, error) {
	f := newFile(variantPkg, "")
	f.Comment("Literal is a constant of any scalar type.")
	f.Type().Id("Literal").Interface(
		jen.Id("Expr"),
		jen.Comment("Type gives the constant's type."), jen.Id("Type").Params().Id("Type"),
		jen.Comment("Bits gives the constant as it lies in memory, extended with zeros."), jen.Id("Bits").Params().Uint64(),
	)
	var constructors []jen.Code
	for _, row := range in.Spec.RowsOf(kind.Expression) {
		t := row.LiteralOf
		if t == nil {
			continue
		}
		bits, value := literalBits(t)
		receiver := jen.Id("n").Op("*").Id(row.Name)
		f.Comment("Type implements Literal.")
		f.Func().Params(receiver).Id("Type").Params().Id("Type").Values(jen.Return(jen.Id(t.Name)))
		f.Comment("Bits implements Literal.")
		f.Func().Params(receiver).Id("Bits").Params().Uint64().Values(jen.Return(bits))
		constructors = append(constructors, jen.Case(jen.Id(t.Name)).Block(jen.Return(jen.Op("&").Id(row.Name).Values(field("At", jen.Id("at")), field("Value", value)))))
	}
	f.Comment("NewLiteral gives the constant of a scalar type with these bits, and nil for any other type.")
	f.Func().Id("NewLiteral").Params(jen.Id("of").Id("Type"), jen.Id("bits").Uint64(), jen.Id("at").Qual(sourcePkg, "Pos")).Id("Literal").Block(
		jen.Switch(jen.Id("of")).Block(constructors...), jen.Return(jen.Nil()),
	)
	return render(f, "generated/variant/literals.go")
}

// literalBits converts n.Value to its bits, and bits to a Value.
func literalBits(t *tables.Type) (bits, value *jen.Statement) {
	field, given := jen.Id("n").Dot("Value"), jen.Id("bits")
	switch t.Kind {
	case number.Truth:
		return jen.Uint64().Call(jen.Qual(wordPkg, "Bit").Call(field)), given.Op("!=").Lit(0)
	case number.Float:
		return jen.Uint64().Call(jen.Qual(numberPkg, "FloatBits").Call(field)), jen.Qual("math", "Float32frombits").Call(jen.Uint32().Call(given))
	}
	unsigned := number.Format{Kind: number.Unsigned, Bits: t.Bits}
	return jen.Uint64().Call(jen.Id(unsigned.GoType()).Call(field)), jen.Id(t.GoType()).Call(given)
}
