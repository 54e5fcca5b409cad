package element

import (
	"fmt"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/ir"
)

// Scalar is one number in a buffer's element.
type Scalar struct {
	// Path leads to it from the element, as in `pos[2]` or `link.mass`.
	Path string
	Type ir.Type
	// Offset is in bytes.
	Offset uint32
}

// Scalars lists the numbers of a buffer's element, which may be a struct, by offset.
func Scalars(b *ir.Buffer) (scalars []Scalar) {
	if b.Struct == nil {
		return lanes(ir.Leaf{Type: b.Element})
	}
	for leaf := range b.Struct.Leaves() {
		scalars = append(scalars, lanes(leaf)...)
	}
	return scalars
}

func lanes(leaf ir.Leaf) []Scalar {
	if leaf.Type.Lanes() == 1 {
		return []Scalar{Scalar(leaf)}
	}
	lane, scalars := leaf.Type.Lane(), make([]Scalar, leaf.Type.Lanes())
	for i := range leaf.Type.Lanes() {
		scalars[i] = Scalar{Path: fmt.Sprintf("%s[%d]", leaf.Path, i), Type: lane, Offset: leaf.Offset + i*lane.Bytes()}
	}
	return scalars
}

// ScalarAt finds the number that holds a byte of a struct. Padding has none.
func ScalarAt(s *ir.Struct, offset uint32) (_ Scalar, found bool) {
	for leaf := range s.Leaves() {
		if leaf.Offset <= offset && offset < leaf.Offset+leaf.Type.Bytes() {
			return lanes(leaf)[(offset-leaf.Offset)/leaf.Type.Lane().Bytes()], true
		}
	}
	return Scalar{}, false
}

// Locate gives the element that holds a byte of a buffer, and in a struct the path of the field.
func Locate(b *ir.Buffer, offset uint64) (index uint32, field string) {
	stride := uint64(b.Stride())
	if b.Struct != nil {
		scalar, _ := ScalarAt(b.Struct, uint32(offset%stride))
		field = scalar.Path
	}
	return uint32(offset / stride), field
}

// Place words what Locate gives, for a message.
func Place(index uint64, field string) string {
	if field == "" {
		return fmt.Sprintf("element %d", index)
	}
	return fmt.Sprintf("field %s of element %d", source.Quote(field), index)
}
