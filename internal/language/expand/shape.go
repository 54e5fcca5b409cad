package expand

import (
	"fmt"

	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/language/spelling"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

const (
	anyLength = -1
	// maxArrayBytes keeps the size of nested arrays from wrapping. No flat array reaches it.
	maxArrayBytes = 1 << 24
)

// shape is an evaluated type: a single value, an array or a struct. The zero shape has a fault.
type shape struct {
	element ir.Type
	// item and length describe an array.
	item   *shape
	length int
	record *record
}

func arrayShape(item shape, length int) shape { return shape{item: &item, length: length} }

func (s shape) faulty() bool { return s.element == "" && !s.composite() }

func (s shape) composite() bool { return s.item != nil || s.record != nil }

func (s shape) String() string {
	switch {
	case s.record != nil:
		return s.record.Name
	case s.item == nil:
		return spelling.Type(s.element)
	case s.length == anyLength:
		return "[]" + s.item.String()
	}
	return fmt.Sprintf("[%d]%s", s.length, s.item)
}

// accepts reports whether a value of another shape may stand in a place of this one.
func (s shape) accepts(other shape) bool {
	if s.item == nil || other.item == nil {
		return s == other
	}
	return (s.length == anyLength || s.length == other.length) && s.item.accepts(*other.item)
}

// innermost gives what an array of arrays holds in the end.
func (s shape) innermost() shape {
	for s.item != nil {
		s = *s.item
	}
	return s
}

func (s shape) bytes() uint64 {
	switch {
	case s.record != nil:
		return uint64(s.record.layout.Size)
	case s.item != nil:
		return uint64(s.length) * s.item.bytes()
	}
	return uint64(s.element.Bytes())
}

// parts counts the elements or fields of a composite.
func (s shape) parts() int {
	if s.record != nil {
		return len(s.record.fields)
	}
	return s.length
}

// part gives the shape of an element or a field, and its offset in bytes.
func (s shape) part(i int) (part shape, offset uint64) {
	if s.record != nil {
		return s.record.fields[i], uint64(s.record.layout.Offsets[i])
	}
	return *s.item, uint64(i) * s.item.bytes()
}

// isPadding reports whether a part is a field named `_`, which is never stored or compared.
func (s shape) isPadding(i int) bool { return s.record != nil && s.record.Fields[i].Name == "_" }

// loaded gives the type that a load of a narrow element has, and any other shape itself.
func (s shape) loaded() shape {
	if s.element.Narrow() {
		s.element = s.element.Value()
	}
	return s
}

// shapeOf evaluates the type of a value.
func (x *expander) shapeOf(t *syntax.Type) shape {
	if s, found := x.typeParameter(t); found {
		return s.loaded()
	}
	switch {
	case t.Element.Narrow():
		x.elementsOnly(t.Element, t.Pos)
		return shape{}
	case t.Name != nil:
		return shape{record: x.recordOf(t)}
	case t.Item == nil:
		return shape{element: t.Element}
	}
	item := x.innerShape(t.Item)
	if item.faulty() {
		return item
	}
	if t.Len == nil {
		return arrayShape(item, anyLength)
	}
	length := x.constantAs(t.Len, ir.U32, "the length")
	switch {
	case !length.known:
	case !length.num.Within(0, limit.Nodes):
		x.fail(t.Pos, rule.Nodes, fmt.Sprintf("an array has more than %d elements", limit.Nodes), "use a buffer")
	case length.num.Bits()*item.bytes() > maxArrayBytes:
		x.fail(t.Pos, rule.Nodes, fmt.Sprintf("an array has more than %d bytes", maxArrayBytes), "use a buffer")
	default:
		return arrayShape(item, int(length.num.Bits()))
	}
	return shape{}
}

// innerShape evaluates a type that stands inside another, so it may be narrow and must have a size.
func (x *expander) innerShape(t *syntax.Type) shape {
	if t.Element != "" {
		return shape{element: t.Element}
	}
	if s, found := x.typeParameter(t); found {
		return s
	}
	s := x.shapeOf(t)
	if s.item != nil && s.length < 1 {
		x.fail(t.Pos, rule.Mismatch, "an array inside an array, a buffer or a struct needs a length of at least 1", "give it one, as in `[8]u32`")
		return shape{}
	}
	return s
}
