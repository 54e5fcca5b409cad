package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/tables"
)

// enum is a set of names that later versions may grow.
type enum struct {
	name, plural, doc string
	// prefix keeps the constants apart from those of other enums.
	prefix     string
	members    []tables.Named
	properties []property
}

// property is a method with one value for each member, and the zero value for unknown ones.
type property struct {
	name, doc string
	result    jen.Code
	values    []jen.Code
	zero      jen.Code
}

func flag[T any](name, doc string, list []T, value func(T) bool) property {
	return property{name, doc, jen.Bool(), mapped(list, func(item T) *jen.Statement { return jen.Lit(value(item)) }), jen.False()}
}

func count[T any](name, doc string, list []T, value func(T) uint32) property {
	return property{name, doc, jen.Uint32(), mapped(list, func(item T) *jen.Statement { return jen.Lit(int(value(item))) }), jen.Lit(0)}
}

func text[T any](name, doc string, result jen.Code, list []T, value func(T) string) property {
	return property{name, doc, result, mapped(list, func(item T) *jen.Statement { return jen.Lit(value(item)) }), jen.Lit("")}
}

func enumsOf(spec *tables.Spec) []enum {
	types := typeEnum(spec)
	accesses := enum{name: "Access", plural: "Accesses", doc: "where a buffer lives and what may be done to it", properties: []property{
		flag("Host", "reports whether the host gives the buffer, through a binding", spec.Accesses, func(a *tables.Access) bool { return a.Host }),
		flag("Writable", "reports whether stores are allowed", spec.Accesses, func(a *tables.Access) bool { return a.Stores }),
		count("MaxBytes", "gives the bound on one host buffer, or on all the program's other buffers of this mode; 0 is none", spec.Accesses, func(a *tables.Access) uint32 { return a.MaxBytes }),
		text("AtomicsSince", "gives the first version that allows atomics, or nothing", jen.Qual(versionPkg, "Version"), spec.Accesses, func(a *tables.Access) string { return string(a.AtomicsSince) }),
	}}
	for _, access := range spec.Accesses {
		accesses.members = append(accesses.members, access.Named)
	}
	operators := func(name, doc string, of kind.Kind) enum {
		e := enum{name: name, plural: name + "s", doc: doc}
		for _, row := range spec.RowsOf(of) {
			e.members = append(e.members, row.Named)
		}
		e.properties = []property{text("Symbol", "gives the operator's sign in the text form, or nothing when it is written as a call", jen.String(), spec.RowsOf(of), func(row *tables.Row) string { return row.Symbol })}
		e.properties = append(e.properties, text("Call", "gives the name by which the text form calls the operator, or nothing when that is its own in snake case", jen.String(), spec.RowsOf(of), func(row *tables.Row) string { return row.Call }))
		return e
	}
	atomics := operators("AtomicOp", "the operation of an Atomic", kind.Atomic)
	atomics.prefix = "Atomic"
	atomics.properties = []property{flag("Compares", "reports whether the operation takes an expected value", spec.RowsOf(kind.Atomic), func(row *tables.Row) bool { return slices.Contains(row.Shape.Operands, "expected") })}
	return []enum{types, accesses, operators("BinaryOp", "the operator of a BinOp", kind.Binary), operators("UnaryOp", "the operator of a UnOp", kind.Unary),
		operators("TernaryOp", "an operator of three operands", kind.Ternary), atomics}
}

// enums emits the types, access modes and operators as named strings, so that one from a newer
// spec keeps its name.
func enums(in *Input) (File, error) {
	f := newFile(variantPkg, "")
	versionType := jen.Qual(versionPkg, "Version")
	f.Comment("Latest is the newest spec version that this build knows.")
	f.Const().Id("Latest").Add(versionType).Op("=").Lit(string(in.Spec.Latest()))
	f.Comment("Versions lists the known spec versions, oldest first.")
	f.Func().Id("Versions").Params().Index().Add(versionType).Block(jen.Return(jen.Index().Add(versionType).ValuesFunc(func(g *jen.Group) {
		for _, v := range in.Spec.Versions {
			g.Lit(string(v))
		}
	})))
	for _, e := range enumsOf(in.Spec) {
		f.Add(comment(e.name + " is " + e.doc + ". Any other value than the constants is from a newer spec."))
		f.Type().Id(e.name).String()
		f.Const().Defs(mapped(e.members, func(m tables.Named) *jen.Statement {
			return comment(e.prefix + m.Name + ": " + m.Doc).Line().Id(e.prefix + m.Name).Id(e.name).Op("=").Lit(m.Name)
		})...)
		f.Commentf("%s lists every known %s, in the order of the tables.", e.plural, e.name)
		f.Func().Id(e.plural).Params().Index().Id(e.name).Block(jen.Return(jen.Index().Id(e.name).Values(
			mapped(e.members, func(m tables.Named) *jen.Statement { return jen.Id(e.prefix + m.Name) })...)))
		f.Comment("Known reports whether this build knows the value.")
		f.Func().Params(jen.Id("v").Id(e.name)).Id("Known").Params().Bool().Values(jen.Return(jen.Id("v").Dot("Since").Call().Op("!=").Lit("")))
		f.Comment("String gives the name. An unknown value may hold its JSON besides.")
		f.Func().Params(jen.Id("v").Id(e.name)).Id("String").Params().String().Values(jen.Return(jen.Qual(rawmemberPkg, "Name").Call(jen.String().Call(jen.Id("v")))))
		since := text("Since", "gives the first spec version with the value, or nothing when it is unknown", versionType, e.members, func(m tables.Named) string { return string(m.Since) })
		for _, p := range append(e.properties, since) {
			f.Add(comment(p.name + " " + p.doc + "."))
			f.Func().Params(jen.Id("v").Id(e.name)).Id(p.name).Params().Add(p.result).Block(jen.Switch(jen.Id("v")).BlockFunc(func(g *jen.Group) {
				for i, m := range e.members {
					g.Case(jen.Id(e.prefix + m.Name)).Block(jen.Return(p.values[i]))
				}
				g.Default().Block(jen.Return(p.zero))
			}))
		}
	}
	f.Add(vectorOf(in.Spec))
	return render(f, "generated/variant/enums.go")
}
