package tables

import (
	"cmp"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/bytecode"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

// byteGrammarFile is the YAML of a byte code. docs/instruction-rows.md describes each key.
type byteGrammarFile struct {
	Instructions yamlx.Map[yamlx.Text] `yaml:"instructions"`
	Get          yamlx.Text            `yaml:"get"`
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
	if g.Get = file.Get.Value; !slices.Contains(g.Instructions[g.Get], bytecode.Part{Kind: bytecode.Register}) || g.Instructions[g.Get].Words() != 1 {
		t.faults.Add(cmp.Or(file.Get.Pos, top), "`get` names no instruction whose one operand is a register", "write it like `get: local.get`")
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
