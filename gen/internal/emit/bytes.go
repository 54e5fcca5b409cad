package emit

import (
	"maps"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/isobyte/isobyte/internal/base/bytecode"
)

// bytecodeLiteral gives the grammar by which a lowerer's text becomes bytes.
func bytecodeLiteral(g *bytecode.Grammar) *jen.Statement {
	instructions := mapped(slices.Sorted(maps.Keys(g.Instructions)), func(mnemonic string) *jen.Statement {
		return jen.Lit(mnemonic).Op(":").Values(mapped(g.Instructions[mnemonic], func(part bytecode.Part) *jen.Statement {
			if part.Kind == bytecode.Fixed {
				return jen.Values(field("Byte", hex(uint64(part.Byte))))
			}
			return jen.Values(field("Kind", jen.Lit(string(part.Kind))))
		})...)
	})
	return jen.Op("&").Qual(writePkg, "Bytecode").Custom(lines,
		field("Instructions", jen.Map(jen.String()).Qual(writePkg, "Encoding").Custom(lines, instructions...)),
		field("Get", jen.Lit(g.Get)),
	)
}
