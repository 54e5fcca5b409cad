package tables

import (
	"fmt"
	"slices"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

// ElementsYAML is how a target file spells the contents of a table.
type ElementsYAML struct {
	Pos       source.Pos
	Each      yamlx.Text `yaml:"each,short"`
	Separator yamlx.Text `yaml:"separator"`
	Per       yamlx.Text `yaml:"per"`
}

// ElementUnits lists the values of `per`.
var ElementUnits = []string{"element", "byte"}

// Elements is what $values stands for.
type Elements struct {
	// Each is one line.
	Each      *Template
	Separator string
	// PerByte repeats it for each byte, and not for each element.
	PerByte bool
}

// loadOperand reads how a text reads a result.
func (t *targetLoader) loadOperand() {
	text := t.inherited(func(f *TargetFile) yamlx.Text { return f.Operand })
	t.Operand = t.inlineTemplate("operand", text, scope{result: true, typed: true})
	if t.Operand != nil && !t.Operand.Has("r") {
		t.faults.Add(text.Pos, "`operand` lacks $r", `write it like "%$r"`)
	}
}

// loadElements comes after all that may use $values.
func (t *targetLoader) loadElements() {
	at := slices.IndexFunc(t.chain, func(f *TargetFile) bool { return f.Elements != nil })
	if at < 0 {
		return
	}
	given := t.chain[at].Elements
	each := t.inlineTemplate("elements", given.Each, scope{typed: true, buffer: true, element: true, scratch: t.inScratch(constantMemory)})
	if each == nil || !each.Has("value") && !each.Has("n") && !each.Has("hex") {
		t.faults.Add(given.Pos, "`elements` has no text that shows the element", "use $value, $n or $hex, as in `elements: $type $value`")
		return
	}
	if !slices.ContainsFunc(t.templates(), func(text *Template) bool { return text.Has("values") }) {
		t.faults.Add(given.Pos, "`elements` would never be used, since no text has $values", "put $values in the declaration of Constant")
	}
	t.Elements = &Elements{Each: each, Separator: ", "}
	if given.Separator.Given() {
		t.Elements.Separator = given.Separator.Value
	}
	if given.Per.Given() && t.oneOf("unit", given.Per.Value, given.Per.Pos, ElementUnits) {
		t.Elements.PerByte = given.Per.Value == "byte"
	}
}

// inlineTemplate parses a text that stands within a line of another.
func (t *targetLoader) inlineTemplate(key string, text yamlx.Text, s scope) *Template {
	template := t.template(text, s)
	switch {
	case template == nil:
	case t.Format == InstructionFormat:
		t.faults.Add(text.Pos, fmt.Sprintf("`%s` does not serve `format: instructions`", key), "remove it")
	case len(template.Lines) > 1:
		t.faults.Add(text.Pos, fmt.Sprintf("`%s` stands within a line, and has several", key), "write it on one line")
	}
	return template
}
