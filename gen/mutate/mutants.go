package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/generated/operators"
	"github.com/isobyte/isobyte/internal/tables"
)

// mutant is one change to one text. Its exported fields are those of mutation.Mutant.
type mutant struct {
	Name, Place string
	Forms       []string
	Refused     bool

	// subject is nil for a mutant of the passes, which has patches.
	subject       *subject
	patches       []patch
	pos           source.Pos
	before, after string
}

func (m *mutant) subjectName() string {
	if m.subject == nil {
		return passesName
	}
	return m.subject.Name
}

// text is a row's text, a declaration or a helper, with the edits to try on it.
type text struct {
	name, value string
	pos         source.Pos
	forms       []string
	edits       []edit
}

func (t *tree) mutantsOf(s *subject) (mutants []*mutant) {
	for _, text := range slices.Concat(rowTexts(s.Target), helperTexts(s.Target), declarationTexts(s.Target)) {
		seen, repeats := map[string]bool{text.value: true}, map[string]int{}
		for _, e := range text.edits {
			name := text.name + ": " + e.what
			if repeats[name]++; repeats[name] > 1 {
				name += fmt.Sprintf(" #%d", repeats[name])
			}
			if !seen[e.result] {
				seen[e.result] = true
				mutants = append(mutants, &mutant{
					Name: name, Place: fmt.Sprintf("%s:%d", text.pos.File, text.pos.Line), Forms: text.forms,
					subject: s, pos: text.pos, before: text.value, after: e.result,
				})
			}
		}
	}
	return mutants
}

// rowTexts gives each text once, under the name of the first form that has it.
func rowTexts(target *tables.Target) (texts []*text) {
	byPlace := map[place]*text{}
	for _, f := range target.Texts() {
		for _, template := range []*tables.Template{f.Emit, f.Bare} {
			if template == nil {
				continue
			}
			if byPlace[placeOf(template)] == nil {
				t := &text{name: f.Label(), value: template.Text, pos: template.Pos, edits: rowEdits(target, f, template)}
				if template == f.Bare {
					t.name += " bare"
				}
				byPlace[placeOf(template)], texts = t, append(texts, t)
			}
			byPlace[placeOf(template)].forms = append(byPlace[placeOf(template)].forms, f.Name)
		}
	}
	return texts
}

func rowEdits(target *tables.Target, f *tables.TargetForm, template *tables.Template) []edit {
	value, shape := template.Text, f.Row.Shape
	edits := slices.Concat(otherOperators(target, f, template == f.Bare), tokenEdits(value, swaps))
	if f.Emit == template && f.Bare != nil {
		edits = append(edits, edit{"no guard", f.Bare.Text})
	}
	if !commutes(f.Form) {
		edits = append(edits, swapOperands(value, shape.Operands)...)
	}
	edits = append(edits, swapOperands(value, shape.Blocks)...)
	if shape.Result == "" && shape.Literal == "" && len(shape.Blocks) == 0 {
		edits = append(edits, dropLines(value)...)
	}
	if edits = append(edits, numberEdits(value)...); len(edits) == 0 {
		return lastResort(target, shape, value)
	}
	return edits
}

// lastResort breaks a text that only passes a value on, or only repeats a body.
func lastResort(target *tables.Target, shape tables.Shape, value string) []edit {
	if exit := target.Form("Exit").Emit; strings.Contains(value, "$body") && exit != nil {
		return []edit{{"one pass", strings.Replace(value, "$body", "$body\n"+strings.ReplaceAll(exit.Text, "$loop", "$id"), 1)}}
	}
	if len(shape.Operands) == 0 {
		return nil
	}
	if slices.Contains(shape.Blocks, "then") {
		return []edit{{"drop $then", strings.Replace(value, "$then", "", 1)}}
	}
	operand, one := "$"+shape.Operands[len(shape.Operands)-1], "1"
	if target.Format != tables.InstructionFormat {
		one = strings.NewReplacer("${n.literal}", one, "${n}", one, "$n", one).Replace(target.Form("LitU32").Emit.Text)
	}
	return []edit{{operand + " to 1", strings.ReplaceAll(value, operand, one)}}
}

// otherOperators gives the text of the same row at each other kind of number, and that of the next row
// of the same shape.
func otherOperators(target *tables.Target, f *tables.TargetForm, bare bool) (edits []edit) {
	if f.Operands == nil || f.Row.Kind == kind.Cast {
		return nil
	}
	borrow := func(other *tables.TargetForm) {
		template := other.Emit
		if template == nil || bare && other.Bare != nil {
			template = other.Bare
		}
		edits = append(edits, edit{"as " + other.Name, template.Text})
	}
	for _, other := range target.Forms {
		if other.Row == f.Row && other.Support == kind.Native && differInKind(other.Operands[0], f.Operands[0]) {
			borrow(other)
		}
	}
	texts := target.Texts()
	at := slices.Index(texts, f)
	for _, other := range slices.Concat(texts[at+1:], texts[:at]) {
		if slices.Equal(other.Features, f.Features) && other.Row.Kind == f.Row.Kind && other.Variant == f.Variant &&
			slices.Equal(other.Operands, f.Operands) && other.Result == f.Result && other.Predicate() == f.Predicate() {
			borrow(other)
			break
		}
	}
	return edits
}

// differInKind reports whether two types read the same number of bits in different ways.
func differInKind(a, b string) bool {
	first, second := variant.Type(a).Format(), variant.Type(b).Format()
	return first.Bits == second.Bits && first.Kind != second.Kind
}

// commutes reports whether swapping an operator's operands leaves its meaning as it is.
func commutes(f *tables.Form) bool {
	meaning := operators.Scalar(form.Named(f.Name))
	if meaning == nil || f.Row.Kind == kind.Atomic || len(f.Operands) != 2 || f.Operands[0] != f.Operands[1] {
		return false
	}
	samples := []uint64{0, 1, 2, 7, 0x80000001}
	for _, a := range samples {
		for _, b := range samples {
			if meaning(a, b, 0) != meaning(b, a, 0) {
				return false
			}
		}
	}
	return true
}

func helperTexts(target *tables.Target) (texts []*text) {
	for _, helper := range target.Helpers {
		value := strings.TrimSpace(helper.Text)
		t := &text{name: "helper " + helper.Name, value: value, pos: helper.Pos, edits: append(tokenEdits(value, swaps), numberEdits(value)...)}
		names := func(template *tables.Template) bool {
			return template != nil && slices.Contains(target.HelpersOf(template.Text), helper)
		}
		for _, f := range target.Texts() {
			if names(f.Emit) || names(f.Bare) {
				t.forms = append(t.forms, f.Name)
			}
		}
		// A text target may inherit a helper that it never emits.
		if t.forms != nil || names(target.Module) || target.Format == tables.InstructionFormat {
			texts = append(texts, t)
		}
	}
	return texts
}

func declarationTexts(target *tables.Target) (texts []*text) {
	for _, list := range target.Declarations {
		seen := map[place]bool{}
		for _, space := range slices.Sorted(maps.Keys(list.Spaces)) {
			if template := list.Spaces[space]; !seen[placeOf(template)] {
				seen[placeOf(template)] = true
				texts = append(texts, &text{
					name: list.Name + "." + space, value: template.Text, pos: template.Pos, edits: tokenEdits(template.Text, visibility),
				})
			}
		}
	}
	return texts
}
