package lir

import (
	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/generated/form"
)

// Requires gives the device features that the kernel's texts and declarations rest on.
func (k *Kernel) Requires() (features feature.Set) {
	for id := range form.Count {
		if (k.whole[id] || k.bare[id]) && k.Native(id) {
			features |= k.Rows[id].Features
		}
	}
	// A buffer is declared even when nothing touches it.
	for _, buffer := range k.Buffers {
		if buffer.Element == Wide {
			features |= k.Rows[form.LitU64].Features
		} else if widen := buffer.Element.Widen(); widen != form.None {
			features |= k.Rows[widen].Features
		}
	}
	return features
}
