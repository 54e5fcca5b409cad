package lir

import (
	"math"

	"github.com/isobyte/isobyte/generated/variant"
)

const (
	// scratchAlign starts each array on a cache line, which also suits every vector.
	scratchAlign = 64
	// maxScratch keeps an offset the same number when a target reads it as signed.
	maxScratch = math.MaxInt32
)

// LayOutScratch puts all buffers of some kinds of memory into one block, kind after kind. It must come
// after the passes, which add and grow arrays.
func (k *Kernel) LayOutScratch(kinds []variant.Access) {
	end := uint64(0)
	for _, access := range kinds {
		for _, buffer := range k.Buffers {
			if buffer.Access == access {
				buffer.Offset = uint32(end)
				end += (uint64(buffer.Count)*uint64(buffer.ElementBytes()) + scratchAlign - 1) &^ (scratchAlign - 1)
			}
		}
	}
	if end > maxScratch {
		k.Exceed(maxScratch, "bytes of scratch memory")
	}
	k.ScratchBytes = uint32(end)
}
