package emit

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/isobyte/isobyte/internal/base/asm"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/tables"
)

// wordsLowerer compiles instruction lists into calls that append words to a module's sections.
func wordsLowerer(f *jen.File, t *tables.Target) {
	c := &wordsCompiler{target: t, attributes: usedAttributes{}}
	writer := jen.Id("w").Op("*").Qual(writePkg, "Words")
	f.Func().Id("emit").Params(jen.Id("kernel").Op("*").Qual(writePkg, "Kernel")).Index().Byte().BlockFunc(func(g *jen.Group) {
		g.Id("w").Op(":=").Qual(writePkg, "NewWords").Call(jen.Id("kernel"), jen.Op("&").Id("module"))
		addAll(g, c.list(t.Module.Instructions, tables.Shape{Blocks: []string{"body"}}))
		g.Return(call("Code"))
	})
	addSwitches(f, t, writer, c.form, func(text *tables.Template) []jen.Code { return c.list(text.Instructions, tables.Shape{}) })
	f.Line().Func().Id("define").Params(writer, jen.Id("helper").Int()).Uint32().Block(
		jen.Switch(jen.Id("helper")).Block(mapped(t.Helpers, func(helper *tables.Helper) *jen.Statement {
			return jen.Case(helperID(helper.Name)).Block(append(c.list(helper.Instructions, tables.Shape{}), jen.Return(localID(helper.Name)))...)
		})...),
		jen.Return(jen.Lit(0)),
	)
	c.declare(f)
}

type wordsCompiler struct {
	target     *tables.Target
	attributes usedAttributes
}

// The prefixes keep the tables' names apart from each other and from Go's.
func helperID(name string) *jen.Statement  { return jen.Id("helper_" + name) }
func localID(name string) *jen.Statement   { return jen.Id("id_" + name) }
func sectionID(name string) *jen.Statement { return jen.Id("in" + goName(name)) }
func opcodeID(name string) *jen.Statement  { return jen.Id("code" + goName(name)) }

// declare emits the constants and tables that the functions name.
func (c *wordsCompiler) declare(f *jen.File) {
	t, g := c.target, c.target.Grammar
	var helpers []string
	f.Line().Const().DefsFunc(func(group *jen.Group) {
		for i, section := range g.Sections {
			group.Add(sectionID(section)).Op("=").Lit(i)
		}
		for i, helper := range t.Helpers {
			helpers = append(helpers, helper.Name)
			group.Add(helperID(helper.Name)).Op("=").Lit(i)
		}
		for _, opcode := range g.Opcodes {
			group.Add(opcodeID(opcode.Name)).Op("=").Lit(int(opcode.Code))
		}
	})
	for _, name := range slices.Sorted(maps.Keys(c.attributes)) {
		f.Line().Var().Add(attributeID(name)).Op("=").Index().Int().Values(mapped(t.Attributes[name], func(text string) *jen.Statement {
			if helper := strings.TrimPrefix(text, "%"); slices.Contains(helpers, helper) {
				return helperID(helper)
			}
			return jen.Lit(-1)
		})...)
	}
	f.Line().Var().Id("module").Op("=").Qual(writePkg, "Module").Custom(lines,
		field("Sections", jen.Lit(len(g.Sections))), field("Helpers", stringList(jen.Index().String(), helpers)),
		field("Define", jen.Id("define")), field("Spell", jen.Id("spell")), field("Grammar", grammarLiteral(&g.Grammar)),
	)
}

func grammarLiteral(g *asm.Grammar) *jen.Statement {
	entries := func(list []asm.Entry) *jen.Statement {
		return jen.Custom(lines, mapped(list, func(entry asm.Entry) *jen.Statement {
			kinds := mapped(entry.Operands, func(kind asm.Kind) *jen.Statement { return jen.Lit(string(kind)) })
			return jen.Values(field("Name", jen.Lit(entry.Name)), field("Code", jen.Lit(int(entry.Code))), field("Operands", jen.Index().Qual(writePkg, "Kind").Values(kinds...)))
		})...)
	}
	return jen.Qual(writePkg, "Grammar").Custom(lines,
		field("Header", jen.Index().Uint32().Values(mapped(g.Header, func(word uint32) *jen.Statement { return hex(uint64(word)) })...)),
		field("Bound", jen.Lit(g.Bound)),
		field("MaxBound", jen.Lit(int(g.MaxBound))),
		field("Opcodes", jen.Index().Qual(writePkg, "Entry").Add(entries(g.Opcodes))),
		field("Enums", jen.Map(jen.String()).Index().Qual(writePkg, "Entry").Custom(lines, mapped(slices.Sorted(maps.Keys(g.Enums)), func(enum string) *jen.Statement {
			return jen.Lit(enum).Op(":").Add(entries(g.Enums[enum]))
		})...)),
	)
}

func (c *wordsCompiler) form(f *tables.TargetForm) (body []jen.Code) {
	shape := f.Row.Shape
	text := func(template *tables.Template) []jen.Code { return c.list(template.Instructions, shape) }
	if shape.Result != "" && c.target.Declare != nil {
		body = append(body, jen.If(call("Named")).Block(text(c.target.Declare)...))
	}
	if f.Bare == nil || f.Emit == nil {
		body = append(body, text(cmp.Or(f.Emit, f.Bare))...)
	} else {
		body = append(body, jen.If(call("Bare")).Block(text(f.Bare)...).Else().Block(text(f.Emit)...))
	}
	if f.Row.Kind == kind.Atomic && c.target.Discard != nil {
		body = append(body, jen.If(call("Unused")).Block(text(c.target.Discard)...))
	}
	return body
}

// list compiles instructions. Their fresh ids come first, since a branch may name a later label.
func (c *wordsCompiler) list(list []tables.Instruction, shape tables.Shape) (body []jen.Code) {
	for _, in := range list {
		if in.Result >= 0 && !in.Unique && in.Operands[in.Result].Kind == tables.LocalOperand {
			body = append(body, localID(in.Operands[in.Result].Name).Op(":=").Add(call("Fresh")))
		}
	}
	for i := 0; i < len(list); i++ {
		switch in := list[i]; {
		case in.Whole.Name == "each":
			body = append(body, call("Buffers", jen.Id("each"+goName(in.Whole.Field))))
		case in.Whole.Name != "":
			i++
			body = append(body, jen.If(call("Block", jen.Lit(slices.Index(shape.Blocks, in.Whole.Name)))).Block(c.instruction(list[i], shape)))
		case in.EachQuad():
			quads := call("Number", jen.Qual(writePkg, "ParameterQuads"))
			body = append(body, jen.For(jen.Id("quad").Op(":=").Range().Add(quads)).Block(c.instruction(in, shape)))
		default:
			body = append(body, c.instruction(in, shape))
		}
	}
	return body
}

func (c *wordsCompiler) instruction(in tables.Instruction, shape tables.Shape) *jen.Statement {
	head := []jen.Code{sectionID(in.Section), opcodeID(in.Mnemonic)}
	operands := mapped(in.Operands, func(operand tables.Operand) *jen.Statement { return c.operand(operand, shape) })
	words := func(list []jen.Code) *jen.Statement { return jen.Index().Uint32().Values(list...) }
	text := slices.IndexFunc(in.Operands, func(o tables.Operand) bool { return o.Kind == tables.StringOperand })
	if at := slices.IndexFunc(in.Operands, func(o tables.Operand) bool { return o.IfUsed }); at >= 0 {
		used := call("Used", mapped(in.Operands[at:], func(o tables.Operand) *jen.Statement { return helperID(o.Name) })...)
		operands = slices.Concat(operands[:text+1], []jen.Code{jen.Append(words(operands[text+1:at]), used.Op("...")).Op("...")})
	}
	if text >= 0 {
		return call("PutString", slices.Concat(head, []jen.Code{words(operands[:text])}, operands[text:])...)
	}
	if in.Unique {
		head, operands[in.Result] = append(head, jen.Lit(in.Result)), jen.Lit(0)
	}
	if last := len(operands) - 1; last >= 0 && in.Operands[last].Placeholder.Name == "values" {
		operands = []jen.Code{jen.Append(words(operands[:last]), call("Values").Op("...")).Op("...")}
	} else if last >= 0 && in.Operands[last].PerQuad {
		operands = []jen.Code{jen.Append(words(operands[:last]), call("PerQuad", operands[last]).Op("...")).Op("...")}
	}
	if in.Unique {
		return localID(in.Operands[in.Result].Name).Op(":=").Add(call("Unique", append(head, operands...)...))
	}
	return call("Put", append(head, operands...)...)
}

var nameMethods = map[string]string{"entry": "Entry", "r": "ResultName", "buffer": "BufferName"}

func (c *wordsCompiler) operand(operand tables.Operand, shape tables.Shape) *jen.Statement {
	placeholder := operand.Placeholder
	number := hex(uint64(operand.Value))
	if placeholder.Name != "" {
		number = call("Number", jen.Qual(writePkg, numbers[fullName(placeholder)]))
	}
	if operand.QuadStride != 0 {
		number = jen.Id("quad").Op("*").Lit(int(operand.QuadStride))
	}
	switch operand.Kind {
	case tables.NumberOperand:
		return number
	case tables.ConstantOperand:
		return call("Constant", number)
	case tables.StringOperand:
		if placeholder.Name == "" {
			return jen.Lit(operand.Name)
		}
		return call(nameMethods[placeholder.Name])
	case tables.LocalOperand:
		return localID(operand.Name)
	case tables.KeyedOperand:
		return call("Keyed", jen.Lit(operand.Name), jen.Qual(writePkg, numbers[placeholder.Name]))
	case tables.HelperOperand:
		return call("Helper", helperID(operand.Name))
	}
	return c.placeholder(placeholder, shape)
}

func (c *wordsCompiler) placeholder(segment tables.Segment, shape tables.Shape) *jen.Statement {
	if method, args := c.attributes.value(segment, shape); method != "" {
		return call(method, args...)
	}
	return call(textMethods[segment.Name])
}
