package families

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/conformance/internal/term"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/text"
)

//go:embed written
var writtenFiles embed.FS

// defaultLength is that of a buffer that a dispatch does not mention.
const defaultLength = 4 * suite.Width

// preamble declares those of i and lid that a body uses.
func preamble(body string) (lines string) {
	words := strings.FieldsFunc(body, func(r rune) bool { return !unicode.IsLetter(r) && r != '_' })
	for _, id := range [][2]string{{"i", "invocation_id.x"}, {"lid", "local_id.x"}} {
		if slices.Contains(words, id[0]) {
			lines += id[0] + " := " + id[1] + "\n"
		}
	}
	return lines
}

// writtenCase is a case in the text form.
type writtenCase struct {
	Name string `yaml:"name"`
	Pack string `yaml:"pack"`
	// Size is the workgroup's. It is suite.Width unless given.
	Size []uint32 `yaml:"size"`
	// Declarations stand beside those of shared.iso.
	Declarations string `yaml:"declarations"`
	Body         string `yaml:"body"`
	// Bare leaves out the shared declarations and the preamble, and keeps unused buffers.
	Bare       bool              `yaml:"bare"`
	Costly     bool              `yaml:"costly"`
	Dispatches []writtenDispatch `yaml:"dispatches"`
	Shows      []suite.CodeRule  `yaml:"shows"`
}

// writtenDispatch gives a buffer its words, or else a length. Then an input holds noise and an
// output a pattern.
type writtenDispatch struct {
	Groups  []uint32            `yaml:"groups"`
	Given   map[string][]uint32 `yaml:"given"`
	Lengths map[string]int      `yaml:"lengths"`
	// Want holds the first words of outputs.
	Want map[string][]uint32 `yaml:"want"`
}

func writtenCases() (cases []*suite.Case, err error) {
	shared, err := writtenFiles.ReadFile("written/shared.iso")
	if err != nil {
		return nil, err
	}
	files, err := fs.Glob(writtenFiles, "written/*.yaml")
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		entries, err := readWritten(file)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		for _, entry := range entries {
			c, err := entry.build(string(shared))
			if err != nil {
				return nil, fmt.Errorf("%s: %w", file, err)
			}
			cases = append(cases, c)
		}
	}
	return cases, nil
}

func readWritten(file string) (entries []writtenCase, err error) {
	data, err := writtenFiles.ReadFile(file)
	if err != nil {
		return nil, err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	return entries, decoder.Decode(&entries)
}

// axes pads a list of counts with ones.
func axes(counts []uint32) [3]uint32 {
	padded := oneGroup
	copy(padded[:], counts)
	return padded
}

func (w *writtenCase) build(shared string) (*suite.Case, error) {
	size, declarations, body := oneRow, withNoise(w.Declarations), w.Body
	if w.Size != nil {
		size = axes(w.Size)
	}
	if !w.Bare {
		declarations, body = shared+declarations, preamble(body)+body
	}
	source := fmt.Sprintf("%s\nkernel workgroup_size(%d, %d, %d) {\n%s\n}\n", declarations, size[0], size[1], size[2], body)
	parsed, err := text.Parse(w.Name, []byte(source))
	if err != nil {
		return nil, err
	}
	if !w.Bare {
		parsed.Buffers = usedBuffers(parsed)
	}
	c := &suite.Case{Name: w.Name, Pack: w.Pack, Shows: w.Shows, Costly: w.Costly, Program: term.Program(size, parsed.Buffers, parsed.Ops, parsed.Entry)}
	dispatches := w.Dispatches
	if dispatches == nil {
		dispatches = []writtenDispatch{{}}
	}
	for _, dispatch := range dispatches {
		c.Dispatches = append(c.Dispatches, dispatch.build(c.Program))
	}
	return c, nil
}

var noiseMark = regexp.MustCompile(`@\d+`)

// withNoise replaces each @N by a list of N words.
func withNoise(declarations string) string {
	return noiseMark.ReplaceAllStringFunc(declarations, func(mark string) string {
		count, _ := strconv.Atoi(mark[1:]) // It is all digits.
		var words []string
		for _, word := range term.Noise(mark, count) {
			words = append(words, fmt.Sprint(word))
		}
		return strings.Join(words, ", ")
	})
}

func usedBuffers(p *ir.Program) []ir.Buffer {
	used := map[string]bool{}
	ir.Walk(&ir.Block{Body: p.Entry}, func(n ir.Node) {
		if name, ok := variant.BufferOf(n); ok {
			used[name] = true
		}
	})
	return slices.DeleteFunc(p.Buffers, func(buffer ir.Buffer) bool { return !used[buffer.Name] })
}

func (w *writtenDispatch) build(p *ir.Program) suite.Dispatch {
	dispatch := suite.Dispatch{Groups: axes(w.Groups), Inputs: map[string][]byte{}, Known: map[string][]byte{}}
	for _, buffer := range p.Buffers {
		length, sized := w.Lengths[buffer.Name]
		if !sized {
			length = defaultLength
		}
		switch words, given := w.Given[buffer.Name]; {
		case !buffer.Access.Host():
		case given:
			dispatch.Inputs[buffer.Name] = term.Bytes(words...)
		case buffer.Access.Writable():
			dispatch.Inputs[buffer.Name] = term.Pattern(buffer.Element, length)
		default:
			words = term.Noise(buffer.Name, length*int(buffer.Element.Words()))
			for i := 1; buffer.Element == ir.Bool && i < len(words); i += 3 {
				words[i] = 0
			}
			dispatch.Inputs[buffer.Name] = term.Bytes(words...)[:length*int(buffer.Element.Bytes())]
		}
	}
	for name, words := range w.Want {
		dispatch.Known[name] = term.Bytes(words...)
	}
	return dispatch
}
