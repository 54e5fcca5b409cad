package emit

import (
	"maps"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/tables"
)

// textLowerer compiles rows of text into calls that append to a buffer.
func textLowerer(f *jen.File, t *tables.Target) {
	c := &textCompiler{target: t, attributes: usedAttributes{}}
	writer := jen.Id("w").Op("*").Qual(writePkg, "Text")
	f.Func().Id("emit").Params(jen.Id("kernel").Op("*").Qual(writePkg, "Kernel")).Index().Byte().BlockFunc(func(g *jen.Group) {
		g.Id("w").Op(":=").Qual(writePkg, "NewText").Call(jen.Id("kernel"), jen.Id("spell"))
		if t.Operand != nil {
			g.Add(call("SpellOperands", jen.Id("operand")))
		}
		addAll(g, c.lines(t.Module.Lines, tables.Shape{Blocks: []string{"body"}}))
		g.Return(jen.Id("w").Dot("Code").Call())
	})
	addSwitches(f, t, writer, c.form, func(text *tables.Template) []jen.Code { return c.lines(text.Lines, tables.Shape{}) })
	if t.Operand != nil {
		f.Line().Func().Id("operand").Params(writer).Block(c.segments(jen.Id("w"), t.Operand.Lines[0], tables.Shape{}))
	}
	if t.Elements != nil {
		f.Line().Func().Id("element").Params(writer).Block(c.segments(jen.Id("w"), t.Elements.Each.Lines[0], tables.Shape{}))
	}
	if t.Module.Has("helpers") {
		f.Line().Func().Id("helpers").Params(writer).Block(mapped(t.Helpers, c.helper)...)
	}
	for _, name := range slices.Sorted(maps.Keys(c.attributes)) {
		f.Line().Var().Add(attributeID(name)).Op("=").Add(stringList(jen.Index().String(), t.Attributes[name]))
	}
}

type textCompiler struct {
	target     *tables.Target
	attributes usedAttributes
}

func (c *textCompiler) form(f *tables.TargetForm) (body []jen.Code) {
	shape := f.Row.Shape
	if shape.Literal != "" {
		return []jen.Code{c.segments(jen.Id("w"), f.Emit.Lines[0], shape)}
	}
	if shape.Result != "" && c.target.Declare != nil {
		body = c.lines(c.target.Declare.Lines, shape)
	}
	switch {
	case f.Bare == nil:
		body = append(body, c.text(f.Emit, shape)...)
	case f.Emit == nil:
		body = append(body, c.text(f.Bare, shape)...)
	default:
		body = append(body, jen.If(jen.Id("w").Dot("Bare").Call()).Block(c.text(f.Bare, shape)...).Else().Block(c.text(f.Emit, shape)...))
	}
	if f.Row.Kind == kind.Atomic && c.target.Discard != nil {
		body = append(body, jen.If(jen.Id("w").Dot("Unused").Call()).Block(c.lines(c.target.Discard.Lines, shape)...))
	}
	return body
}

// text compiles one text of a row. A bare expression goes into the target's `define`.
func (c *textCompiler) text(template *tables.Template, shape tables.Shape) []jen.Code {
	if shape.Result == "" || template.Has("r") {
		return c.lines(template.Lines, shape)
	}
	var defined [][]tables.Segment
	for _, line := range c.target.Define.Lines {
		var filled []tables.Segment
		for _, segment := range line {
			if segment.Name == "value" {
				filled = append(filled, template.Lines[0]...)
			} else {
				filled = append(filled, segment)
			}
		}
		defined = append(defined, filled)
	}
	return c.lines(defined, shape)
}

func (c *textCompiler) lines(lines [][]tables.Segment, shape tables.Shape) []jen.Code {
	return mapped(lines, func(line []tables.Segment) *jen.Statement {
		indent, only, _ := tables.Alone(line)
		switch block := slices.Index(shape.Blocks, only.Name); {
		case block >= 0:
			return jen.Id("w").Dot("Block").Call(jen.Lit(block), jen.Lit(indent))
		case only.Name == "each":
			return c.list(indent, only.Field)
		case only.Name == "helpers":
			return jen.Id("helpers").Call(jen.Id("w"))
		case only.Name == "preambles":
			return c.preambles()
		case len(line) == 0 && len(lines) == 1:
			return jen.Null()
		case len(line) == 0:
			return jen.Id("w").Dot("Put").Call(jen.Lit("\n"))
		}
		return c.segments(jen.Id("w").Dot("Indent").Call(), append(slices.Clone(line), tables.Segment{Text: "\n"}), shape)
	})
}

// list writes a list of declarations.
func (c *textCompiler) list(indent, name string) *jen.Statement {
	args := []jen.Code{jen.Lit(indent), jen.Id("each" + goName(name))}
	if slices.ContainsFunc(c.target.Declarations, func(d tables.Declarations) bool { return d.Name == name && d.HasLocals() }) {
		return call("Buffers", args...).Line().Add(call("Locals", args...))
	}
	return call("Buffers", args...)
}

func (c *textCompiler) segments(chain *jen.Statement, line []tables.Segment, shape tables.Shape) *jen.Statement {
	plain := ""
	for i, segment := range line {
		switch method, args := c.attributes.value(segment, shape); {
		case segment.Name == "":
			if plain += segment.Text; i == len(line)-1 || line[i+1].Name != "" {
				chain.Dot("Put").Call(jen.Lit(plain))
				plain = ""
			}
		case method != "":
			chain.Dot(method).Call(args...)
		case numbers[fullName(segment)] != "":
			chain.Dot("Number").Call(jen.Qual(writePkg, numbers[fullName(segment)]))
		case segment.Name == "values" && c.target.Elements != nil:
			method := map[bool]string{false: "Elements", true: "ElementBytes"}[c.target.Elements.PerByte]
			chain.Dot(method).Call(jen.Lit(c.target.Elements.Separator), jen.Id("element"))
		case elementMethods[segment.Name] != "":
			chain.Dot(elementMethods[segment.Name]).Call()
		default:
			chain.Dot(textMethods[fullName(segment)]).Call()
		}
	}
	return chain
}

// helper emits a helper when the kernel uses a text that names it.
func (c *textCompiler) helper(helper *tables.Helper) *jen.Statement {
	put := jen.Id("w").Dot("Put").Call(jen.Lit(helper.Text + "\n"))
	names := func(template *tables.Template) bool {
		return slices.Contains(c.target.HelpersOf(template.String()), helper)
	}
	if names(c.target.Module) {
		return put
	}
	var uses []jen.Code
	for _, f := range c.target.Texts() {
		if names(f.Emit) {
			uses = append(uses, c.uses("Uses", f))
		}
		if names(f.Bare) {
			uses = append(uses, c.uses("UsesBare", f))
		}
	}
	if uses == nil {
		return jen.Null()
	}
	return jen.If(jen.Custom(jen.Options{Separator: "||"}, uses...)).Block(put)
}

// uses asks whether the kernel uses this text of a form, and not that of another tier.
func (c *textCompiler) uses(method string, f *tables.TargetForm) *jen.Statement {
	used := call(method, formID(f.Form))
	if len(textsOf(c.target, f.Form)) == 1 {
		return used
	}
	return used.Op("&&").Add(call("FeaturesOf", formID(f.Form))).Op("==").Add(featureSet(f.Features))
}

// preambles writes that of each tier whose features the code rests on.
func (c *textCompiler) preambles() *jen.Statement {
	all := jen.Null()
	for _, tier := range c.target.Tiers {
		if tier.Preamble != nil {
			all.If(call("Requires").Dot("Has").Call(featureSet(tier.Features))).Block(c.lines(tier.Preamble.Lines, tables.Shape{})...).Line()
		}
	}
	return all
}
