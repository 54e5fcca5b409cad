package expand

import (
	"fmt"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/internal/generated/operators"
	"github.com/isobyte/isobyte/internal/language/spelling"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// fit gives an untyped constant a declared type, and checks that any other value has it.
func (x *expander) fit(v value, s shape, what string) value {
	switch {
	case s.faulty():
		return value{at: v.at}
	case v.class == aggregate, v.class == inMemory:
		if s.accepts(v.shape()) {
			return v
		}
	case v.class == faulty:
		return v
	case s.composite() && v.typ == "" && !v.flexible():
		// The validator reports the fault in the value.
		x.drop(v)
		return value{at: v.at}
	case s.composite():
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

// scalar refuses an array or a struct where one value is needed.
func (x *expander) scalar(v value) value {
	if v.class != aggregate {
		return v
	}
	fix := "take an element, as in `name[i]`"
	if r := v.array.shape.record; r != nil {
		fix = "take a field, as in `name." + r.Fields[0].Name + "`"
	} else if v.isString() {
		fix += ", or write a character, as in 'a'"
	}
	return x.fail(v.at, rule.Mismatch, "expected one value, found "+v.describe(), fix)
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
