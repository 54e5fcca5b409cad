package expand

import (
	"math"
	"slices"

	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// A buffer of structs or arrays is flat in the IR. An expression such as `cells[i].counts[k]` is
// followed to its end without a load, and only what it then names is touched:
//
//	cells[select(i < len(cells)/6 && k < 4, i*6 + k + 2, 0xFFFFFFFF)]
//
// Each index is tested by itself, so no product can wrap back into the buffer. No buffer has the
// element 0xFFFFFFFF, so the IR's own rule for bounds gives the zero, or drops the store.

// view is a part of a buffer that has not been read. It never changes.
type view struct {
	buffer *buffer
	shape  shape
	// start and inside are the position and the bounds test so far. Nothing changes them.
	start, inside value
	// steps are the indexes that those do not include yet.
	steps []step
	// offset is added to the position. Like that, it counts elements of the IR.
	offset uint32
	// uniform says that UniformLoad reads it.
	uniform bool
}

// step is one index. Its value is stable.
type step struct {
	index  value
	stride uint32
	// count is the number of items, or 0 where the host decides it.
	count uint32
}

func viewValue(v view, at syntax.Pos) value { return value{class: inMemory, view: &v, at: at} }

func word(n uint32, at syntax.Pos) value { return typedValue(uint64(n), ir.U32, at) }

// units gives a size in elements of the IR.
func (b *buffer) units(bytes uint64) uint32 { return uint32(bytes / uint64(b.Element.Bytes())) }

// itemIn gives an item of a buffer of structs or arrays.
func (x *expander) itemIn(b *buffer, item shape, index value, at syntax.Pos) value {
	whole := view{buffer: b, start: word(0, at), inside: word(1, at)}
	return x.stepInto(whole, item, b.Len()/b.units(item.bytes()), index, at)
}

func (x *expander) stepInto(v view, item shape, count uint32, index value, at syntax.Pos) value {
	if index = x.fit(index, shape{element: ir.U32}, "the index"); index.class == faulty {
		return index
	}
	v.shape = item
	v.steps = append(slices.Clip(v.steps), step{index: x.save(index), stride: v.buffer.units(item.bytes()), count: count})
	return viewValue(v, at)
}

// viewElement indexes an array in a buffer.
func (x *expander) viewElement(v view, index value, at syntax.Pos) value {
	if !index.known {
		return x.stepInto(v, *v.shape.item, uint32(v.shape.length), index, at)
	}
	i, ok := x.constantIndex(index, v.shape.length)
	if !ok {
		return value{at: at}
	}
	return viewValue(v.part(i), at)
}

func (v view) part(i int) view { return v.narrowed(v.shape.part(i)) }

func (v view) narrowed(to shape, offset uint64) view {
	v.shape = to
	v.offset += v.buffer.units(offset)
	return v
}

// lanes counts the words of a vector or a 64-bit field, which a struct keeps apart. It is 0 for all else.
func (v view) lanes() uint32 {
	if t := v.shape.element; t != v.buffer.Element && t.Words() > 1 {
		return t.Words()
	}
	return 0
}

func (v view) lane(i uint32) view {
	return v.narrowed(shape{element: v.shape.element.Part()}, uint64(i*ir.U32.Bytes()))
}

// itemCount gives the length of a buffer of structs or arrays.
func (x *expander) itemCount(b *buffer, stride uint32, at syntax.Pos) value {
	elements := x.bufferLength(b, at)
	if stride == 1 {
		return elements
	}
	return x.binary(ir.Div, elements, word(stride, at), at)
}

// locate gives a view's position, less its offset, and whether all its indexes are within bounds.
func (x *expander) locate(v view, at syntax.Pos) (start, inside value) {
	start, inside = v.start.placed(at), v.inside.placed(at)
	for _, s := range v.steps {
		scaled, count := s.index, word(s.count, at)
		if s.stride != 1 {
			scaled = x.binary(ir.Mul, s.index, word(s.stride, at), at)
		}
		if s.count == 0 {
			count = x.itemCount(v.buffer, s.stride, at)
		}
		start = x.sum(start, scaled, at)
		inside = x.both(inside, x.binary(ir.Lt, s.index, count, at), at)
	}
	return start, inside
}

func (x *expander) sum(a, b value, at syntax.Pos) value {
	switch {
	case a.isConstant() && a.num.IsZero():
		return b
	case b.isConstant() && b.num.IsZero():
		return a
	}
	return x.binary(ir.Add, a, b, at)
}

// pin works out a view's position now, for many accesses or for one after its indexes may have changed.
func (x *expander) pin(v view, at syntax.Pos) view {
	if len(v.steps) == 0 {
		return v
	}
	settled := func(v value) value {
		if v.known {
			return v.unpinned()
		}
		return x.copyOf(v)
	}
	start, inside := x.locate(v, at)
	v.start, v.inside, v.steps = settled(start), settled(inside), nil
	return v
}

// address gives the index of a view that is one element of the IR.
func (x *expander) address(v view, at syntax.Pos) value {
	start, inside := x.locate(v, at)
	index, outside := x.sum(start, word(v.offset, at), at), word(math.MaxUint32, at)
	switch {
	case !inside.known:
		return x.selectOf(inside, index, outside, at)
	case inside.num.IsZero():
		return outside
	}
	return index
}

// loaded reads a value if it is still in memory.
func (x *expander) loaded(v value) value {
	if v.class == inMemory {
		return x.loadView(*v.view, v.at)
	}
	return v
}

func (x *expander) loadView(v view, at syntax.Pos) value {
	switch {
	case v.shape.composite():
		v = x.pin(v, at)
		x.work(v.shape.parts() * elementSteps)
		parts := make([]value, v.shape.parts())
		for i := range parts {
			if part := v.part(i); v.shape.isPadding(i) {
				parts[i] = x.zeroOf(part.shape, at)
			} else {
				parts[i] = x.save(x.loadView(part, at))
			}
		}
		return x.compositeValue(v.shape, parts, at)
	case v.lanes() > 0:
		v = x.pin(v, at)
		lanes := make([]value, v.lanes())
		for i := range v.lanes() {
			lanes[i] = x.loadView(v.lane(i), at)
		}
		return x.fromLanes(v.shape.element, lanes, at)
	}
	element := x.loadFrom(v.buffer, x.address(v, at), at)
	if v.uniform {
		element = x.asUniform(element, at)
	}
	return x.fromElement(v, element)
}

// storeView writes a view that holds a single value.
func (x *expander) storeView(v view, stored value, at syntax.Pos) {
	if stored = x.fit(stored, v.shape.loaded(), "the assigned value"); stored.class == faulty {
		return
	}
	if v.lanes() == 0 {
		x.emit(&ir.Store{At: x.pos(at), Buffer: v.buffer.Name, Index: x.node(x.address(v, at)), Value: x.node(x.toElement(v, stored))})
		return
	}
	stored, v = x.save(stored), x.pin(v, at)
	for i := range v.lanes() {
		x.storeView(v.lane(i), x.lane(stored, i, at), at)
	}
}

// fromElement gives a struct's word the type of its field.
func (x *expander) fromElement(v view, element value) value {
	switch t := v.shape.element; t {
	case v.buffer.Element:
		return element
	case ir.F32:
		return x.unary(ir.FromBits, element, element.at)
	default:
		return x.cast(element, t, element.at)
	}
}

// toElement gives the word that a struct holds for a field.
func (x *expander) toElement(v view, field value) value {
	switch v.shape.element {
	case v.buffer.Element:
		return field
	case ir.F32:
		return x.unary(ir.Bits, field, field.at)
	default:
		return x.cast(field, ir.U32, field.at)
	}
}
