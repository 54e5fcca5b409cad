package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/isobyte/isobyte/internal/tables"
	"github.com/isobyte/isobyte/internal/tables/bv"
)

// cases emits the rows' vectors and laws, from which the conformance suite builds its programs.
func cases(in *Input) (File, error) {
	f := newFile(module+"/internal/generated/cases", "Package cases holds the known answers and the laws of the spec's rows.")
	var vectors, laws []jen.Code
	for _, form := range in.Spec.Forms {
		for _, vector := range form.Vectors {
			last := len(vector.Values) - 1
			vectors = append(vectors, jen.Values(
				field("Form", formID(form)),
				field("Operands", jen.Index().Qual(catalogPkg, "Value").Values(mapped(vector.Values[:last], valueWords)...)),
				field("Result", jen.Qual(catalogPkg, "Value").Add(valueWords(vector.Values[last]))),
			))
		}
		for _, law := range form.Laws {
			sides := law.Func.Result.Args
			result := in.Spec.Form(sides[0].Name).Result
			laws = append(laws, jen.Values(
				field("Form", formID(form)), field("Text", jen.Lit(law.Text)),
				field("Variables", typeID(form.Variant)), field("Result", typeID(result)),
				field("Left", lawExpr(in.Spec, sides[0], result)), field("Right", lawExpr(in.Spec, sides[1], result)),
			))
		}
	}
	f.Comment("Vectors lists every known answer.")
	f.Func().Id("Vectors").Params().Index().Qual(catalogPkg, "Vector").Block(jen.Return(jen.Index().Qual(catalogPkg, "Vector").Custom(lines, vectors...)))
	f.Comment("Laws lists every law.")
	f.Func().Id("Laws").Params().Index().Qual(catalogPkg, "Law").Block(jen.Return(jen.Index().Qual(catalogPkg, "Law").Custom(lines, laws...)))
	return render(f, "internal/generated/cases/cases.go")
}

func valueWords(value [4]uint32) *jen.Statement {
	words := value[:]
	for len(words) > 1 && words[len(words)-1] == 0 {
		words = words[:len(words)-1]
	}
	return jen.Values(mapped(words, func(word uint32) *jen.Statement { return hex(uint64(word)) })...)
}

func lawExpr(spec *tables.Spec, e *bv.Expr, typeName string) *jen.Statement {
	node := func(name string, fields ...jen.Code) *jen.Statement {
		return jen.Op("&").Qual(variantPkg, name).Values(fields...)
	}
	switch e.Op {
	case bv.Name:
		return node("Var", field("Name", jen.Lit(e.Name)))
	case bv.Const:
		return jen.Qual(variantPkg, "NewLiteral").Call(typeID(typeName), hex(e.Value), jen.Qual(sourcePkg, "Pos").Values())
	}
	callee := spec.Form(e.Name)
	operands := []jen.Code{}
	for i, arg := range e.Args {
		operands = append(operands, lawExpr(spec, arg, callee.Operands[i]))
	}
	return jen.Qual(formPkg, "Describe").Call(formID(callee)).Dot("Apply").Call(operands...)
}
