package tables

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/isobyte/isobyte/internal/base/asm"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

// GrammarFile is the YAML of an instruction set. docs/instruction-rows.md describes each key.
type GrammarFile struct {
	Header   []yamlx.Text                     `yaml:"header"`
	MaxBound yamlx.Text                       `yaml:"max_bound"`
	Sections yamlx.Map[yamlx.Map[yamlx.Text]] `yaml:"sections"`
	Enums    yamlx.Map[yamlx.Map[yamlx.Text]] `yaml:"enums"`
}

// Grammar is a checked instruction set.
type Grammar struct {
	asm.Grammar
	// Sections names the parts of a module, in their order.
	Sections []string
	// Homes gives the section of each opcode.
	Homes map[string]string
}

// boundWord marks the word of the header that is above every id.
const boundWord = "bound"

// readGrammar decodes the file that `grammar:` names, and gives its place.
func readGrammar[File any](t *targetLoader, file *File) (top source.Pos, ok bool) {
	name := t.inherited(func(f *TargetFile) yamlx.Text { return f.Grammar })
	if t.matching("grammar", name, `.*`, "name the file of opcodes, as in spirv/grammar.yaml"); !name.Given() {
		return top, false
	}
	text, found := t.readTemplate(name)
	return text.Pos, found && yamlx.File(text.Pos.File, []byte(text.Value), file, t.faults)
}

func (t *targetLoader) loadGrammar() (ok bool) {
	before := len(*t.faults)
	var file GrammarFile
	top, found := readGrammar(t, &file)
	if !found {
		return false
	}
	g := &Grammar{Sections: file.Sections.Keys(), Homes: map[string]string{}}
	g.Bound, g.Enums = -1, map[string][]asm.Entry{}
	for i, word := range file.Header {
		if word.Value == boundWord {
			g.Bound, word.Value = i, "0"
		}
		g.Header = append(g.Header, t.grammarNumber(word, 32))
	}
	if g.Bound < 0 {
		t.faults.Add(top, "the header has no `bound`", "write it in place of the word that is above every id")
	}
	if file.MaxBound.Given() {
		g.MaxBound = t.grammarNumber(file.MaxBound, 32)
	}
	for _, section := range file.Sections {
		for _, opcode := range section.Value {
			if g.Homes[opcode.Key] != "" {
				t.faults.Add(opcode.Pos, fmt.Sprintf("`%s` is given twice", opcode.Key), "keep one of the two")
			}
			g.Opcodes, g.Homes[opcode.Key] = append(g.Opcodes, t.grammarEntry(opcode, 16, file.Enums.Keys())), section.Key
		}
	}
	for _, enum := range file.Enums {
		for _, enumerant := range enum.Value {
			g.Enums[enum.Key] = append(g.Enums[enum.Key], t.grammarEntry(enumerant, 32, file.Enums.Keys()))
		}
	}
	t.Grammar = g
	return len(*t.faults) == before
}

func (t *targetLoader) grammarNumber(text yamlx.Text, bits int) uint32 {
	number, err := strconv.ParseUint(text.Value, 0, bits)
	if err != nil {
		t.faults.Add(text.Pos, fmt.Sprintf("`%s` is no number of %d bits", text.Value, bits), "write it in decimal or 0x hex")
	}
	return uint32(number)
}

// grammarEntry reads a number and the kinds of the operands that follow it.
func (t *targetLoader) grammarEntry(given yamlx.Entry[yamlx.Text], bits int, enums []string) asm.Entry {
	code, kinds, _ := strings.Cut(given.Value.Value, " ")
	entry := asm.Entry{Name: given.Key, Code: t.grammarNumber(yamlx.Text{Value: code, Pos: given.Pos}, bits)}
	for kind := range strings.FieldsSeq(kinds) {
		if _, enum := asm.Kind(kind).Split(); enum != "" {
			t.oneOf("kind of operand", enum, given.Pos, slices.Concat(enums, asStrings([]asm.Kind{asm.Result, asm.Unique, asm.ID, asm.Number, asm.Wide, asm.String})))
		}
		if last := len(entry.Operands) - 1; last >= 0 && entry.Operands[last].Repeats() {
			t.faults.Add(given.Pos, "an operand follows one that repeats", "put the * on the last operand only")
		}
		entry.Operands = append(entry.Operands, asm.Kind(kind))
	}
	return entry
}

// Mnemonics gives the opcodes' names, sorted.
func (g *Grammar) Mnemonics() []string { return slices.Sorted(maps.Keys(g.Homes)) }
