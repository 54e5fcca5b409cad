package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/isobyte/isobyte/internal/tables"
)

// hostFields gives the fields of a target's table that concern those who call its code.
func hostFields(t *tables.Target) []jen.Code {
	settings := mapped(t.Settings, func(s tables.Setting) *jen.Statement {
		return jen.ValuesFunc(func(g *jen.Group) {
			stringFields(g, "Variable", s.Variable, "Value", s.Value, "Driver", s.Driver, "Why", s.Why)
		})
	})
	limits := mapped(t.DefaultLimits, func(l tables.Limit) *jen.Statement {
		return jen.Values(field("Name", jen.Lit(l.Name)), field("Of", jen.Lit(l.Of)), field("Default", jen.Lit(int(l.Default))))
	})
	fields := []jen.Code{
		field("ABI", jen.Lit(int(max(t.ABI, 1)))),
		field("Settings", jen.Index().Qual(lowerPkg, "Setting").Custom(lines, settings...)),
		field("DefaultLimits", jen.Index().Qual(lowerPkg, "Limit").Custom(lines, limits...)),
		field("FixedEntry", jen.Lit(!t.Module.Has("entry"))),
		field("Keywords", stringList(jen.Index().String(), t.Keywords)),
		field("Spelled", stringList(jen.Index().String(), t.Spelled())),
	}
	if t.Scratch != nil {
		fields = append(fields, field("Scratch", stringList(jen.Index().Qual(module+"/ir", "Access"), t.Scratch)))
	}
	return fields
}
