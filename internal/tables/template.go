package tables

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

// Template is a text with placeholders.
type Template struct {
	// Text is as written, less the final newline.
	Text  string
	Pos   source.Pos
	Lines [][]Segment
	// Instructions is set for InstructionFormat.
	Instructions []Instruction
}

// Segment is plain text, or a placeholder: $name, ${name} or ${name.field}. $$ is a dollar sign.
type Segment struct {
	Text        string
	Name, Field string
}

// String gives the text. A nil template has none.
func (t *Template) String() string {
	if t == nil {
		return ""
	}
	return t.Text
}

// Has reports whether the template uses a placeholder.
func (t *Template) Has(name string) bool {
	return t.holds(func(s Segment) bool { return s.Name == name })
}

func (t *Template) holds(matches func(Segment) bool) bool {
	return slices.ContainsFunc(t.Lines, func(line []Segment) bool { return slices.ContainsFunc(line, matches) })
}

var placeholder = regexp.MustCompile(`\$(?:\$|([A-Za-z_]\w*)|\{(\w+)(?:\.(\w+))?\}|)`)

// ParseTemplate splits a text into lines and segments. It does not check the names; a stray dollar
// sign becomes a placeholder called "$".
func ParseTemplate(text string, pos source.Pos) *Template {
	t := &Template{Text: strings.TrimRight(text, "\n"), Pos: pos}
	for line := range strings.SplitSeq(t.Text, "\n") {
		var segments []Segment
		plain, start := "", 0
		for _, span := range placeholder.FindAllStringIndex(line, -1) {
			parts := placeholder.FindStringSubmatch(line[span[0]:span[1]])
			plain, start = plain+line[start:span[0]], span[1]
			if parts[0] == "$$" {
				plain += "$"
				continue
			}
			if plain != "" {
				segments, plain = append(segments, Segment{Text: plain}), ""
			}
			if parts[0] == "$" {
				parts[1] = "$"
			}
			segments = append(segments, Segment{Name: parts[1] + parts[2], Field: parts[3]})
		}
		if plain += line[start:]; plain != "" {
			segments = append(segments, Segment{Text: plain})
		}
		t.Lines = append(t.Lines, segments)
	}
	return t
}

// Alone gives the placeholder that a line holds with nothing but its indentation, if it is such a line.
func Alone(line []Segment) (indent string, only Segment, ok bool) {
	if len(line) == 2 && strings.TrimSpace(line[0].Text) == "" && line[0].Name == "" {
		indent, line = line[0].Text, line[1:]
	}
	if len(line) != 1 || line[0].Name == "" {
		return "", Segment{}, false
	}
	return indent, line[0], true
}

// scope says which placeholders a template may use.
type scope struct {
	instruction, result, typed, buffer, loop bool
	// scratch says that the buffer lies in the scratch block, and element that the text spells a piece of a table.
	scratch, element bool
	operands         []string
	// blocks stand alone on their lines.
	blocks []string
	// extra holds further names, with the fields of each.
	extra map[string][]string
	// wholeFile says that line n of the text is line n of its file.
	wholeFile bool
}

// placeholders maps each name in scope to its fields, where "" is the name alone.
func (s scope) placeholders(attributes []string) map[string][]string {
	all := map[string][]string{}
	add := func(when bool, fields []string, names ...string) {
		for _, name := range names {
			if when {
				all[name] = fields
			}
		}
	}
	plain, typed := []string{""}, append([]string{""}, attributes...)
	add(true, plain, "entry", "size", "size_x", "size_y", "size_z", "joined", "parameter_slot", "parameter_words", "parameter_quads", "parameter_bytes")
	add(true, plain, s.blocks...)
	add(true, typed, s.operands...)
	add(s.instruction, plain, "id")
	add(s.instruction || s.element, []string{"", "literal", "letter", "quad", "lane", "bytes", "low", "high"}, "n")
	add(s.result, plain, "r")
	add(s.loop, plain, "loop")
	add(s.typed, typed, "type")
	add(s.buffer, plain, "buffer", "slot", "position", "count", "bytes")
	add(s.buffer && !s.element, plain, "values")
	add(s.element, plain, "value", "index", "hex")
	add(s.scratch, plain, "offset")
	maps.Copy(all, s.extra)
	return all
}

// template parses and checks a text. It gives nil for a key that was left out.
func (t *targetLoader) template(text yamlx.Text, s scope) *Template {
	if !text.Given() {
		return nil
	}
	parsed := ParseTemplate(text.Value, text.Pos)
	known := s.placeholders(slices.Sorted(maps.Keys(t.Attributes)))
	if t.Scratch != nil {
		known["scratch_bytes"] = []string{""}
	}
	for i, line := range parsed.Lines {
		pos := text.Pos
		if s.wholeFile {
			pos.Line += int32(i)
		}
		for _, segment := range line {
			fields, ok := known[segment.Name]
			_, _, alone := Alone(line)
			switch {
			case segment.Name == "":
			case segment.Name == "$":
				t.faults.Add(pos, "a dollar sign starts no placeholder", "write $name, ${name.field}, or $$ for the sign itself")
			case !ok && segment.Name == "offset" && s.buffer:
				t.faults.Add(pos, "`$offset` stands in a text for memory outside the scratch block",
					"list that memory under `scratch:`, or give it a text of its own; a host's buffers are never there")
			case !ok && segment.Name == "scratch_bytes":
				t.faults.Add(pos, "the target has no scratch block for `$scratch_bytes`", "add a line like `scratch: [Workgroup, Private]`")
			case !ok:
				t.faults.Add(pos, fmt.Sprintf("unknown placeholder `$%s`", segment.Name), source.Suggest(segment.Name, slices.Sorted(maps.Keys(known))))
			case !slices.Contains(fields, segment.Field):
				t.faults.Add(pos, fmt.Sprintf("`$%s` has no field `%s`", segment.Name, segment.Field), source.Suggest(segment.Field, fields))
			case !alone && (slices.Contains(s.blocks, segment.Name) || segment.Name == "each"):
				t.faults.Add(pos, fmt.Sprintf("`$%s` stands for whole lines", segment.Name), "put it on a line of its own")
			}
		}
	}
	return parsed
}
