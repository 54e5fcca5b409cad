package expand

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/generated/operators"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/internal/spelling"
	"github.com/isobyte/isobyte/ir/text/internal/syntax"
)

// fitElement gives an element of an array literal its type. One of a narrow type must be a
// constant, and becomes what a load would give.
func (x *expander) fitElement(v value, element ir.Type) value {
	v = x.fit(v, shape{element: element.Value()}, "the element")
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
