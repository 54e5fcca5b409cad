package expand

import (
	"fmt"
	"slices"

	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/language/syntax"
)

// elementSteps charges for the memory of a value in a list.
const elementSteps = 4

// compositeValue makes a read-only array or struct, saving the parts that could change or run twice.
func (x *expander) compositeValue(s shape, parts []value, at syntax.Pos) value {
	if s.item != nil {
		s.length = len(parts)
	}
	a := &array{shape: s, elements: parts, table: true}
	for i := range parts {
		parts[i] = x.save(parts[i]).unpinned()
		a.table = a.table && (parts[i].known || parts[i].class == faulty || parts[i].class == aggregate && parts[i].array.table)
	}
	// What walks a composite may trust that its parts have their shapes.
	for i := range parts {
		if part, _ := s.part(i); part.composite() && parts[i].class != aggregate {
			return value{at: at}
		}
	}
	whole := arrayValue(a, at)
	whole.hold = unnamed
	return whole
}

// part gives an element or a field of a composite that is no buffer.
func (v value) part(i int, at syntax.Pos) value {
	part := v.array.elements[i].placed(at)
	part.hold = named
	if v.hold == unnamed {
		part.hold = unnamed
	}
	return part
}

// zeroOf gives the first value of a variable that is declared without one.
func (x *expander) zeroOf(s shape, at syntax.Pos) value {
	switch {
	case s.faulty():
		return value{at: at}
	case !s.composite():
		return x.convertUntyped(untypedValue(zero, at), s.element)
	case s.parts() == anyLength:
		return x.fail(at, rule.Mismatch, "the array has no length", "give it one, as in `[8]u32`")
	}
	x.work(s.parts() * elementSteps)
	parts := make([]value, s.parts())
	for i := range parts {
		part, _ := s.part(i)
		parts[i] = x.zeroOf(part.loaded(), at)
	}
	return x.compositeValue(s, parts, at)
}

// literalOf expands a composite literal of a given type.
func (x *expander) literalOf(s shape, e *syntax.Composite) value {
	switch {
	case s.faulty():
		return value{at: e.Pos}
	case !s.composite():
		return x.fail(e.Pos, rule.Mismatch, "braces make an array or a struct, not "+s.String(), "write the value itself; a vector has parentheses, as in `vec2u32(1, 2)`")
	case len(e.Elements) == 0:
		return x.zeroOf(s, e.Pos)
	case len(e.Keys) > 0 && s.record == nil:
		return x.fail(e.Keys[0].Pos, rule.Mismatch, "the elements of an array have no keys", "give all of them, in order")
	case len(e.Keys) > 0:
		return x.keyedLiteral(s, e)
	case s.record != nil && s.parts() != len(e.Elements):
		return x.fail(e.Pos, rule.Mismatch, fmt.Sprintf("%s has %d fields and is given %d values", s, s.parts(), len(e.Elements)), "give all of them, or name those that are given, as in `x: 1`")
	case s.parts() != anyLength && s.parts() != len(e.Elements):
		return x.fail(e.Pos, rule.Mismatch, fmt.Sprintf("%s is given %d elements", s, len(e.Elements)), "give all of them, or none for zeros")
	}
	parts := x.literalParts(s, e.Elements, func(i int) int { return i })
	for i := range parts {
		if s.isPadding(i) {
			x.drop(parts[i])
			parts[i] = x.zeroOf(s.record.fields[i], e.Pos)
		}
	}
	return x.compositeValue(s, parts, e.Pos)
}

func (x *expander) keyedLiteral(s shape, e *syntax.Composite) value {
	x.work(s.parts() * elementSteps)
	places, given := make([]int, len(e.Keys)), make([]bool, s.parts())
	for i, key := range e.Keys {
		place, found := x.fieldOf(s.record, key)
		if !found {
			return value{at: e.Pos}
		}
		if given[place] {
			return x.fail(key.Pos, rule.Mismatch, "the field "+source.Quote(key.Text)+" is given twice", "remove one")
		}
		places[i], given[place] = place, true
	}
	fields := make([]value, s.parts())
	// They are saved in the order written, which need not be that of the fields.
	for i, v := range x.literalParts(s, e.Elements, func(i int) int { return places[i] }) {
		fields[places[i]] = x.save(v)
	}
	for i := range fields {
		if !given[i] {
			fields[i] = x.zeroOf(s.record.fields[i], e.Pos)
		}
	}
	return x.compositeValue(s, fields, e.Pos)
}

// literalParts expands the values of a literal from left to right, each as the part that it gives.
func (x *expander) literalParts(s shape, list []syntax.Expr, placeOf func(i int) int) []value {
	x.work(len(list) * elementSteps)
	values := make([]value, len(list))
	for i, e := range list {
		start := len(x.out)
		if inner, isLiteral := e.(*syntax.Composite); isLiteral && inner.Type == nil {
			part, _ := s.part(placeOf(i))
			values[i] = x.literalOf(part, inner)
		} else {
			values[i] = x.expr(e)
		}
		x.before(start, values[:i])
	}
	what := "the element"
	if s.record != nil {
		what = "the field"
	}
	for i := range values {
		part, _ := s.part(placeOf(i))
		values[i] = x.copyable(x.fitElement(values[i], part, what))
	}
	return values
}

// copyable refuses a whole buffer where a value is needed.
func (x *expander) copyable(v value) value {
	if v.class == aggregate && v.array.buffer != nil {
		return x.fail(v.at, rule.Mismatch, "a buffer cannot be copied", "copy its elements in a loop")
	}
	return v
}

// selectParts is a select between two arrays or structs.
func (x *expander) selectParts(cond, yes, no value, at syntax.Pos) value {
	switch {
	case yes.class == aggregate:
	case !cond.isConstant():
		return x.selectOf(cond, yes, no, at)
	case cond.num.IsZero():
		return no
	default:
		return yes
	}
	x.work(len(yes.array.elements) * elementSteps)
	parts := slices.Clone(yes.array.elements)
	for i := range parts {
		parts[i] = x.selectParts(cond, yes.part(i, at), no.part(i, at), at)
	}
	return x.compositeValue(yes.array.shape, parts, at)
}
