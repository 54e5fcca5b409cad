package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/tables"
	"github.com/isobyte/isobyte/internal/tables/bv"
)

// operators compiles each meaning to Go, for the reference and the constant folder.
func operators(in *Input) (File, error) {
	f := newFile(module+"/internal/generated/operators", "Package operators computes the meaning of each operator, cast, atomic and library op.")
	scalar := jen.Func().Params(jen.List(jen.Id("a"), jen.Id("b"), jen.Id("c")).Uint64()).Uint64()
	words := jen.Qual(catalogPkg, "Value")
	cast := jen.Func().Params(jen.Id("a").Add(words)).Add(words)
	var scalars, casts []jen.Code
	for _, form := range in.Spec.Forms {
		defined := form
		if form.Like != nil {
			defined = form.Like
		}
		if defined.Meaning != nil {
			scalars = append(scalars, formID(form).Op(":").Add(scalar).Values(jen.Return(scalarCall(defined))))
		}
		if form.Row.Kind == kind.Cast {
			casts = append(casts, formID(form).Op(":").Add(castFunc(in.Spec, form)))
		}
	}
	f.Comment("Scalar gives the function of an operator, atomic, library op or pure lowered form, or nil.")
	f.Comment("Operands are zero-extended, truth is 1 or 0, and a vector form's function does one lane.")
	f.Func().Id("Scalar").Params(jen.Id("id").Qual(formPkg, "ID")).Add(scalar).Values(jen.Return(jen.Id("scalars").Index(jen.Id("id"))))
	f.Comment("Cast gives the function of a cast, or nil. A Bool is the word 1 or 0.")
	f.Func().Id("Cast").Params(jen.Id("id").Qual(formPkg, "ID")).Add(cast).Values(jen.Return(jen.Id("casts").Index(jen.Id("id"))))
	f.Var().Id("scalars").Op("=").Index(jen.Qual(formPkg, "Count")).Add(scalar).Custom(lines, scalars...)
	f.Var().Id("casts").Op("=").Index(jen.Qual(formPkg, "Count")).Add(cast).Custom(lines, casts...)
	for _, form := range in.Spec.Forms {
		if form.Like != nil && form.Like.Meaning != nil && isCalled(in.Spec, form) {
			f.Line().Var().Id(meaningName(form.Name)).Op("=").Id(meaningName(form.Like.Name))
		} else if form.Meaning != nil {
			f.Line().Add(meaningFunc(form))
		} else if form.Words != nil {
			f.Line().Func().Id(meaningName(form.Name)).Params(jen.Id("a").Add(words)).Add(words).Block(castBody(form)...)
		}
	}
	return render(f, "internal/generated/operators/operators.go")
}

// castFunc gives a cast as a function of words, however its meaning is written.
func castFunc(spec *tables.Spec, form *tables.Form) *jen.Statement {
	switch {
	case form.Like != nil:
		lanes := func(typeName string) jen.Code { return jen.Lit(int(spec.Type(typeName).Lanes)) }
		return jen.Qual(catalogPkg, "CastLanes").Call(castFunc(spec, form.Like), lanes(form.Operands[0]), lanes(form.Result))
	case form.Words != nil:
		return jen.Id(meaningName(form.Name))
	}
	return jen.Qual(catalogPkg, "CastScalar").Call(jen.Func().Params(jen.Id("a").Uint64()).Uint64().Values(jen.Return(scalarCall(form))))
}

func meaningName(formName string) string { return "eval" + goName(formName) }

// local spells a meaning's variable so that it can hide nothing that generated code uses.
func local(name string) *jen.Statement { return jen.Id("v" + goName(name)) }

func goSort(sort bv.Sort) *jen.Statement {
	return jen.Id(map[bv.Sort]string{bv.Bool: "bool", bv.Word: "uint32", bv.Wide: "uint64"}[sort])
}

// meaningFunc declares a form's meaning. A truth value comes back as the word 1 or 0.
func meaningFunc(form *tables.Form) *jen.Statement {
	params := mapped(form.Meaning.Params, func(p bv.Param) *jen.Statement { return local(p.Name).Add(goSort(p.Sort)) })
	return jen.Func().Id(meaningName(form.Name)).Params(params...).Add(goSort(max(form.Meaning.Result.Sort, bv.Word))).Block(
		append(goStatements(form.Meaning.Body), jen.Return(goWord(form.Meaning.Result)))...)
}

func scalarCall(form *tables.Form) *jen.Statement {
	return jen.Uint64().Call(jen.Id(meaningName(form.Name)).CallFunc(func(g *jen.Group) {
		for i, param := range form.Meaning.Params {
			if operand := jen.Id(string(rune('a' + i))); param.Sort == bv.Bool {
				g.Add(operand).Op("!=").Lit(0)
			} else {
				g.Add(goSort(param.Sort)).Call(operand)
			}
		}
	}))
}

func castBody(form *tables.Form) (body []jen.Code) {
	for i, param := range form.Words[0].Params {
		used := false
		for _, word := range form.Words {
			word.Walk(func(e *bv.Expr) { used = used || e.Op == bv.Name && e.Name == param.Name })
		}
		if used {
			body = append(body, local(param.Name).Op(":=").Id("a").Index(jen.Lit(i)))
		}
	}
	return append(body, jen.Return(jen.Qual(catalogPkg, "Value").Values(mapped(form.Words, func(word *bv.Func) *jen.Statement { return goWord(word.Result) })...)))
}

func goStatements(body []*bv.Stmt) []jen.Code {
	return mapped(body, func(s *bv.Stmt) *jen.Statement {
		switch s.Kind {
		case bv.Define:
			return local(s.Name).Op(":=").Add(goExpr(s.Value))
		case bv.Assign:
			return local(s.Name).Op("=").Add(goExpr(s.Value))
		}
		return jen.For(jen.Range().Lit(int(s.Count))).Block(goStatements(s.Body)...)
	})
}

func goWord(e *bv.Expr) *jen.Statement {
	if e.Sort == bv.Bool {
		return jen.Qual(wordPkg, "Bit").Call(goExpr(e))
	}
	return goExpr(e)
}

func goExpr(e *bv.Expr) *jen.Statement {
	args := mapped(e.Args, goExpr)
	switch e.Op {
	case bv.Const:
		return jen.Qual(wordPkg, "Of").Types(goSort(e.Sort)).Call(hex(e.Value))
	case bv.Name:
		return local(e.Name)
	case bv.Call:
		return jen.Id(meaningName(e.Name)).Call(args...)
	case bv.Negate, bv.Complement, bv.Not:
		return jen.Parens(jen.Op(map[bv.Op]string{bv.Negate: "-", bv.Complement: "^", bv.Not: "!"}[e.Op]).Add(args[0]))
	case bv.Div:
		return jen.Qual(wordPkg, "Div").Call(args...)
	case bv.Rem:
		return jen.Qual(wordPkg, "Rem").Call(args...)
	case bv.Add, bv.Sub, bv.Mul, bv.And, bv.Or, bv.Xor, bv.Shl, bv.Shr, bv.Eq, bv.Ne, bv.Lt, bv.Le, bv.Gt, bv.Ge, bv.Both, bv.Either:
		return jen.Parens(jen.Add(args[0]).Op(string(e.Op)).Add(args[1]))
	}
	return jen.Qual(wordPkg, goName(string(e.Op))).Call(args...)
}

// isCalled reports whether some meaning calls a form.
func isCalled(spec *tables.Spec, callee *tables.Form) (called bool) {
	for _, form := range spec.Forms {
		if form.Meaning != nil {
			form.Meaning.Walk(func(e *bv.Expr) { called = called || e.Op == bv.Call && e.Name == callee.Name })
		}
	}
	return called
}
