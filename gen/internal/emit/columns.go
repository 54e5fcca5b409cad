package emit

import (
	"fmt"

	"github.com/dave/jennifer/jen"

	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/tables"
	"github.com/isobyte/isobyte/internal/tables/bv"
)

// columns wraps each meaning in a loop over invocations, into which the Go compiler inlines it.
func columns(in *Input) (File, error) {
	f := newFile(module+"/internal/generated/operators", "")
	var loops []jen.Code
	for _, row := range in.Spec.RowsOf(kind.Binary, kind.Unary, kind.Ternary, kind.Cast, kind.Library, kind.Element) {
		for _, form := range row.Forms {
			if form.Like == nil {
				loops = append(loops, formID(form).Op(":").Add(columnFunc(in.Spec, form)))
			}
		}
	}
	result := jen.Qual(catalogPkg, "ColumnFunc")
	f.Comment("Columns gives the loop of an operator, cast or library op. A form that is Like another has none.")
	f.Func().Id("Columns").Params(jen.Id("id").Qual(formPkg, "ID")).Add(result).Values(jen.Return(jen.Id("loops").Index(jen.Id("id"))))
	f.Var().Id("loops").Op("=").Index(jen.Qual(formPkg, "Count")).Add(result).Custom(lines, loops...)
	return render(f, "internal/generated/operators/columns.go")
}

func columnFunc(spec *tables.Spec, form *tables.Form) *jen.Statement {
	var names, columns []jen.Code
	// claim takes the next registers for a value, and gives its words in invocation i.
	claim := func(typeName string) (words []jen.Code) {
		for range spec.Type(typeName).Words() {
			name := jen.Id(fmt.Sprint("w", len(names)))
			columns = append(columns, jen.Id("c").Dot("Of").Call(jen.Id("r").Index(jen.Lit(len(names)))))
			names, words = append(names, name), append(words, name.Clone().Index(jen.Id("i")))
		}
		return words
	}
	var args []jen.Code
	for _, operand := range form.Operands {
		switch words := claim(operand); {
		case form.Words != nil:
			args = append(args, jen.Qual(catalogPkg, "Value").Values(words...))
		case len(words) == 2:
			args = append(args, jen.Qual(wordPkg, "Join").Call(words...))
		case spec.SortOf(operand) == bv.Bool:
			args = append(args, jen.Add(words...).Op("!=").Lit(0))
		default:
			args = append(args, words...)
		}
	}
	results, value := claim(form.Result), jen.Id("v")
	words := []jen.Code{value}
	if form.Words != nil {
		words = nil
		for i := range results {
			words = append(words, value.Clone().Index(jen.Lit(i)))
		}
	} else if len(results) == 2 {
		words = []jen.Code{jen.Qual(wordPkg, "Lo").Call(value), jen.Qual(wordPkg, "Hi").Call(value)}
	}
	return jen.Func().Params(jen.Id("c").Op("*").Qual(catalogPkg, "Columns"), jen.Id("r").Op("*").Index(jen.Lit(8)).Qual(catalogPkg, "Register")).Block(
		jen.List(names...).Op(":=").List(columns...),
		jen.For(jen.Id("i").Op(":=").Range().Id("w0")).Block(
			value.Clone().Op(":=").Id(meaningName(form.Name)).Call(args...),
			jen.List(results...).Op("=").List(words...),
		),
	)
}
