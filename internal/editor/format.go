package editor

import (
	"strings"

	"github.com/isobyte/isobyte/internal/language/format"
)

// Format gives the edits, at most one, that put the text in the standard layout. An error is an ir.ErrorList.
// It keeps a byte-order mark and the first line's kind of line end, which are the editor's to choose.
func (d *Document) Format() ([]Edit, error) {
	formatted, err := format.Source(d.path, []byte(d.text))
	if err != nil {
		return nil, err
	}
	old, wanted := d.text, string(formatted)
	if line, rest, ended := CutLine(old); ended {
		wanted = strings.ReplaceAll(wanted, "\n", old[len(line):len(old)-len(rest)])
	}
	if strings.HasPrefix(old, byteOrderMark) {
		wanted = byteOrderMark + wanted
	}
	if old == wanted {
		return nil, nil
	}
	// Lines that stay are left out, so that the editor's marks on them stay too.
	from, to := linesWithEnds(old), linesWithEnds(wanted)
	first := 0
	for first < min(len(from), len(to))-1 && from[first] == to[first] {
		first++
	}
	end := Position{Line: len(from) - 1, Column: Units(from[len(from)-1])}
	for min(len(from), len(to)) > first && from[len(from)-1] == to[len(to)-1] {
		from, to = from[:len(from)-1], to[:len(to)-1]
		end = Position{Line: len(from)}
	}
	return []Edit{{Range: Range{Start: Position{Line: first}, End: end}, Text: strings.Join(to[first:], "")}}, nil
}

// linesWithEnds gives each line with its end. The last has none, and may be empty.
func linesWithEnds(text string) (lines []string) {
	for {
		_, rest, ended := CutLine(text)
		if lines, text = append(lines, text[:len(text)-len(rest)]), rest; !ended {
			return lines
		}
	}
}
