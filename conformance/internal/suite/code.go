package suite

import (
	"encoding/binary"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/isobyte/isobyte/lower"
)

// CodeRule is something that code in one language must show.
type CodeRule struct {
	// Extension picks the targets by the file extension of their code.
	Extension string `yaml:"extension"`
	// Form names the form whose row provides it. When empty, the target's templates do.
	Form string `yaml:"form"`
	// What completes "the code lacks".
	What string `yaml:"what"`
	// Patterns are regular expressions that must all match. In a later one, <1> stands for the first
	// group of the first. Binary code is read as decimal 32-bit words, with a space around each.
	Patterns []string `yaml:"patterns"`
}

// RulesFor gives those of a case's rules that are for a target's language.
func (c *Case) RulesFor(table *lower.Table) []CodeRule {
	return slices.DeleteFunc(slices.Clone(c.Shows), func(r CodeRule) bool { return r.Extension != table.Execution.Extension })
}

// Holds reports whether a target's code meets the rule. Other languages always do.
func (r *CodeRule) Holds(table *lower.Table, code []byte) (bool, error) {
	if table.Execution.Extension != r.Extension {
		return true, nil
	}
	text := string(code)
	if table.Binary {
		text = decimalWords(code)
	}
	first, err := regexp.Compile(r.Patterns[0])
	if err != nil {
		return false, err
	}
	for _, match := range first.FindAllStringSubmatch(text, -1) {
		if held, err := allMatch(r.Patterns[1:], match[min(1, len(match)-1)], text); held || err != nil {
			return held, err
		}
	}
	return false, nil
}

func allMatch(patterns []string, group, text string) (bool, error) {
	for _, pattern := range patterns {
		matched, err := regexp.MatchString(strings.ReplaceAll(pattern, "<1>", regexp.QuoteMeta(group)), text)
		if !matched {
			return false, err
		}
	}
	return true, nil
}

func decimalWords(code []byte) string {
	text := []byte{' '}
	for ; len(code) >= 4; code = code[4:] {
		text = append(strconv.AppendUint(text, uint64(binary.LittleEndian.Uint32(code)), 10), ' ')
	}
	return string(text)
}
