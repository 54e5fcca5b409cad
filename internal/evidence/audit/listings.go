package audit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/spec"
)

// listing is some lines of a file, as the page's script takes them.
type listing struct {
	First int `json:"first"`
	// Lines are places in the page's one table of lines, since examples have most in common.
	Lines []int `json:"lines"`
	// Marked counts from 0.
	Marked []int `json:"marked,omitempty"`
}

type lineTable struct {
	lines  []string
	places map[string]int
}

func (t *lineTable) listing(first int, lines []string, marks func(i int) bool) *listing {
	l := &listing{First: first}
	for i, line := range lines {
		place, known := t.places[line]
		if !known {
			place = len(t.lines)
			t.places[line] = place
			t.lines = append(t.lines, line)
		}
		l.Lines = append(l.Lines, place)
		if marks(i) {
			l.Marked = append(l.Marked, i)
		}
	}
	return l
}

func splitLines(text string) []string {
	return strings.Split(strings.TrimRight(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), "\n")
}

// A row's key is indented once under its section, and twice more when features guard it.
const (
	rowIndent        = "  "
	guardedRowIndent = "      "
)

// row gives the table row around a line, with its comment. It is nil for a file that is not built in.
func (t *lineTable) row(at ir.Pos, indent string) *listing {
	data, err := spec.Files.ReadFile(strings.TrimPrefix(at.File, "spec/"))
	lines, own := splitLines(string(data)), int(at.Line)-1
	if err != nil || own < 0 || own >= len(lines) {
		return nil
	}
	inner := func(i int) bool { return i < len(lines) && strings.HasPrefix(lines[i], indent+" ") }
	first, end := own, own+1
	for first > 0 && inner(first) {
		first--
	}
	for first > 0 && strings.HasPrefix(lines[first-1], indent+"#") {
		first--
	}
	for inner(end) {
		end++
	}
	return t.listing(first+1, lines[first:end], func(i int) bool { return first+i == own })
}

func (t *lineTable) plain(text string) *listing {
	return t.listing(1, splitLines(text), func(int) bool { return false })
}

var placeholder = regexp.MustCompile(`\$\{[^}]*\}|\$\w+`)

// code marks the lines that have, in order, the fixed parts of some line of a row's text.
func (t *lineTable) code(code, rowText string) *listing {
	var patterns []*regexp.Regexp
	for _, line := range splitLines(rowText) {
		// A line of only brackets and placeholders would match nearly anything.
		if fixed := placeholder.Split(strings.TrimSpace(line), -1); strings.Trim(strings.Join(fixed, ""), " {}();=") != "" {
			patterns = append(patterns, regexp.MustCompile(strings.Join(mapped(fixed, regexp.QuoteMeta), ".+")))
		}
	}
	lines := splitLines(code)
	return t.listing(1, lines, func(i int) bool {
		return slices.ContainsFunc(patterns, func(p *regexp.Regexp) bool { return p.MatchString(lines[i]) })
	})
}
