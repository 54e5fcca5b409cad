package families

import (
	"fmt"
	"slices"

	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/conformance/internal/term"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/ir"
)

const (
	positions = "abc"
	noiseRows = 96
)

// The edges of one word and of two. The lists are as long as each other, so that every pair of
// them, of either width, meets in some row.
var (
	wordEdges = [...]uint32{
		0, 1, 2, 3, 31, 32, 33, 63, 64, 65, 0xFFFF, 0x10000, 0x7FFFFFFF, 0x80000000, 0x80000001, 0xFFFFFFFE, 0xFFFFFFFF,
	}
	wideEdges = [len(wordEdges)]uint64{
		0, 1, 2, 3, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 1 << 32, 1<<32 + 1, 0x1FFFFFFFF, 0xFFFFFFFF00000000,
		0xFFFFFFFF00000001, 1<<63 - 1, 1 << 63, 1<<63 + 1, 1<<64 - 2, 1<<64 - 1,
	}
)

// valueTypes lists the types that have values.
func valueTypes() []ir.Type {
	return slices.DeleteFunc(variant.Types(), func(t ir.Type) bool { return !t.HasValues() })
}

func columnName(position int, of ir.Type) string {
	return fmt.Sprintf("%c_%s", positions[position], of)
}

// loaded is the operand that comes from memory, for one position and type.
func loaded(position int, of ir.Type) ir.Expr { return ir.NewVar(columnName(position, of)) }

// wide gives the value of a type that holds the low bits of n. Further lanes differ from each other.
func wide(of ir.Type, n uint64) (value catalog.Value) {
	copy(value[:of.Words()], []uint32{uint32(n), uint32(n >> 32), ^uint32(n), uint32(n) + 2})
	return value
}

func edge(of ir.Type, i int) (value catalog.Value) {
	i %= len(wordEdges)
	switch {
	case isFloat(of):
		for lane := range int(of.Lanes()) {
			value[lane] = floatEdges[(i+5*lane)%len(floatEdges)]
		}
		return value
	case of.Words() == 2:
		return wide(of, wideEdges[i])
	case of.Words() > 2 && i <= len(value):
		// Zero, and then each lane as the only one that is not.
		if i > 0 {
			value[i-1] = wordEdges[4*i-1]
		}
		return value
	}
	for lane := range int(of.Words()) {
		value[lane] = wordEdges[(i+5*lane)%len(wordEdges)]
	}
	return value
}

// noise gives a value with a random count of leading or trailing zeros, as bit scans and
// divisions need.
func noise(of ir.Type, seed string) (value catalog.Value) {
	if isFloat(of) {
		for lane := range of.Lanes() {
			value[lane] = floatNoise(fmt.Sprint(seed, "/", lane))
		}
		return value
	}
	words := term.Noise(seed, 5)
	bits, shift := uint64(words[0])<<32|uint64(words[1]), words[4]>>2%(32*min(of.Words(), 2))
	if of.Words() == 1 {
		bits = uint64(words[0])
	}
	switch words[4] % 4 {
	case 0:
		bits >>= shift
	case 1:
		bits <<= shift
	}
	copy(value[:of.Words()], []uint32{uint32(bits), uint32(bits >> 32), words[2], words[3]})
	return value
}

// operandTable holds every pair of edges, then the operands of each vector, then noise. It also
// gives the row of each vector.
func operandTable(vectors []catalog.Vector) (*suite.Operands, []int) {
	var rows []map[string]catalog.Value
	for i := range len(wordEdges) * len(wordEdges) {
		row := map[string]catalog.Value{}
		for _, of := range valueTypes() {
			for position, index := range []int{i / len(wordEdges), i, i + i/len(wordEdges)} {
				row[columnName(position, of)] = edge(of, index)
			}
		}
		rows = append(rows, row)
	}
	places := make([]int, len(vectors))
	for i, vector := range vectors {
		types := form.Describe(vector.Form).Operands
		places[i] = slices.IndexFunc(rows, func(row map[string]catalog.Value) bool { return fits(row, types, vector.Operands) })
		if places[i] < 0 {
			places[i], rows = len(rows), append(rows, map[string]catalog.Value{})
		}
		for position, value := range vector.Operands {
			rows[places[i]][columnName(position, types[position])] = value
		}
	}
	return fillTable(rows), places
}

func fits(row map[string]catalog.Value, types []ir.Type, operands []catalog.Value) bool {
	for position, value := range operands {
		if taken, ok := row[columnName(position, types[position])]; ok && taken != value {
			return false
		}
	}
	return true
}

// fillTable puts noise in each empty cell, and adds rows up to a whole number of workgroups.
func fillTable(rows []map[string]catalog.Value) *suite.Operands {
	count := (len(rows) + noiseRows + suite.Width - 1) / suite.Width * suite.Width
	rows = append(rows, make([]map[string]catalog.Value, count-len(rows))...)
	table := &suite.Operands{Rows: count, Columns: map[string]suite.Column{}}
	for _, of := range valueTypes() {
		for position := range len(positions) {
			name, values := columnName(position, of), make([]catalog.Value, count)
			for i, row := range rows {
				var ok bool
				if values[i], ok = row[name]; !ok {
					values[i] = noise(of, fmt.Sprint(name, i))
				}
			}
			table.Columns[name] = suite.Column{Type: of, Values: values}
		}
	}
	return table
}
