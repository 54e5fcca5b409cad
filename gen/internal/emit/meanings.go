package emit

import (
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/tables"
)

// meanings emits the spec's descriptions, which an editor shows.
func meanings(in *Input) (File, error) {
	f := newFile(module+"/internal/generated/meanings", "Package meanings holds the spec's descriptions, by name.")
	lookup := func(name, doc string, entries []tables.Named) {
		f.Comment(name + " describes " + doc + ", or gives nothing.")
		f.Func().Id(name).Params(jen.Id("name").String()).String().Block(
			jen.Switch(jen.Id("name")).Block(mapped(entries, func(entry tables.Named) *jen.Statement {
				return jen.Case(jen.Lit(entry.Name)).Block(jen.Return(jen.Lit(strings.Join(strings.Fields(entry.Doc), " "))))
			})...),
			jen.Return(jen.Lit("")),
		)
	}
	rows := func(kinds ...kind.Kind) (entries []tables.Named) {
		for _, row := range in.Spec.RowsOf(kinds...) {
			entries = append(entries, row.Named)
		}
		return entries
	}
	var types, accesses []tables.Named
	for _, t := range in.Spec.Types {
		types = append(types, t.Named)
	}
	for _, a := range in.Spec.Accesses {
		accesses = append(accesses, a.Named)
	}
	lookup("Type", "a type", types)
	lookup("Access", "an access mode", accesses)
	lookup("Node", "a statement or an expression", rows(kind.Statement, kind.Expression))
	lookup("Operator", "an operator or an op of the library", rows(kind.Unary, kind.Binary, kind.Ternary, kind.Library))
	lookup("Atomic", "an atomic operation", rows(kind.Atomic))
	return render(f, "internal/generated/meanings/meanings.go")
}
