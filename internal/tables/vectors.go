package tables

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/isobyte/isobyte/internal/base/number"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

// ValueYAML is a value in a vector: a number, or a list with one for each word. A number in 0x hex
// with no exponent gives bits; any other is read as the value's type reads it.
type ValueYAML struct {
	pos     source.Pos
	numbers []string
	list    bool
}

// DecodeYAML implements yamlx.Custom.
func (v *ValueYAML) DecodeYAML(d *yamlx.Decoder, node *yaml.Node) {
	v.pos, v.list = d.Pos(node), node.Kind == yaml.SequenceNode
	if v.list {
		yamlx.Node(d, node, &v.numbers)
		return
	}
	v.numbers = make([]string, 1)
	yamlx.Node(d, node, &v.numbers[0])
}

// words gives the value's words at a type, and reports whether it fits.
func (v ValueYAML) words(t *Type) (words [4]uint32, fits bool) {
	if !v.list {
		bits, ok := vectorBits(v.numbers[0], number.Format{Kind: t.Kind, Bits: 32 * min(t.Words(), 2)})
		return [4]uint32{uint32(bits), uint32(bits >> 32)}, ok
	}
	if len(v.numbers) > int(t.Words()) {
		return words, false
	}
	for i, text := range v.numbers {
		bits, ok := vectorBits(text, number.Format{Kind: t.Kind, Bits: 32})
		if !ok {
			return words, false
		}
		words[i] = uint32(bits)
	}
	return words, true
}

// vectorBits lets either integer kind be written as the other, since one vector may serve both.
func vectorBits(text string, format number.Format) (uint64, bool) {
	if format.Kind == number.Float && (!strings.HasPrefix(text, "0x") || strings.Contains(text, "p")) {
		return format.Parse(text)
	}
	if strings.HasPrefix(text, "-") {
		return number.Format{Kind: number.Signed, Bits: format.Bits}.Parse(text)
	}
	bits, err := strconv.ParseUint(text, 0, int(format.Bits))
	return bits, err == nil
}

func (l *specLoader) vectors(f *Form, given [][]ValueYAML) (vectors []Vector) {
	if len(given) == 0 {
		l.faults.Add(f.Pos, fmt.Sprintf("`%s` has no test vectors", f.Name), "add `vectors:`, each with the operands and then the result")
	}
	types := append(slices.Clone(f.Operands), f.Result)
	for _, values := range given {
		if len(values) != len(types) {
			l.faults.Add(f.Pos, fmt.Sprintf("a vector of `%s` has %d values", f.Name, len(values)), fmt.Sprintf("write %d operands and the result", len(f.Operands)))
			continue
		}
		vector := Vector{Pos: values[0].pos}
		for i, value := range values {
			words, fits := value.words(l.Type(types[i]))
			if !fits {
				l.faults.Add(value.pos, "a value is out of range for "+types[i], "write one that fits")
			}
			vector.Values = append(vector.Values, words)
		}
		vectors = append(vectors, vector)
	}
	return vectors
}

// borrowedVectors bounds how many a form takes from the one that it is like.
const borrowedVectors = 2

// borrowVectors makes a form's vectors of those of the form that it is like. Each lane gets another,
// unless some operand is one value for all lanes.
func (l *specLoader) borrowVectors(f *Form) (vectors []Vector) {
	theirs, types := f.Like.Vectors, append(slices.Clone(f.Operands), f.Result)
	if !f.Lanes {
		return theirs
	}
	shared := slices.ContainsFunc(f.Operands, func(name string) bool { return l.Type(name).Lanes == 1 })
	lanes := int(l.Type(f.Result).Lanes)
	for first := range min(len(theirs), borrowedVectors) {
		vector := Vector{Pos: theirs[first].Pos, Values: make([][4]uint32, len(types))}
		for i, name := range types {
			for lane := range int(l.Type(name).Lanes) {
				taken := first
				if !shared {
					taken = (first*lanes + lane) % len(theirs)
				}
				vector.Values[i][lane] = theirs[taken].Values[i][0]
			}
		}
		vectors = append(vectors, vector)
	}
	return vectors
}
