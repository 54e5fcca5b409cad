package tables

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/bytecode"
	"github.com/isobyte/isobyte/internal/base/source"
)

// ownPrefix starts each name that a target's texts declare.
const ownPrefix = "iso_"

// checkByteWords reports each word of a target in BytesFormat that its assembler could not know.
func (t *targetLoader) checkByteWords() {
	if !t.loadByteGrammar() {
		return
	}
	checker := wordChecker{t, slices.Sorted(maps.Keys(t.Bytecode.Instructions))}
	seen := map[source.Pos]bool{}
	for _, template := range t.templates() {
		if !seen[template.Pos] {
			seen[template.Pos] = true
			checker.text(template.Text, t.firstLine(template))
		}
	}
	for _, helper := range t.Helpers {
		checker.text(helper.Text, helper.firstLine())
	}
	for _, texts := range t.Attributes {
		checker.text(strings.Join(texts, " "), t.top)
	}
}

type wordChecker struct {
	*targetLoader
	mnemonics []string
}

func (c wordChecker) text(text string, pos source.Pos) {
	for line := range strings.Lines(text) {
		for _, word := range bytecode.Words(line) {
			if !c.knows(word) {
				c.oneOf("instruction", word, pos, c.mnemonics)
			}
		}
		pos.Line++
	}
}

func (c wordChecker) knows(word string) bool {
	punctuation := []string{bytecode.LocalWord, bytecode.ParameterWord, bytecode.OpenWord, bytecode.CloseWord}
	if c.Bytecode.Instructions[word] != nil || isNumber(word) || word[0] == '"' || strings.HasPrefix(word, ownPrefix) || slices.Contains(punctuation, word) {
		return true
	}
	// A placeholder may stand for part of a mnemonic, as in ${type}.add.
	plain := placeholder.Split(word, -1)
	for i := range plain {
		plain[i] = regexp.QuoteMeta(plain[i])
	}
	return len(plain) > 1 && slices.ContainsFunc(c.mnemonics, regexp.MustCompile("^"+strings.Join(plain, ".*")+"$").MatchString)
}
