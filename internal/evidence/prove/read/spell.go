package read

import (
	"cmp"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/evidence/prove/term"
	"github.com/isobyte/isobyte/internal/tables"
)

// A literal's digits are unknown, so a private-use character stands for them: two for each operand,
// the first as $n writes them and the second as ${n.literal} does.
const (
	firstMark = '\uE000'
	marks     = "\uE000-\uE0FF"
	// highOf, before a mark, stands for the high word of its literal.
	highOf = "^"
)

// LiteralRanges gives the greatest value of each range in which all literals of a width are spelled
// alike and fit the same types.
func LiteralRanges(width int) []uint64 {
	all := []uint64{limit.Decimal, 1<<31 - 1, 1<<32 - 1, 1<<63 - 1, 1<<64 - 1}
	switch width {
	case term.Truth:
		return []uint64{0, 1}
	case 32:
		return all[:3]
	}
	return all
}

// marked gives the operand whose digits a character stands for, and whether they are hex.
func (u *use) marked(mark rune) (operand Operand, hex bool) {
	index := int(mark - firstMark)
	if index/2 >= len(u.Operands) || u.Operands[index/2].Literal == nil {
		refuse("the text holds the character %U", mark)
	}
	operand = u.Operands[index/2]
	return operand, index%2 == 1 && *operand.Literal > limit.Decimal
}

// nameOf gives the result or an operand a name like those that the passes make.
func nameOf(placeholder string) string { return placeholder + "_0" }

// Spell gives the lines that the target emits for a row, with these texts for $r and the operands.
func (r *Reader) Spell(row Row, texts map[string]string) (text string, err error) {
	defer recoverRefusal(&err)
	return r.spell(row, texts), nil
}

func (r *Reader) spell(row Row, texts map[string]string) string {
	text := r.fill(row.Text, row, texts)
	if !row.Text.Has("r") {
		text = r.fill(r.Target.Define, row, map[string]string{"r": texts["r"], "value": text})
	}
	return text
}

func (r *Reader) fill(template *tables.Template, row Row, texts map[string]string) string {
	if template == nil {
		return ""
	}
	lines := make([]string, len(template.Lines))
	for i, line := range template.Lines {
		for _, segment := range line {
			lines[i] += r.segment(segment, row, texts)
		}
	}
	return strings.Join(lines, "\n")
}

func (r *Reader) segment(s tables.Segment, row Row, texts map[string]string) string {
	whole := strings.TrimSuffix(s.Name+"."+s.Field, ".")
	if text, ok := texts[whole]; ok {
		return text
	}
	switch operand := slices.IndexFunc(row.Operands, func(o Operand) bool { return o.Placeholder == s.Name }); {
	case s.Name == "":
		return s.Text
	case s.Name == "id":
		return "0"
	case s.Name == "type":
		return r.attribute(cmp.Or(s.Field, "name"), registerOf(row.Width, row.Float))
	case operand >= 0 && s.Field != "":
		return r.attribute(s.Field, registerOf(row.Operands[operand].Value.Width(), row.Operands[operand].Float))
	}
	refuse("no model of the placeholder `$%s`", whole)
	return ""
}

func (r *Reader) attribute(name, register string) string {
	return r.Target.Attributes[name][slices.Index(tables.Registers, register)]
}

// literalRow gives the text that spells constants like this one.
func (r *Reader) literalRow(width int, value uint64) *tables.Template {
	name := "Lit" + RegisterOf(width)
	if width == term.Truth {
		name += [...]string{".False", ".True"}[value]
	}
	form := r.Target.Form(name)
	if form == nil || form.Emit == nil {
		refuse("the target has no text for %s", name)
	}
	return form.Emit
}

// literal spells the operand at this index as a constant. result serves where that defines a name.
func (u *use) literal(index int, result string) string {
	operand, mark := u.Operands[index], firstMark+2*rune(index)
	row := Row{Width: operand.Value.Width()}
	return u.fill(u.literalRow(row.Width, *operand.Literal), row, map[string]string{"r": result, "n": string(mark), "n.literal": string(mark + 1), "n.low": string(mark), "n.high": highOf + string(mark)})
}

// text gives the row with its declaration, for a language in which literals stand in place.
func (u *use) text() string {
	texts := map[string]string{"r": nameOf("r")}
	for i, operand := range u.Operands {
		if texts[operand.Placeholder] = nameOf(operand.Placeholder); operand.Literal != nil {
			texts[operand.Placeholder] = u.literal(i, "")
		}
	}
	return u.fill(u.Target.Declare, u.Row, texts) + "\n" + u.spell(u.Row, texts)
}
