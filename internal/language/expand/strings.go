package expand

import (
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// stringValue gives a table of bytes. Equal strings share one, and so one Constant buffer.
func (x *expander) stringValue(text string, at syntax.Pos) value {
	x.work(len(text) / nameBytesPerStep)
	table := x.strings[text]
	if table == nil {
		x.work(len(text) * elementSteps)
		table = &array{shape: arrayShape(shape{element: ir.U8}, len(text)), elements: make([]value, len(text)), table: true, text: &text}
		for i := range len(text) {
			table.elements[i] = word(uint32(text[i]), at)
		}
		if x.strings == nil {
			x.strings = map[string]*array{}
		}
		x.strings[text] = table
	}
	return arrayValue(table, at)
}

func (v value) isString() bool { return v.class == aggregate && v.array.text != nil }

func (x *expander) concatenate(left, right value, at syntax.Pos) value {
	if !right.isString() {
		return x.wrongKind(right, "a string")
	}
	return x.stringValue(*left.array.text+*right.array.text, at)
}
