package ir

import (
	"fmt"
	"iter"
	"strings"
)

// The bounds on a [Struct]. They are inclusive.
const (
	// MaxStructBytes bounds its size.
	MaxStructBytes = 1 << 20
	// MaxStructFields bounds its fields, with those of a nested struct counted at each field of that type.
	MaxStructFields = 4096
	// MaxStructDepth bounds structs and arrays inside each other.
	MaxStructDepth = 32
)

// Struct describes the records that a buffer of U32 words holds. It is for hosts: the kernel reads
// and writes words, and no lowering looks at it.
//
// The layout is Go's on 64-bit machines, with a vector as an array of its lanes. A 64-bit scalar
// has its low word first. The methods that give the layout need a struct that passes [Struct.Check].
type Struct struct {
	Name   string
	Fields []Field
}

// Field is a member of a [Struct]. It has a Type or a Struct.
type Field struct {
	// Name is unique in its struct, unless it is `_`.
	Name string
	// Lengths makes the field an array, or an array of arrays: [3][4]f32 has {3, 4}.
	Lengths []uint32
	// Type is a scalar of 32 or 64 bits other than Bool, or a vector.
	Type   Type
	Struct *Struct
}

// Layout is where the fields of a [Struct] lie. All numbers are bytes, and multiples of 4.
type Layout struct {
	// Size includes the padding after the last field.
	Size, Align uint32
	// Offsets has one for each field.
	Offsets []uint32
}

// Layout works out the struct's layout.
func (s *Struct) Layout() Layout {
	layout := Layout{Align: 1, Offsets: make([]uint32, len(s.Fields))}
	for i := range s.Fields {
		field := &s.Fields[i]
		size, align := field.Item()
		layout.Offsets[i] = roundUp(layout.Size, align)
		layout.Size = layout.Offsets[i] + field.Count()*size
		layout.Align = max(layout.Align, align)
	}
	layout.Size = roundUp(layout.Size, layout.Align)
	return layout
}

func roundUp(offset, align uint32) uint32 { return (offset + align - 1) / align * align }

// Item gives the size and the alignment of the field's Type or Struct, in bytes. The items of an
// array lie that size apart, with the last index running fastest.
func (f *Field) Item() (size, align uint32) {
	if f.Struct != nil {
		layout := f.Struct.Layout()
		return layout.Size, layout.Align
	}
	return f.Type.Bytes(), f.Type.Lane().Bytes()
}

// Count gives the number of the field's items, which is 1 unless it is an array.
func (f *Field) Count() uint32 {
	count := uint32(1)
	for _, length := range f.Lengths {
		count *= length
	}
	return count
}

// Leaf is one scalar or vector in a [Struct].
type Leaf struct {
	// Path leads to it from the struct, as in `corners[2].x`.
	Path string
	Type Type
	// Offset is in bytes.
	Offset uint32
}

// Leaves yields every scalar and vector of the struct, in the order of their offsets.
func (s *Struct) Leaves() iter.Seq[Leaf] {
	return func(yield func(Leaf) bool) { s.leaves("", 0, yield) }
}

func (s *Struct) leaves(prefix string, start uint32, yield func(Leaf) bool) (more bool) {
	for i, offset := range s.Layout().Offsets {
		field := &s.Fields[i]
		size, _ := field.Item()
		for item := range field.Count() {
			leaf := Leaf{Path: prefix + field.Name + field.indexes(item), Type: field.Type, Offset: start + offset + item*size}
			if field.Struct == nil {
				more = yield(leaf)
			} else {
				more = field.Struct.leaves(leaf.Path+".", leaf.Offset, yield)
			}
			if !more {
				return false
			}
		}
	}
	return true
}

// indexes spells the place of an item in the field's arrays, as in `[1][2]`.
func (f *Field) indexes(item uint32) string {
	var text strings.Builder
	stride := f.Count()
	for _, length := range f.Lengths {
		stride /= length
		fmt.Fprintf(&text, "[%d]", item/stride%length)
	}
	return text.String()
}

// Stride gives the size in bytes of what a host counts in the buffer: a struct, or else an element.
func (b *Buffer) Stride() uint32 {
	if b.Struct != nil {
		return b.Struct.Layout().Size
	}
	return b.Element.Bytes()
}
