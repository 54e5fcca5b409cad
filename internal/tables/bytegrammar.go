package tables

import (
	"maps"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/bytecode"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

// byteGrammarFile is the YAML of a byte code. docs/instruction-rows.md describes each key.
type byteGrammarFile struct {
	Instructions yamlx.Map[yamlx.Text] `yaml:"instructions"`
	Get          yamlx.Text            `yaml:"get"`
	Set          yamlx.Text            `yaml:"set"`
	Views        []viewYAML            `yaml:"views"`
}

type viewYAML struct {
	Of    yamlx.Text            `yaml:"of"`
	As    yamlx.Text            `yaml:"as"`
	To    yamlx.Text            `yaml:"to"`
	From  yamlx.Text            `yaml:"from"`
	Twins yamlx.Map[yamlx.Text] `yaml:"twins"`
}

func (t *targetLoader) loadByteGrammar() (ok bool) {
	before := len(*t.faults)
	var file byteGrammarFile
	top, found := readGrammar(t, &file)
	if !found {
		return false
	}
	g := &bytecode.Grammar{Instructions: map[string]bytecode.Encoding{}}
	for _, entry := range file.Instructions {
		g.Instructions[entry.Key] = t.encoding(entry.Value)
	}
	mnemonics := slices.Sorted(maps.Keys(g.Instructions))
	// mnemonic checks one that the assembler writes by itself, and so must know the operands of.
	mnemonic := func(name yamlx.Text, operands int) string {
		if !name.Given() {
			t.faults.Add(top, "the grammar lacks `get` or `set`, or a view lacks `of`, `as`, `to` or `from`", "add the key")
		} else if t.oneOf("instruction", name.Value, name.Pos, mnemonics) && g.Instructions[name.Value].Words() != operands {
			t.faults.Add(name.Pos, "`"+name.Value+"` has the wrong number of operands for this key", "name another instruction")
		}
		return name.Value
	}
	g.Get, g.Set = mnemonic(file.Get, 1), mnemonic(file.Set, 1)
	for _, given := range file.Views {
		view := bytecode.View{Of: mnemonic(given.Of, 0), As: mnemonic(given.As, 0), To: mnemonic(given.To, 0), From: mnemonic(given.From, 0), Twins: map[string]string{}}
		for _, twin := range given.Twins {
			if t.oneOf("instruction", twin.Key, twin.Pos, mnemonics) {
				view.Twins[twin.Key] = mnemonic(twin.Value, g.Instructions[twin.Key].Words())
			}
		}
		g.Views = append(g.Views, view)
	}
	t.Bytecode = g
	return len(*t.faults) == before
}

// encoding reads a list of bytes and kinds of operand.
func (t *targetLoader) encoding(text yamlx.Text) bytecode.Encoding {
	parts := bytecode.Encoding{}
	for word := range strings.FieldsSeq(text.Value) {
		if last := len(parts) - 1; last >= 0 && parts[last].Kind.IsGroup() {
			t.faults.Add(text.Pos, "`"+word+"` follows a group", "put the group last")
		}
		if isNumber(word) {
			parts = append(parts, bytecode.Part{Byte: byte(t.grammarNumber(yamlx.Text{Value: word, Pos: text.Pos}, 8))})
		} else if t.oneOf("kind of operand", word, text.Pos, asStrings(bytecode.Kinds)) {
			parts = append(parts, bytecode.Part{Kind: bytecode.Kind(word)})
		}
	}
	return parts
}

func isNumber(word string) bool { return word[0] >= '0' && word[0] <= '9' }
