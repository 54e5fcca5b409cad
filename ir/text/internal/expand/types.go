package expand

import (
	"fmt"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/internal/generated/operators"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/internal/spelling"
	"github.com/isobyte/isobyte/ir/text/internal/syntax"
)

const anyLength = -1

// shape is an evaluated type. An empty element stands for a type with a fault.
type shape struct {
	element ir.Type
	array   bool
	length  int
}

func (s shape) String() string {
	switch {
	case !s.array:
		return spelling.Type(s.element)
	case s.length == anyLength:
		return "[]" + spelling.Type(s.element)
	}
	return fmt.Sprintf("[%d]%s", s.length, spelling.Type(s.element))
}

func (x *expander) shapeOf(t *syntax.Type) shape {
	s := shape{element: t.Element, array: t.Array, length: anyLength}
	if t.Len == nil {
		return s
	}
	length := x.constantAs(t.Len, ir.U32, "the length")
	if length.known && !length.num.Within(0, limit.Nodes) {
		length = x.fail(t.Pos, rule.Nodes, fmt.Sprintf("an array has more than %d elements", limit.Nodes), "use a buffer")
	}
	if !length.known {
		return shape{}
	}
	s.length = int(length.num.Bits())
	return s
}

// fit gives an untyped constant a declared type, and checks that any other value has it.
func (x *expander) fit(v value, s shape, what string) value {
	switch {
	case s.element == "":
		return value{at: v.at}
	case v.class == aggregate:
		length, fixed := v.array.length()
		if s.array && v.array.element == s.element && (s.length == anyLength || fixed && length == s.length) {
			return v
		}
	case v.class == faulty:
		return v
	case s.array && v.typ == "" && !v.flexible():
		// The validator reports the fault in the value.
		x.drop(v)
		return value{at: v.at}
	case s.array:
	case v.flexible():
		return x.prefer(v, s.element)
	case v.typ == s.element || v.typ == "":
		return v
	default:
		return x.fail(v.at, rule.Mismatch, fmt.Sprintf("%s is %s, not %s", what, v.describe(), s), spelling.Conversion(v.typ, s.element))
	}
	return x.fail(v.at, rule.Mismatch, fmt.Sprintf("%s is %s, not %s", what, v.describe(), s), "give a value of the type "+s.String())
}

// wrongKind reports a value that is not what its place needs, unless it already has a fault.
func (x *expander) wrongKind(v value, wanted string) value {
	if v.class == faulty {
		return v
	}
	return x.fail(v.at, rule.Mismatch, "expected "+wanted+", found "+v.describe(), "write "+wanted+" here")
}

// scalar refuses an array where one value is needed.
func (x *expander) scalar(v value) value {
	if v.class == aggregate {
		return x.fail(v.at, rule.Mismatch, "expected one value, found "+v.describe(), "take an element, as in `name[i]`")
	}
	return v
}

// prefer gives an untyped constant a type, and leaves other values for the validator to judge.
func (x *expander) prefer(v value, t ir.Type) value {
	if v.class == undecided {
		return x.decide(v, t)
	}
	if !v.isNumber() {
		return x.scalar(v)
	}
	if t == "" {
		// The type is missing through a fault elsewhere, so this number is not to blame.
		return typedValue(0, ir.U32, v.at)
	}
	return x.convertUntyped(v, t)
}

// concrete gives an untyped constant the default type.
func (x *expander) concrete(v value) value {
	if v.wantsFloat() {
		return x.prefer(v, ir.F32)
	}
	return x.prefer(v, ir.U32)
}

func (x *expander) convertUntyped(v value, t ir.Type) value {
	low, high, hasConstants := bounds(t)
	switch {
	case v.class == fractional || isFloat(t):
		return x.convertFractional(v.asFractional(), t)
	case t.Narrow():
		return x.elementsOnly(t, v.at)
	case t.Lanes() > 1:
		return x.cast(x.convertUntyped(v, t.Lane()), t, v.at)
	case !hasConstants:
		return x.cast(x.concrete(v), t, v.at)
	}
	if !v.num.Within(low, high) {
		return x.misfit(v, t)
	}
	v.class, v.typ, v.twin = typed, t, twin{}
	return v
}

// cast applies the cast table to a value that has a type.
func (x *expander) cast(v value, to ir.Type, at syntax.Pos) value {
	if v.class == faulty {
		return v
	}
	var folded value
	if _, _, hasConstants := bounds(to); v.known && hasConstants {
		if apply := operators.Cast(form.CastOf(v.typ, to)); apply != nil {
			words := apply(catalog.Value{uint32(v.bits()), uint32(v.bits() >> 32)})
			folded = typedValue(uint64(words[0])|uint64(words[1])<<32, to, at)
		}
	}
	if folded.known && v.isConstant() {
		return folded
	}
	return x.pinned(&ir.Cast{At: x.pos(at), Target: to, Value: x.node(v)}, to, folded, at)
}

// zeroOf gives the first value of a variable that is declared without one.
func (x *expander) zeroOf(s shape, at syntax.Pos) value {
	switch {
	case s.element == "":
		return value{at: at}
	case !s.array:
		return x.convertUntyped(untypedValue(zero, at), s.element)
	case s.length == anyLength:
		return x.fail(at, rule.Mismatch, "the array has no length", "give it one, as in `[8]u32`")
	}
	x.work(s.length * elementSteps)
	elements := make([]value, s.length)
	for i := range elements {
		elements[i] = x.zeroOf(shape{element: s.element.Value()}, at)
	}
	return x.listValue(s.element, elements, at)
}

// elementSteps charges for the memory of a value in a list.
const elementSteps = 4

// listValue makes a read-only array of values, saving those that could change or run twice.
func (x *expander) listValue(element ir.Type, elements []value, at syntax.Pos) value {
	a := &array{element: element, elements: elements, table: true}
	for i := range elements {
		elements[i] = x.save(elements[i]).unpinned()
		a.table = a.table && (elements[i].known || elements[i].class == faulty)
	}
	list := arrayValue(a, at)
	list.hold = unnamed
	return list
}
