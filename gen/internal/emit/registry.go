package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/isobyte/isobyte/internal/tables"
)

// registry emits the list of this repository's targets.
func registry(in *Input) (File, error) {
	f := newFile(module+"/generated/targets", "Package targets lists the targets that are built in.")
	target := jen.Qual(lowerPkg, "Target")
	f.Comment("All gives every target, ordered by file name.")
	f.Func().Id("All").Params().Index().Add(target).Block(jen.Return(jen.Index().Add(target).Custom(lines, mapped(in.Targets, func(t *tables.Target) *jen.Statement {
		f.ImportAlias(module+"/generated/"+t.Name, "to"+goName(t.Name))
		return jen.Qual(module+"/generated/"+t.Name, "Target")
	})...)))
	f.Comment("Find gives the target with this name, or nil.")
	f.Func().Id("Find").Params(jen.Id("name").String()).Add(target).Block(
		jen.For(jen.List(jen.Id("_"), jen.Id("target")).Op(":=").Range().Id("All").Call()).Block(
			jen.If(jen.Id("target").Dot("Table").Call().Dot("Name").Op("==").Id("name")).Block(jen.Return(jen.Id("target"))),
		),
		jen.Return(jen.Nil()),
	)
	return render(f, "generated/targets/targets.go")
}
