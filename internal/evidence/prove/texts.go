package prove

import (
	"fmt"
	"slices"

	"github.com/isobyte/isobyte/internal/evidence/prove/read"
	"github.com/isobyte/isobyte/internal/evidence/prove/term"
	"github.com/isobyte/isobyte/internal/tables"
)

// selectRow is the one pure row whose meaning is the engine's own, with no text in the spec.
const selectRow = "Select"

// signature gives the register types of a pure form's operands.
func signature(f *tables.Form) []string {
	switch f.Row.Name {
	case selectRow:
		return []string{tables.Bool, f.Variant, f.Variant}
	case tables.AsFloatRow:
		return []string{tables.U32}
	case tables.AsBitsRow:
		return []string{tables.F32}
	}
	return f.Operands
}

// keepsBits reports whether a form only moves its operand to another kind of register.
func keepsBits(f *tables.Form) bool {
	return f.Row.Name == tables.AsFloatRow || f.Row.Name == tables.AsBitsRow
}

// wanted gives what a target's text for a form must compute.
func (t *Tables) wanted(f *tables.Form, operands []read.Operand) term.Term {
	var args []term.Term
	for _, operand := range operands {
		args = append(args, operand.Value)
	}
	switch {
	case f.Row.Name == selectRow:
		return term.Ite(args[0], args[1], args[2])
	case keepsBits(f):
		return args[0]
	case f.Words == nil:
		return t.meaning(f, args...)
	case args[0].Width() == 64:
		args = []term.Term{term.Resize(args[0], 32), term.High(args[0])}
	default:
		args = []term.Term{term.Resize(args[0], 32)}
	}
	result := t.meanings().Lift(f.Words[0], args...)
	if len(f.Words) == 2 {
		result = term.Join(result, t.meanings().Lift(f.Words[1], args...))
	}
	return result
}

// textCheck compares a form's texts with its meaning.
func (t *Tables) textCheck(reader *read.Reader, f *tables.TargetForm) *check {
	c := newCheck(Form, f.Label(), f.Pos)
	for _, text := range []*tables.Template{f.Emit, f.Bare} {
		for _, operands := range t.operandChoices(f.Form, reader.Target.HoldsFloats()) {
			if text == nil {
				break
			}
			if err := t.addTextGoal(c, reader, f, read.Row{Text: text, Operands: operands}); err != nil {
				c.result.Reason = err.Error() + literalNote(operands)
				break
			}
		}
	}
	return c
}

func (t *Tables) addTextGoal(c *check, reader *read.Reader, f *tables.TargetForm, row read.Row) error {
	want := t.wanted(f.Form, row.Operands)
	row.Width = want.Width()
	row.Float = reader.Target.HoldsFloats() && (f.Result == tables.F32 || f.Row.Name == tables.AsFloatRow)
	reading, err := reader.Read(row)
	if err != nil || isInstance(reader, row, reading) {
		return err
	}
	given, subject := term.True, "the text"
	if row.Text == f.Bare {
		given, subject = term.Within(row.Operands[len(row.Operands)-1].Value, f.Twin[0], f.Twin[1]), "the bare text"
	}
	g := goal{pos: row.Text.Pos}
	for _, operand := range row.Operands {
		given, g.operands = term.And(given, inLiteralRange(operand)), append(g.operands, named{operand.Placeholder, operand.Value})
	}
	g.claim = term.Implies(given, term.And(reading.Defined(), term.Eq(t.observed(f.Form, reading.Result), t.observed(f.Form, want))))
	g.explain = func(values term.Values) string {
		for _, hazard := range reading.Hazards {
			if term.Eval(hazard.When, values) != 0 {
				return "in " + subject + ", " + hazard.What + literalNote(row.Operands)
			}
		}
		return fmt.Sprintf("%s gives %s, and the spec %s%s", subject, show(reading.Result, values), show(want, values), literalNote(row.Operands))
	}
	c.goals = append(c.goals, g)
	return nil
}

// isInstance reports whether a row reads the same with literals as with names that hold their values.
// The goal for names then covers it.
func isInstance(reader *read.Reader, row read.Row, reading read.Reading) bool {
	if literalNote(row.Operands) == "" {
		return false
	}
	row.Operands = slices.Clone(row.Operands)
	for i := range row.Operands {
		row.Operands[i].Literal = nil
	}
	general, err := reader.Read(row)
	return err == nil && general.Result == reading.Result && general.Defined() == reading.Defined()
}

// operandChoices lists each way to make a form's operands names or literals, all names first.
// The passes fold an instruction whose operands are all literals, and a float register is never one.
func (t *Tables) operandChoices(f *tables.Form, holdsFloats bool) [][]read.Operand {
	choices := [][]read.Operand{nil}
	for i, typeName := range signature(f) {
		name, width := f.Row.Shape.Operands[i], term.WidthOf(t.Spec.SortOf(typeName))
		float := holdsFloats && typeName == tables.F32
		kinds := []read.Operand{{Placeholder: name, Value: term.Var(name, width), Float: float}}
		for _, greatest := range read.LiteralRanges(width) {
			if !float {
				kinds = append(kinds, read.Operand{Placeholder: name, Value: literalValue(name, width, greatest), Literal: &greatest})
			}
		}
		var longer [][]read.Operand
		for _, choice := range choices {
			for _, operand := range kinds {
				longer = append(longer, append(slices.Clone(choice), operand))
			}
		}
		choices = longer
	}
	return slices.DeleteFunc(choices, func(choice []read.Operand) bool {
		return !keepsBits(f) && !slices.ContainsFunc(choice, func(o read.Operand) bool { return o.Literal == nil })
	})
}

func literalValue(name string, width int, greatest uint64) term.Term {
	switch {
	case width == term.Truth:
		return term.Const(width, greatest)
	case greatest>>32 == 0:
		return term.Resize(term.Var(name, 32), width)
	}
	return term.Var(name, width)
}

func inLiteralRange(operand read.Operand) term.Term {
	if operand.Literal == nil {
		return term.True
	}
	ranges, least := read.LiteralRanges(operand.Value.Width()), uint64(0)
	if i := slices.Index(ranges, *operand.Literal); i > 0 {
		least = ranges[i-1] + 1
	}
	return term.Within(operand.Value, least, *operand.Literal)
}

func literalNote(operands []read.Operand) (note string) {
	for _, operand := range operands {
		if operand.Literal != nil {
			note += fmt.Sprintf(", when $%s is a literal (Lit%s)", operand.Placeholder, read.RegisterOf(operand.Value.Width()))
		}
	}
	return note
}
