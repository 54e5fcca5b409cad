package element

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/ir"
)

// FormatStruct prints the struct at the start of data, as in {mass:1.5,pos:[1,2]}.
func FormatStruct(s *ir.Struct, data []byte) string {
	return style{label: source.Printable, leaf: Format, blanks: true}.structText(s, data)
}

// FormatStructJSON is FormatStruct as an object, without the fields that are named `_`.
func FormatStructJSON(s *ir.Struct, data []byte) string {
	quote := func(name string) string {
		quoted, _ := json.Marshal(name) // A string always has a JSON form.
		return string(quoted)
	}
	return style{label: quote, leaf: FormatJSON}.structText(s, data)
}

// DescribeStruct says how a struct is written, by showing one of zeros.
func DescribeStruct(s *ir.Struct) string {
	const longest = 200
	text := FormatStruct(s, make([]byte, s.Layout().Size))
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "..."
	}
	return text + ", with the fields in that order; the names and brackets may be left out"
}

type style struct {
	label  func(name string) string
	leaf   func(ir.Type, []byte) string
	blanks bool
}

func (st style) structText(s *ir.Struct, data []byte) string {
	var fields []string
	for i, offset := range s.Layout().Offsets {
		if field := s.Fields[i]; st.blanks || field.Name != "_" {
			fields = append(fields, st.label(field.Name)+":"+st.fieldText(field, data[offset:]))
		}
	}
	return "{" + strings.Join(fields, ",") + "}"
}

func (st style) fieldText(field ir.Field, data []byte) string {
	if len(field.Lengths) > 0 {
		items := make([]string, field.Lengths[0])
		field.Lengths = field.Lengths[1:]
		size, _ := field.Item()
		for i := range items {
			items[i] = st.fieldText(field, data[uint32(i)*size*field.Count():])
		}
		return "[" + strings.Join(items, ",") + "]"
	}
	if field.Struct != nil {
		return st.structText(field.Struct, data)
	}
	return st.leaf(field.Type, data)
}

var (
	// structToken matches a brace, a name with its colon, or a number.
	structToken = regexp.MustCompile(`[{}:]|[^\s,:{}\[\]]+:?`)
	pathIndex   = regexp.MustCompile(`\[\d+\]`)
)

// ParseStructs reads the numbers of a buffer's structs in order, and leaves padding zero. Names and
// braces are optional, and checked where they stand.
func ParseStructs(b *ir.Buffer, list string) ([]byte, error) {
	r := structReader{name: source.Printable(b.Struct.Name), stride: int(b.Stride()), scalars: Scalars(b)}
	for _, token := range structToken.FindAllString(list, -1) {
		if err := r.read(token); err != nil {
			return nil, err
		}
	}
	if r.depth > 0 {
		return nil, errors.New("a `{` is never closed")
	}
	return r.data, r.checkWhole()
}

type structReader struct {
	name    string
	stride  int
	scalars []Scalar

	data []byte
	// count is the numbers read so far, and opened what it was at the outermost open brace.
	count, opened, depth int
}

func (r *structReader) read(token string) error {
	next := r.scalars[r.count%len(r.scalars)]
	label, isLabel := strings.CutSuffix(token, ":")
	switch {
	case token == "{":
		return r.open()
	case token == "}":
		return r.close()
	case isLabel && !slices.Contains(strings.Split(pathIndex.ReplaceAllString(next.Path, ""), "."), label):
		return fmt.Errorf("%s stands where field %s belongs", source.Quote(token), source.Quote(next.Path))
	case isLabel:
		return nil
	}
	number, ok := parseLane(next.Type, token)
	if !ok {
		return fmt.Errorf("%s is no %s, which field %s is", source.Quote(token), Name(next.Type), source.Quote(next.Path))
	}
	if r.count%len(r.scalars) == 0 {
		r.data = append(r.data, make([]byte, r.stride)...)
	}
	copy(r.data[len(r.data)-r.stride+int(next.Offset):], number)
	r.count++
	return nil
}

func (r *structReader) open() error {
	if r.depth++; r.depth > 1 {
		return nil
	}
	r.opened = r.count
	return r.checkWhole()
}

func (r *structReader) close() error {
	if r.depth == 0 {
		return errors.New("a `}` closes nothing")
	}
	if r.depth--; r.depth == 0 && r.count-r.opened != len(r.scalars) {
		return fmt.Errorf("element %d has %d numbers, but %s has %d", r.opened/len(r.scalars), r.count-r.opened, r.name, len(r.scalars))
	}
	return nil
}

func (r *structReader) checkWhole() error {
	if r.count%len(r.scalars) != 0 {
		return fmt.Errorf("%d numbers make no whole number of %s, which has %d", r.count, r.name, len(r.scalars))
	}
	return nil
}
