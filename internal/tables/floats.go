package tables

import "slices"

// F32 is a register type only for a target that gives the two rows below. Elsewhere a float is a U32.
const F32 = "F32"

// The rows between a float's bits and its register.
const (
	AsFloatRow = "AsFloat"
	AsBitsRow  = "AsBits"
)

// HoldsFloats reports whether the target's rows take and give each F32 in a register of that type.
func (t *Target) HoldsFloats() bool {
	f := t.Form(AsFloatRow)
	return f != nil && f.Emit != nil
}

// givesLowered reports whether the target gives an optional row, and its claim can need it.
func (t *targetLoader) givesLowered(f *Form) bool {
	if f == nil || !t.Claims.Includes(f.Row.Shape.Serves) {
		return false
	}
	return slices.ContainsFunc(sections, func(s section) bool {
		_, given := t.lookUp(s, f.Row.Name, f.Variant)
		return given != nil
	})
}

func (t *targetLoader) checkFloatRows() {
	if t.givesLowered(t.spec.Form(AsFloatRow)) != t.givesLowered(t.spec.Form(AsBitsRow)) {
		t.faults.Add(t.top, "the target has only one of `"+AsFloatRow+"` and `"+AsBitsRow+"`", "give both under `lowered:`, or neither")
	}
}
