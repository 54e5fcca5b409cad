package editor

import (
	"strings"
	"unicode/utf16"
)

// Position is a place between two characters, as editors count: from 0, and the column in UTF-16 code
// units. A line ends with LF, CRLF or CR. A place beyond its line or its text means the end of that.
type Position struct{ Line, Column int }

// Range runs from Start up to End.
type Range struct{ Start, End Position }

// Location is part of a file.
type Location struct {
	// Path is the name of a file in the built-in library if BuiltIn is set.
	Path    string
	BuiltIn bool
	Range   Range
}

// Edit replaces part of a text.
type Edit struct {
	Range Range
	Text  string
}

// Apply gives a text with the edit made.
func (e Edit) Apply(text string) string {
	start, end := Offset(text, e.Range.Start), Offset(text, e.Range.End)
	return text[:min(start, end)] + e.Text + text[max(start, end):]
}

// CutLine splits a text after its first line, whose end it leaves out.
func CutLine(text string) (line, rest string, ended bool) {
	end := strings.IndexAny(text, "\r\n")
	switch {
	case end < 0:
		return text, "", false
	case strings.HasPrefix(text[end:], "\r\n"):
		return text[:end], text[end+2:], true
	}
	return text[:end], text[end+1:], true
}

// Offset gives the index of the byte at a position.
func Offset(text string, at Position) int {
	rest := text
	for n := 0; n < at.Line && rest != ""; n++ {
		_, rest, _ = CutLine(rest)
	}
	line, _, _ := CutLine(rest)
	return len(text) - len(rest) + len(FirstUnits(line, at.Column))
}

// FirstUnits gives the start of a line that fits in so many UTF-16 code units.
func FirstUnits(line string, count int) string {
	for i, r := range line {
		if count -= utf16.RuneLen(r); count < 0 {
			return line[:i]
		}
	}
	return line
}

// Units counts UTF-16 code units.
func Units(text string) (count int) {
	for _, r := range text {
		count += utf16.RuneLen(r)
	}
	return count
}
