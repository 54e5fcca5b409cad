package editor

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/isobyte/isobyte/internal/language/syntax"
)

// tokens are a document's. What stands at the cursor is read from them, since its line may not parse.
type tokens []syntax.Token

// at gives a line end for an index beyond either end.
func (list tokens) at(i int) syntax.Token {
	if i < 0 || i >= len(list) {
		return syntax.Token{Kind: syntax.Newline}
	}
	return list[i]
}

// from gives the index of the first token that does not start before a place.
func (list tokens) from(at syntax.Pos) int {
	i, _ := slices.BinarySearchFunc(list, at, func(t syntax.Token, at syntax.Pos) int { return comparePlaces(t.Pos, at) })
	return i
}

// onLine gives the token at an index if that is on a line, and otherwise a line end.
func (list tokens) onLine(i int, line int32) syntax.Token {
	if t := list.at(i); t.Line == line {
		return t
	}
	return list.at(-1)
}

// opener gives the index of the innermost bracket that is open before a token, or -1.
func (list tokens) opener(i int) int {
	for depth := 0; i > 0; {
		i--
		switch list[i].Text {
		case ")", "]", "}":
			depth++
		case "(", "[", "{":
			if depth--; depth < 0 {
				return i
			}
		}
	}
	return -1
}

// chainStart gives the first token of what ends with another, such as `a[i].b`, `f(x).y` or `(a + b)`.
func (list tokens) chainStart(last int) int {
	for i := last; ; {
		t, before := list.at(i), list.onLine(i-1, list.at(i).Line)
		switch {
		case t.Text == ")" || t.Text == "]":
			if i = list.opener(i); i < 0 {
				return last
			}
			if !endsOperand(list.onLine(i-1, list[i].Line)) {
				return i
			}
			i--
		case before.Text == "." && endsOperand(list.at(i-2)):
			i -= 2
		default:
			return i
		}
	}
}

// expr parses the tokens from one index to another, and gives nil if they are no expression.
func (list tokens) expr(first, last int) syntax.Expr {
	var text strings.Builder
	for i := first; i <= last; i++ {
		if t := list.at(i); t.Kind != syntax.Comment && t.Kind != syntax.Newline {
			text.WriteString(t.Text + " ")
		}
	}
	e, err := syntax.ParseExpr("", text.String())
	if err != nil {
		return nil
	}
	return e
}

// commentOf gives the comments on the lines just above a declaration, or else the one that ends its line.
func (list tokens) commentOf(at syntax.Pos) string {
	first := list.from(syntax.Pos{Line: at.Line})
	start := first
	for list.standsAlone(start-1) && endOf(list[start-1]).Line == list.at(start).Line-1 {
		start--
	}
	if start < first {
		return prose(list[start:first])
	}
	for i := list.from(at); list.at(i).Line == at.Line; i++ {
		if list[i].Kind == syntax.Comment {
			return prose(list[i : i+1])
		}
	}
	return ""
}

func (list tokens) standsAlone(i int) bool {
	return list.at(i).Kind == syntax.Comment && list.at(i-1).Line < list[i].Line
}

// heading gives the comment that starts a file, unless that belongs to the first declaration.
func (list tokens) heading() string {
	for i := 0; list.at(i).Kind == syntax.Comment; i++ {
		if list.at(i+1).Line != endOf(list[i]).Line+1 {
			return prose(list[:i+1])
		}
	}
	return ""
}

func prose(comments tokens) string {
	lines := make([]string, len(comments))
	for i, comment := range comments {
		text := comment.Text[2:]
		if comment.Text[1] == '*' {
			text = strings.TrimSuffix(text, "*/")
		}
		lines[i] = strings.TrimSpace(text)
	}
	return strings.Join(lines, "\n")
}

func endOf(t syntax.Token) syntax.Pos {
	last := strings.LastIndexByte(t.Text, '\n')
	width := int32(utf8.RuneCountInString(t.Text[last+1:]))
	if last < 0 {
		return syntax.Pos{Line: t.Line, Col: t.Col + width}
	}
	return syntax.Pos{Line: t.Line + int32(strings.Count(t.Text, "\n")), Col: 1 + width}
}

func isName(t syntax.Token) bool { return t.Kind == syntax.Word || t.Kind == syntax.QuotedName }

func isNameOrKeyword(t syntax.Token) bool { return isName(t) || t.Kind == syntax.Keyword }

func isDeclarationWord(text string) bool { return slices.Contains(syntax.DeclarationWords, text) }

// leadsValue reports whether a word that is not reserved has an expression after it.
func leadsValue(t syntax.Token) bool {
	return slices.Contains([]string{"in", "step", "case", "switch", "binding"}, t.Text)
}

func endsOperand(t syntax.Token) bool {
	return isName(t) && !leadsValue(t) || t.Text == ")" || t.Text == "]" || slices.Contains(syntax.IDWords, t.Text)
}

// nameOf gives the name that a token spells.
func nameOf(t syntax.Token) string {
	if t.Kind == syntax.QuotedName {
		name, _ := strconv.Unquote(t.Text[1:]) // One with a bad escape names nothing.
		return name
	}
	return t.Text
}

// spelled gives a name as it must be written.
func spelled(name string) string {
	if name == "_" || syntax.IsIdentifier(name) {
		return name
	}
	return syntax.Quote(name)
}
