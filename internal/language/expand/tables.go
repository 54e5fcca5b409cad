package expand

import (
	"strconv"
	"strings"

	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// tableBuffer turns a table into a Constant buffer, the first time that a run-time index reads it.
// It gives nil after a fault.
func (x *expander) tableBuffer(table *array, at syntax.Pos) *buffer {
	if table.stored == nil {
		base := "table"
		if table.name != "" {
			base = shorten(table.name)
		}
		b := ir.Buffer{At: x.pos(at), Name: x.freeBufferName(base), Access: ir.Constant}
		if x.fillWith(&b, table, at) {
			table.stored = x.addBuffer(b)
		}
	}
	return table.stored
}

func (x *expander) freeBufferName(base string) string {
	// Hosts know the buffers that they fill by these names.
	if strings.HasPrefix(base, ir.ByteLengthBuffer("")) || strings.HasPrefix(base, ir.ParamBuffer("")) {
		base = "_" + base
	}
	name := base
	for x.bufferNames[name] != nil {
		x.serial++
		name = base + "_" + strconv.Itoa(x.serial)
	}
	return name
}

// fillWith gives a Constant buffer the contents of a table.
func (x *expander) fillWith(b *ir.Buffer, table *array, at syntax.Pos) (ok bool) {
	if !x.setElement(b, *table.shape.item, at) {
		return false
	}
	size := uint64(b.Element.Bytes())
	if table.shape.item.composite() {
		// Rows can be shared, so the buffer may be far larger than the text.
		x.work(int(min(table.shape.bytes()/size, maxSteps+1)))
	}
	b.Values = make([]uint64, table.shape.bytes()/size)
	var put func(v value, s shape, offset uint64)
	put = func(v value, s shape, offset uint64) {
		switch {
		case s.composite():
			for i, element := range v.array.elements {
				part, within := s.part(i)
				put(element, part, offset+within)
			}
		case s.bytes() > size:
			b.Values[offset/size], b.Values[offset/size+1] = uint64(uint32(v.bits())), v.bits()>>32
		default:
			b.Values[offset/size] = elementBits(s.element, v)
		}
	}
	put(arrayValue(table, at), table.shape, 0)
	return true
}
