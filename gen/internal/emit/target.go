package emit

import (
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/tables"
)

// lowerers holds, for each row format, what adds the function `emit` and all that it calls.
var lowerers = map[tables.Format]func(*jen.File, *tables.Target){
	tables.TextFormat: textLowerer, tables.InstructionFormat: wordsLowerer, tables.BytesFormat: textLowerer,
}

// Target emits a target's package into a folder: its table and its lowerer.
func Target(t *tables.Target, folder, packageName string) ([]File, error) {
	table := newFile(packageName, fmt.Sprintf("Package %s is the lowerer of the target %s.", packageName, t.Name))
	table.Commentf("Target lowers programs to %s.", t.Name)
	table.Var().Id("Target").Qual(lowerPkg, "Target").Op("=").Id("lowerer").Values()
	table.Type().Id("lowerer").Struct()
	table.Line().Func().Params(jen.Id("lowerer")).Id("Table").Params().Op("*").Qual(lowerPkg, "Table").Values(jen.Return(jen.Op("&").Id("table")))
	table.Line().Func().Params(jen.Id("lowerer")).Id("Emit").Params(jen.Id("kernel").Op("*").Qual(writePkg, "Kernel")).Index().Byte().Values(jen.Return(jen.Id("emit").Call(jen.Id("kernel"))))
	table.Line().Var().Id("table").Op("=").Add(tableLiteral(t))
	lowerer := newFile(packageName, "")
	lowerers[t.Format](lowerer, t)
	tableFile, err := render(table, path.Join(folder, "table.go"))
	if err != nil {
		return nil, err
	}
	lowererFile, err := render(lowerer, path.Join(folder, "lowerer.go"))
	return []File{tableFile, lowererFile}, err
}

func stringList(of jen.Code, words []string) *jen.Statement {
	return jen.Add(of).Values(mapped(words, func(word string) *jen.Statement { return jen.Lit(word) })...)
}

func tableLiteral(t *tables.Target) *jen.Statement {
	var rows []jen.Code
	for _, f := range t.Forms {
		if f.Support != kind.Unclaimed {
			rows = append(rows, formID(f.Form).Op(":").Add(rowLiteral(f)))
		}
	}
	files := mapped(slices.Sorted(maps.Keys(t.Files)), func(name string) *jen.Statement { return jen.Lit(name).Op(":").Lit(t.Files[name]) })
	fields := hostFields(t)
	if t.Bytecode != nil {
		fields = append(fields, field("Bytecode", bytecodeLiteral(t.Bytecode)))
	}
	return jen.Qual(lowerPkg, "Table").Custom(lines, append(fields,
		field("Name", jen.Lit(t.Name)), field("Description", jen.Lit(t.Description)), field("Source", jen.Lit(t.Source)),
		field("Caveats", stringList(jen.Index().String(), t.Caveats)),
		field("Claims", jen.Lit(string(t.Claims))), field("Digest", jen.Lit(t.Digest())), field("Binary", jen.Lit(t.Format != tables.TextFormat)),
		field("EntryPoint", jen.Lit(t.Entry)), field("DenseSlots", jen.Lit(t.DenseSlots)), field("Nesting", jen.Lit(int(t.Nesting))),
		field("Passes", stringList(jen.Index().String(), t.Passes)), field("Options", stringList(jen.Index().String(), t.Options)),
		field("Reserved", stringList(jen.Index().String(), t.Reserved)),
		field("Rows", jen.Parens(jen.Op("&").Index(jen.Qual(formPkg, "Count")).Qual(lowerPkg, "Row").Custom(lines, rows...)).Index(jen.Op(":"))),
		field("Tiers", tierLiterals(t)),
		field("Execution", jen.Qual(lowerPkg, "Execution").Custom(lines,
			field("Extension", jen.Lit(t.Extension)),
			field("Files", jen.Map(jen.String()).String().Custom(lines, files...)),
			field("Features", allFeatures(t)),
			field("Run", setupLiteral(t.Run)),
			field("Opinions", jen.Index().Qual(lowerPkg, "Setup").Custom(lines, mapped(t.Opinions, setupLiteral)...)),
		)),
	)...)
}

// stringFields adds each pair of a field's name and text whose text is not empty.
func stringFields(g *jen.Group, pairs ...string) {
	for pair := range slices.Chunk(pairs, 2) {
		if pair[1] != "" {
			g.Add(field(pair[0], jen.Lit(pair[1])))
		}
	}
}

func rowLiteral(f *tables.TargetForm) *jen.Statement {
	support := map[kind.Support]string{kind.Native: "Native", kind.Expanded: "Expanded", kind.ByPasses: "ByPasses", kind.Unsupported: "Unsupported"}
	return jen.ValuesFunc(func(g *jen.Group) {
		g.Add(field("Support", jen.Qual(lowerPkg, support[f.Support])))
		g.Add(field("Source", jen.Qual(module+"/ir", "Pos").Values(field("File", jen.Lit(f.Pos.File)), field("Line", jen.Lit(int(f.Pos.Line))))))
		stringFields(g, "Text", f.Emit.String(), "Bare", f.Bare.String(), "Reason", f.Reason)
		if f.Features != nil {
			g.Add(field("Features", featureSet(f.Features)))
		}
	})
}

func setupLiteral(s tables.Setup) *jen.Statement {
	return jen.Qual(lowerPkg, "Setup").ValuesFunc(func(g *jen.Group) {
		stringFields(g, "Name", s.Name, "Runner", s.Runner, "Driver", s.Driver, "Emulated", s.Emulated, "Platform", s.Platform)
		if s.Build != nil {
			g.Add(field("Build", stringList(jen.Qual(lowerPkg, "Command"), s.Build)))
		}
		if s.Command != nil {
			g.Add(field("Command", stringList(jen.Qual(lowerPkg, "Command"), s.Command)))
		}
		if s.ABI != 0 {
			g.Add(field("ABI", jen.Lit(int(s.ABI))))
		}
		if s.Validate {
			g.Add(field("Validate", jen.True()))
		}
		if s.Optional {
			g.Add(field("Optional", jen.True()))
		}
	})
}

// addSwitches adds the function that spells each form, and one for each list of declarations.
func addSwitches(f *jen.File, t *tables.Target, writer jen.Code, form func(*tables.TargetForm) []jen.Code, declare func(*tables.Template) []jen.Code) {
	f.Line().Func().Id("spell").Params(writer).Block(jen.Switch(call("Form")).BlockFunc(func(g *jen.Group) {
		for _, portable := range t.Forms {
			if texts := textsOf(t, portable.Form); len(texts) > 0 {
				g.Case(formID(portable.Form)).Block(chooseText(texts, form)...)
			}
		}
		g.Default().Block(call("Reject"))
	}))
	for _, list := range t.Declarations {
		f.Line().Func().Id("each"+goName(list.Name)).Params(writer, jen.Id("space").String()).Block(jen.Switch(jen.Id("space")).Block(
			mapped(slices.Sorted(maps.Keys(list.Spaces)), func(space string) *jen.Statement {
				return jen.Case(jen.Lit(space)).Block(declare(list.Spaces[space])...)
			})...))
	}
}

// call calls a method of the writer.
func call(method string, args ...jen.Code) *jen.Statement {
	return jen.Id("w").Dot(method).Call(args...)
}
