package floats

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// fused appends a FlushingFma. Where the target can hide a value, its compiler may split one whose
// factors it knows, so one of them must be unknown.
func (f *fastBuilder) fused(a, b, c *lir.Instr) *lir.Instr {
	if !f.isUnknown(a) && !f.isUnknown(b) {
		a = f.hide(a)
	}
	result := f.Apply(form.FlushingFma, a, b, c)
	f.unknown[result] = true
	return result
}

func (f *fastBuilder) hide(value *lir.Instr) *lir.Instr {
	if !f.Native(form.Hidden) {
		return value
	}
	if f.hidden[value] == nil {
		f.hidden[value] = f.Apply(form.Hidden, value)
	}
	return f.hidden[value]
}

// isUnknown reports whether a value stems from the host's data.
func (f *fastBuilder) isUnknown(value *lir.Instr) bool {
	value = unsigned(value)
	if value.Form == form.Unpack {
		value = value.Args[0]
	}
	return f.unknown[value] || value.Op == lir.Load && value.Buffer.Access.Host() && !value.Buffer.Access.Writable()
}
