package expand

import (
	"fmt"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/number"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/generated/operators"
	"github.com/isobyte/isobyte/internal/language/spelling"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// fitElement gives a part of a literal its type. One of a narrow type must be a
// constant, and becomes what a load would give.
func (x *expander) fitElement(v value, s shape, what string) value {
	v = x.fit(v, s.loaded(), what)
	element := s.element
	switch {
	case !element.Narrow() || v.class == faulty:
		return v
	case !v.known:
		return x.elementsOnly(element, v.at)
	}
	stored := typedValue(operators.Scalar(form.DecodeOf(element))(elementBits(element, v), 0, 0), v.typ, v.at)
	if element.Format().IsInteger() && stored.bits() != v.bits() {
		return x.fail(v.at, rule.Mismatch, "the constant "+v.num.String()+" does not fit in "+spelling.Type(element), "write "+stored.num.String()+" if its low bits are meant")
	}
	return stored
}

// elementBits gives the bits that a table holds for a known value.
func elementBits(element ir.Type, v value) uint64 {
	if !element.Narrow() {
		return v.bits()
	}
	return operators.Scalar(form.EncodeOf(element))(v.bits(), 0, 0) & element.Format().Mask()
}

func (x *expander) elementsOnly(narrow ir.Type, at syntax.Pos) value {
	return x.fail(at, rule.Mismatch, spelling.Type(narrow)+" is only for the elements of buffers and constant tables",
		"use "+spelling.Type(narrow.Value())+", which a load gives and a store narrows")
}

// narrowingFix says how to get what a conversion to a narrow type would give.
func narrowingFix(to ir.Type) string {
	stores := "store the " + spelling.Type(to.Value()) + " as it is, since a store narrows it"
	switch format := to.Format(); format.Kind {
	case number.Unsigned:
		return fmt.Sprintf("%s, or keep its low bits with `u32(x) & 0x%X`", stores, format.Mask())
	case number.Signed:
		return fmt.Sprintf("%s, or keep its low bits with `i32(x) << %d >> %[2]d`", stores, 32-format.Bits)
	default:
		return fmt.Sprintf("%s; to round it, store it in a buffer `private name [1]%s` and load it", stores, spelling.Type(to))
	}
}
