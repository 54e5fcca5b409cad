// Package format lays out the text form.
//
// It copies the source's tokens and comments in order, keeps its line breaks, and decides only the
// white space between them. So it cannot lose a comment or undo sugar.
package format

import (
	"strings"
	"unicode/utf8"

	"github.com/isobyte/isobyte/internal/language/syntax"
)

// These bounds keep the output's size in proportion to the input's.
const (
	maxIndent       = 72
	maxCommentStart = 80
)

// bracket is an open bracket.
type bracket struct {
	// indent is that of the line that closes it.
	indent int
	// block is false for a list, where a comma may end a line.
	block bool
}

// trailing is what lines up with its like on the lines around: a comment that ends a line of code,
// or the type of a field.
type trailing struct {
	line, indent  int32
	offset, width int
}

type formatter struct {
	spacing map[syntax.Pos]syntax.Spacing
	out     []byte
	open    []bracket
	// last is the token written last.
	last syntax.Token
	// line is the source line on which last ends.
	line int32
	// indent and start describe the line being written.
	indent, start int
	// continued says that a line break here is inside a statement or an element of a list.
	continued bool
	// inClause holds from a `case` to its colon.
	inClause        bool
	comments, types []trailing
}

// Source formats a file. An error is a source.ErrorList.
func Source(name string, data []byte) ([]byte, error) {
	var budget syntax.Budget
	text, err := budget.Normalize(name, data)
	if err != nil {
		return nil, err
	}
	spacing, err := syntax.Layout(name, text, &budget)
	if err != nil {
		return nil, err
	}
	f := formatter{spacing: spacing, out: make([]byte, 0, len(text)+1), open: []bracket{{indent: -1, block: true}}}
	for token := range syntax.Tokens(text) {
		if token.Kind == syntax.Newline {
			f.continued = false
		} else {
			f.write(token)
		}
	}
	if len(f.out) > 0 {
		f.out = append(f.out, '\n')
	}
	return f.aligned(), nil
}

func isOpener(t syntax.Token) bool { return t.Text == "(" || t.Text == "[" || t.Text == "{" }

func isCloser(t syntax.Token) bool { return t.Text == ")" || t.Text == "]" || t.Text == "}" }

func (f *formatter) write(token syntax.Token) {
	switch {
	case len(f.out) == 0:
	case token.Line > f.line:
		f.breakLine(token)
	case f.needsSpace(token):
		f.out = append(f.out, ' ')
		if strings.HasPrefix(token.Text, "//") {
			f.comments = append(f.comments, f.here(token))
		} else if f.spacing[token.Pos] == syntax.FieldType && f.indent > 0 && (f.types == nil || f.types[len(f.types)-1].line < token.Line) {
			f.types = append(f.types, f.here(token))
		}
	}
	text := token.Text
	if token.Kind == syntax.Comment {
		text = strings.TrimRight(text, " \t")
	} else {
		f.track(token)
	}
	f.out = append(f.out, text...)
	f.last, f.line = token, token.Line+int32(strings.Count(text, "\n"))
}

func (f *formatter) here(token syntax.Token) trailing {
	return trailing{line: token.Line, indent: int32(f.indent), offset: len(f.out), width: utf8.RuneCount(f.out[f.start:])}
}

func (f *formatter) track(token syntax.Token) {
	inner := f.open[len(f.open)-1]
	switch {
	case f.spacing[token.Pos] == syntax.StartsClause:
		f.inClause = true
	case token.Text == ":" && inner.block:
		f.inClause = false
	case token.Text == "{" && f.spacing[token.Pos] == 0:
		f.open = append(f.open, bracket{indent: inner.indent + 1, block: true})
	case isOpener(token):
		f.open = append(f.open, bracket{indent: f.indent})
	case isCloser(token):
		f.open = f.open[:len(f.open)-1]
	}
	f.continued = !isOpener(token) && token.Text != ";" && (token.Text != "," || inner.block) && (token.Text != ":" || !inner.block)
}

// breakLine starts a line, after at most one empty one.
func (f *formatter) breakLine(token syntax.Token) {
	if token.Line > f.line+1 && !isOpener(f.last) && !isCloser(token) {
		f.out = append(f.out, '\n')
	}
	f.indent = f.open[len(f.open)-1].indent
	if !isCloser(token) && f.spacing[token.Pos] != syntax.StartsClause {
		f.indent++
		if f.continued && (!f.inClause || !f.open[len(f.open)-1].block) {
			f.indent++
		}
	}
	f.out = append(f.out, '\n')
	f.start = len(f.out)
	for range min(f.indent, maxIndent) {
		f.out = append(f.out, '\t')
	}
}

func (f *formatter) needsSpace(token syntax.Token) bool {
	last := f.last
	if token.Kind == syntax.Comment || last.Kind == syntax.Comment {
		return true
	}
	if last.Op != nil && token.Op != nil && syntax.SignAt(last.Text+token.Text) != last.Op {
		return true // The two would read as one other sign.
	}
	inList := !f.open[len(f.open)-1].block
	switch token.Text {
	case ",", ";", ":", ".", "..", ")", "]":
		return false
	case "}":
		return !inList && last.Text != "{"
	}
	switch last.Text {
	case ".", "..", "(", "[":
		return false
	case "{":
		return !inList
	}
	spacing := f.spacing[token.Pos]
	return spacing != syntax.Attached && spacing != syntax.Tight && f.spacing[last.Pos] != syntax.Tight
}
