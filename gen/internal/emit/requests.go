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
	f.Comment("Current gives today's names for what one name asked for in a lowerer of any release.")
	f.Func().Id("Current").Params(jen.Id("name").String()).Index().Id("Name").Block(jen.Switch(jen.Id("name")).BlockFunc(func(g *jen.Group) {
		for _, request := range in.Spec.Requests {
			if request.Formerly != "" {
				names := mapped(append([]string{request.Name}, request.Implied...), func(name string) *jen.Statement { return jen.Id(goName(name)) })
				g.Case(jen.Lit(request.Formerly)).Block(jen.Return(jen.Index().Id("Name").Values(names...)))
			}
		}
		g.Default().Block(jen.Return(jen.Index().Id("Name").Values(jen.Id("Name").Call(jen.Id("name")))))
	}))
	return render(f, "internal/generated/request/request.go")
}
