package flatten

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
	"github.com/isobyte/isobyte/ir"
)

// declarePacked reports whether a buffer is one of the kernel's Parameters, which need no array.
func (f *flattener) declarePacked(declared *ir.Buffer) bool {
	for _, packed := range f.Parameters {
		if packed.Name == declared.Name {
			f.buffers[declared.Name] = &buffer{element: declared.Element, packed: packed}
			return true
		}
	}
	return false
}

// loadPacked reads a value from the parameter block. The row BufLen spells any word of the block.
func (f *flattener) loadPacked(b *buffer) value {
	words := make([]*lir.Instr, b.packed.Count)
	for i := range words {
		words[i] = f.Input(form.BufLen, uint64(b.packed.Slot)+uint64(i))
	}
	if b.element.Narrow() {
		return scalar(b.element.Value(), f.Call(form.DecodeOf(b.element), f.lowBits(b, words[0])))
	}
	return f.fromWords(b.element, words)
}
