package emit

import "github.com/dave/jennifer/jen"

// requests emits a constant for each pass and option of lowered.yaml.
func requests(in *Input) (File, error) {
	f := newFile(module+"/internal/generated/request", "Package request names the passes and options that a target may ask for.")
	f.Comment("Name is the name of a pass or an option.")
	f.Type().Id("Name").String()
	f.Const().DefsFunc(func(g *jen.Group) {
		for _, request := range in.Spec.Requests {
			g.Add(comment(goName(request.Name) + " " + lowerFirst(request.Doc)))
			g.Id(goName(request.Name)).Id("Name").Op("=").Lit(request.Name)
		}
	})
	f.Comment("Current gives today's name for one that a lowerer of any release may hold.")
	f.Func().Id("Current").Params(jen.Id("name").String()).Id("Name").Block(jen.Switch(jen.Id("name")).BlockFunc(func(g *jen.Group) {
		for _, request := range in.Spec.Requests {
			if request.Formerly != "" {
				g.Case(jen.Lit(request.Formerly)).Block(jen.Return(jen.Id(goName(request.Name))))
			}
		}
		g.Default().Block(jen.Return(jen.Id("Name").Call(jen.Id("name"))))
	}))
	return render(f, "internal/generated/request/request.go")
}
