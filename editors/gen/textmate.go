package main

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/editor"
)

type grammar struct {
	Comment   string `json:"comment"`
	Name      string `json:"name"`
	ScopeName string `json:"scopeName"`
	Patterns  []rule `json:"patterns"`
}

type rule struct {
	Name     string       `json:"name,omitempty"`
	Match    string       `json:"match,omitempty"`
	Begin    string       `json:"begin,omitempty"`
	End      string       `json:"end,omitempty"`
	Captures map[int]rule `json:"captures,omitempty"`
	Patterns []rule       `json:"patterns,omitempty"`
}

const (
	identifier = `[\p{L}_][\p{L}0-9_]*`
	// notMember holds where no selector's dot comes before. That of `0..n` is none.
	notMember = `(?<![^.]\.)`
	// notAssigned holds after a word that starts no assignment, in which it would be a name.
	notAssigned = `(?!\s*(?:[.,\[]|[-+*/%&|^<>:]*=|\+\+|--))`
	// number takes the dots of neither `0..n` nor `7.x`.
	number = `\b0[xX][0-9a-fA-F_]*(?:\.[0-9a-fA-F_]*)?[pP][-+]?\w+` +
		`|(?:\b\d[\d_]*(?:\.(?![.\p{L}_])[\d_]*)?|(?<![.\w])\.\d[\d_]*)(?:[eE][-+]?\d+)?\w*`
)

func scope(name string) string { return name + ".isobyte" }

func anyOf(words []string) string { return `\b(` + strings.Join(words, "|") + `)\b` }

func groups(scopes ...string) map[int]rule {
	captures := map[int]rule{}
	for i, name := range scopes {
		captures[i+1] = rule{Name: scope(name)}
	}
	return captures
}

func without(words []string, others ...[]string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(slices.Concat(others...), word) })
}

// textMate gives the grammar. A word that is not reserved is marked only where the parser would take it for one.
func textMate(words editor.Vocabulary) ([]byte, error) {
	escapes := []rule{{Name: scope("constant.character.escape"), Match: `\\(?:x\h{2}|u\h{4}|U\h{8}|[0-7]{3}|.)`}}
	var operators []string
	for _, sign := range words.Operators {
		operators = append(operators, regexp.QuoteMeta(sign))
	}
	leaders := slices.Concat(words.Declarations, without(words.Statements, words.Declarations), words.Inner)
	afterOperand := `(?<=[\w)\]"'] )(?<!\b` + strings.Join(leaders, ` |\b`) + ` )`
	patterns := []rule{
		{Name: scope("comment.line.double-slash"), Match: `//.*`},
		{Name: scope("comment.block"), Begin: `/\*`, End: `\*/`},
		{Name: scope("variable.other.quoted"), Match: `\$"(?:[^"\\]|\\.)*"`},
		{Name: scope("string.quoted.double"), Begin: `"`, End: `"|$`, Patterns: escapes},
		{Name: scope("string.quoted.single"), Begin: `'`, End: `'|$`, Patterns: escapes},
		{Name: scope("string.quoted.raw"), Begin: "`", End: "`"},
		{Match: `^(type)\s+(` + identifier + `)`, Captures: groups("storage.type", "entity.name.type")},
		{Match: `^(func|proc|kernel|pipeline)\s+(?!` + anyOf(words.Reserved) + `)(` + identifier + `)`,
			Captures: map[int]rule{1: {Name: scope("storage.type")}, 3: {Name: scope("entity.name.function")}}},
		{Name: scope("storage.type"), Match: `^` + anyOf(words.Declarations) + notAssigned},
		{Name: scope("variable.language"), Match: anyOf(words.IDs)},
		{Name: scope("constant.language"), Match: anyOf(words.Truths)},
		{Name: scope("keyword.control"), Match: anyOf(without(words.Reserved, words.IDs, words.Truths))},
		{Match: `(?:^|(?<=[{;:]))\s*` + anyOf(without(words.Statements, words.Reserved)) + notAssigned, Captures: groups("keyword.control")},
		{Name: scope("keyword.other"), Match: afterOperand + anyOf(without(words.Inner, words.Reserved))},
		{Name: scope("support.type"), Match: notMember + anyOf(words.Types)},
		{Name: scope("support.function"), Match: notMember + anyOf(words.Calls) + `(?=\s*\()`},
		{Name: scope("entity.name.function"), Match: `\b` + identifier + `(?=\()`},
		{Name: scope("constant.numeric"), Match: number},
		{Name: scope("keyword.operator"), Match: strings.Join(operators, "|")},
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(grammar{Comment: notice, Name: "isobyte", ScopeName: "source.isobyte", Patterns: patterns})
	return text.Bytes(), err
}
