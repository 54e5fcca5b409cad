// Package diagnose words errors for a terminal: one message after another, each with its source
// line and a caret, and with nothing in them that a terminal would obey.
package diagnose

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/text/width"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/reference"
)

const (
	// mostExcerpts bounds the source lines shown; later messages stand alone.
	mostExcerpts = 50
	// margin is how many characters of a long line are kept on each side of the caret.
	margin = 70
)

// Text words an error and all that it joins. read gives a source file, or nil.
func Text(err error, read func(path string) []byte) string {
	p := printer{read: read, files: map[string][]byte{}}
	for _, fault := range Split(err) {
		p.fault(fault)
	}
	return p.text.String()
}

// Split lists the errors that err joins, at any depth.
func Split(err error) []error {
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok {
		if err == nil {
			return nil
		}
		return []error{err}
	}
	var faults []error
	for _, part := range joined.Unwrap() {
		faults = append(faults, Split(part)...)
	}
	return faults
}

type printer struct {
	read     func(path string) []byte
	files    map[string][]byte
	excerpts int
	text     strings.Builder
}

func (p *printer) fault(err error) {
	p.text.WriteString(source.Inert(strings.TrimRight(err.Error(), "\n")) + "\n")
	// The contract fixes this message word for word, so its place goes on the next line.
	if rejection, ok := errors.AsType[*ir.UnsupportedError](err); ok && rejection.Pos.Line != 0 {
		p.text.WriteString("  at " + source.Printable(rejection.Pos.String()) + "\n")
	}
	if hint := suggestion(err); hint != "" {
		p.text.WriteString("  " + hint + "\n")
	}
	for _, pos := range Places(err) {
		p.excerpt(pos)
	}
}

// suggestion asks whether an unknown variant is a misspelling, or gives nothing.
func suggestion(err error) string {
	if rejection, ok := errors.AsType[*ir.UnsupportedError](err); ok && rejection.Suggestion() != "" {
		return "did you mean " + source.Quote(rejection.Suggestion()) + "?"
	}
	return ""
}

// Places gives the places in a program that an error points at.
func Places(err error) []ir.Pos {
	if fault, ok := errors.AsType[*ir.Error](err); ok {
		return []ir.Pos{fault.Pos}
	}
	if fault, ok := errors.AsType[*ir.UnsupportedError](err); ok {
		return []ir.Pos{fault.Pos}
	}
	if fault, ok := errors.AsType[*reference.BoundsError](err); ok {
		return []ir.Pos{fault.Touch.Pos}
	}
	if fault, ok := errors.AsType[*reference.AssertError](err); ok {
		return []ir.Pos{fault.Pos}
	}
	if fault, ok := errors.AsType[*reference.RaceError](err); ok {
		if fault.First.Pos == fault.Second.Pos {
			return []ir.Pos{fault.First.Pos}
		}
		return []ir.Pos{fault.First.Pos, fault.Second.Pos}
	}
	return nil
}

func (p *printer) excerpt(pos ir.Pos) {
	if pos.Line == 0 || p.excerpts == mostExcerpts {
		return
	}
	p.excerpts++
	line, found := p.line(pos)
	if !found {
		return
	}
	before, after := around(line, int(max(pos.Col, 1))-1)
	number := fmt.Sprintf("%4d", pos.Line)
	fmt.Fprintf(&p.text, "%s | %s%s\n", number, before, after)
	if pos.Col != 0 {
		fmt.Fprintf(&p.text, "%*s | %*s^\n", len(number), "", columns(before), "")
	}
}

func (p *printer) line(pos ir.Pos) ([]byte, bool) {
	data, known := p.files[pos.File]
	if !known {
		data, _ = source.Normalize(pos.File, p.read(pos.File))
		p.files[pos.File] = data
	}
	number := int32(0)
	for line := range bytes.Lines(data) {
		if number++; number == pos.Line {
			return bytes.TrimSuffix(line, []byte("\n")), true
		}
	}
	return nil, false
}

// around cuts a line before its nth character, and shortens both halves to the margin.
func around(line []byte, n int) (before, after string) {
	start, cut, end := 0, len(line), len(line)
	count := 0
	for offset := range string(line) {
		if count == n-margin {
			start = offset
		}
		if count == n {
			cut = offset
		}
		if count == n+margin {
			end = offset
			break
		}
		count++
	}
	show := func(part []byte) string { return source.Printable(strings.ReplaceAll(string(part), "\t", "    ")) }
	before, after = show(line[start:cut]), show(line[cut:end])
	if start > 0 {
		before = "..." + before
	}
	if end < len(line) {
		after += "..."
	}
	return before, after
}

func columns(text string) (count int) {
	for _, letter := range text {
		count++
		if kind := width.LookupRune(letter).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			count++
		}
	}
	return count
}
