package lir

import (
	"slices"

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
	if slices.ContainsFunc(k.Buffers, func(b *Buffer) bool { return b.Element == Wide }) {
		features |= k.Rows[form.LitU64].Features
	}
	return features
}
