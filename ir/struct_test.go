package ir_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isobyte/isobyte/ir"
)

func record(fields ...ir.Field) *ir.Struct { return &ir.Struct{Name: "R", Fields: fields} }

func TestStructLayoutIsGos(t *testing.T) {
	inner := record(ir.Field{Name: "id", Type: ir.I64}, ir.Field{Name: "w", Type: ir.F32})
	outer := record(
		ir.Field{Name: "a", Type: ir.U32},
		ir.Field{Name: "v", Type: ir.Vec4F32},
		ir.Field{Name: "in", Struct: inner, Lengths: []uint32{2}},
		ir.Field{Name: "m", Type: ir.I32, Lengths: []uint32{1, 3}},
	)
	if fault := outer.Check(); fault != nil {
		t.Fatal(fault)
	}
	if diff := cmp.Diff(ir.Layout{Size: 72, Align: 8, Offsets: []uint32{0, 4, 24, 56}}, outer.Layout()); diff != "" {
		t.Error(diff)
	}
	leaf := func(path string, of ir.Type, offset uint32) ir.Leaf {
		return ir.Leaf{Path: path, Type: of, Offset: offset}
	}
	want := []ir.Leaf{
		leaf("a", ir.U32, 0), leaf("v", ir.Vec4F32, 4),
		leaf("in[0].id", ir.I64, 24), leaf("in[0].w", ir.F32, 32), leaf("in[1].id", ir.I64, 40), leaf("in[1].w", ir.F32, 48),
		leaf("m[0][0]", ir.I32, 56), leaf("m[0][1]", ir.I32, 60), leaf("m[0][2]", ir.I32, 64),
	}
	if diff := cmp.Diff(want, slices.Collect(outer.Leaves())); diff != "" {
		t.Error(diff)
	}
}

func TestStructFaults(t *testing.T) {
	word := ir.Field{Name: "x", Type: ir.U32}
	pair := record(word, ir.Field{Name: "y", Type: ir.U32})
	endless := record(word)
	endless.Fields = append(endless.Fields, ir.Field{Name: "next", Struct: endless})
	doubling := record(word)
	for range 30 {
		doubling = record(ir.Field{Name: "a", Struct: doubling}, ir.Field{Name: "b", Struct: doubling})
	}
	holding := func(s *ir.Struct) ir.Buffer {
		return ir.Buffer{Name: "b", Access: ir.ReadOnly, Element: ir.U32, Binding: 9, Struct: s}
	}
	for want, buffer := range map[string]ir.Buffer{
		"has no fields":           holding(record()),
		"is declared twice":       holding(record(word, word)),
		"is `Bool`":               holding(record(ir.Field{Name: "x", Type: ir.Bool})),
		"either a type or":        holding(record(ir.Field{Name: "x"})),
		"array of no elements":    holding(record(ir.Field{Name: "x", Type: ir.U32, Lengths: []uint32{2, 0}})),
		"more than 1048576 bytes": holding(record(ir.Field{Name: "x", Type: ir.U32, Lengths: []uint32{1 << 31, 1 << 31, 4}})),
		"holds itself":            holding(endless),
		"more than 4096 fields":   holding(doubling),
		"has I32 elements":        {Name: "b", Access: ir.Private, Element: ir.I32, Count: 2, Struct: pair},
		"a multiple of 2":         {Name: "b", Access: ir.Workgroup, Element: ir.U32, Count: 3, Struct: pair},
		"stands for a param":      {Name: ir.ParamBuffer("p"), Access: ir.Uniform, Element: ir.U32, Binding: 9, Struct: pair},
	} {
		if err := ir.Validate(with(program(), buffer)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
