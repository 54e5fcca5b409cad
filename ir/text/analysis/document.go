package analysis

import (
	"cmp"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/isobyte/isobyte/ir/text/internal/syntax"
)

const byteOrderMark = "\uFEFF"

// Position is a place between two characters, as editors count: from 0, and the column in UTF-16 code
// units. A line ends with LF, CRLF or CR. A place beyond its line or its text means the end of that.
type Position struct{ Line, Column int }

// Range runs from Start up to End.
type Range struct{ Start, End Position }

// Edit replaces part of a text.
type Edit struct {
	Range Range
	Text  string
}

// Apply gives a text with the edit made.
func (e Edit) Apply(text string) string {
	start, end := offsetOf(text, e.Range.Start), offsetOf(text, e.Range.End)
	return text[:min(start, end)] + e.Text + text[max(start, end):]
}

// cutLine splits a text after its first line, whose end it leaves out.
func cutLine(text string) (line, rest string, ended bool) {
	end := strings.IndexAny(text, "\r\n")
	switch {
	case end < 0:
		return text, "", false
	case strings.HasPrefix(text[end:], "\r\n"):
		return text[:end], text[end+2:], true
	}
	return text[:end], text[end+1:], true
}

func offsetOf(text string, at Position) int {
	rest := text
	for n := 0; n < at.Line && rest != ""; n++ {
		_, rest, _ = cutLine(rest)
	}
	line, _, _ := cutLine(rest)
	return len(text) - len(rest) + len(firstUnits(line, at.Column))
}

// firstUnits gives the start of a line that fits in so many UTF-16 code units.
func firstUnits(line string, count int) string {
	for i, r := range line {
		if count -= utf16.RuneLen(r); count < 0 {
			return line[:i]
		}
	}
	return line
}

func units(text string) (count int) {
	for _, r := range text {
		count += utf16.RuneLen(r)
	}
	return count
}

// Document is one version of a file's text. It never changes, and is parsed when that is first needed.
type Document struct {
	path, text string
	// saved marks a file that is not open. An editor would hide its byte-order mark.
	saved, builtIn bool
	// lines are those that the parser sees.
	lines   func() []string
	outline func() *syntax.Outline
}

// NewDocument makes a document. Its imports are found from the folder of its path.
func NewDocument(path, text string) *Document {
	d := &Document{path: path, text: text}
	normal := sync.OnceValue(func() string {
		normal, _ := new(syntax.Budget).Normalize(path, []byte(text)) // The check reports what is no text.
		return normal
	})
	d.lines = sync.OnceValue(func() []string { return strings.Split(normal(), "\n") })
	d.outline = sync.OnceValue(func() *syntax.Outline { return syntax.ParseOutline(path, normal()) })
	return d
}

// Path gives the path that the document was made with.
func (d *Document) Path() string { return d.path }

// Text gives the text that the document was made with.
func (d *Document) Text() string { return d.text }

// margin counts the code units at the start of a line that the editor has and the parser drops.
func (d *Document) margin(line int) int {
	if line == 0 && !d.saved && strings.HasPrefix(d.text, byteOrderMark) {
		return 1
	}
	return 0
}

func (d *Document) place(at Position) syntax.Pos {
	lines := d.lines()
	if at.Line >= len(lines) {
		at = Position{len(lines) - 1, len(d.text)}
	}
	at.Line = max(at.Line, 0)
	before := firstUnits(lines[at.Line], at.Column-d.margin(at.Line))
	return syntax.Pos{Line: int32(at.Line + 1), Col: int32(utf8.RuneCountInString(before) + 1)}
}

// split cuts the line of a place there, and gives its index.
func (d *Document) split(at syntax.Pos) (index int, before, after string) {
	index = min(max(int(at.Line), 1), len(d.lines())) - 1
	line, col := d.lines()[index], int32(1)
	for i := range line {
		if col >= at.Col {
			return index, line[:i], line[i:]
		}
		col++
	}
	return index, line, ""
}

// span gives the range of a text that starts at a place, up to the end of that line.
func (d *Document) span(at syntax.Pos, text string) Range {
	line, before, _ := d.split(at)
	text, _, _ = strings.Cut(text, "\n")
	start := d.margin(line) + units(before)
	return Range{Position{line, start}, Position{line, start + units(text)}}
}

// locate gives the token at a place. A word such as `proc` or `import` comes with the name after it.
func (d *Document) locate(at syntax.Pos) Location {
	_, _, rest := d.split(at)
	end := 0
	for token := range syntax.Tokens(rest) {
		if end > 0 && !isName(token) && token.Kind != syntax.String || token.Kind == syntax.Comment {
			break
		}
		first := end == 0
		if end += strings.Index(rest[end:], token.Text) + len(token.Text); !first || !isDeclarationWord(token.Text) {
			break
		}
	}
	return Location{Path: d.path, BuiltIn: d.builtIn, Range: d.span(at, rest[:end])}
}

// between gives the source from one place up to another.
func (d *Document) between(from, to syntax.Pos) string {
	first, skipped, _ := d.split(from)
	last, _, dropped := d.split(to)
	text := strings.Join(d.lines()[first:last+1], "\n")
	return strings.TrimSpace(text[len(skipped) : len(text)-len(dropped)])
}

func comparePlaces(a, b syntax.Pos) int {
	return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Col, b.Col))
}

func precedes(a, b syntax.Pos) bool { return comparePlaces(a, b) < 0 }
