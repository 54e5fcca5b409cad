package passes

import (
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/compiler/passes/lanes"
	"github.com/isobyte/isobyte/internal/lir"
)

var zeroRequests = map[variant.Access]string{variant.Workgroup: "zero-workgroup", variant.Private: "zero-private"}

// cutIntoLanes makes the kernel a sequential program for one workgroup. It does the zeroing
// that the target asks for, which one thread does best in one piece.
func cutIntoLanes(k *lir.Kernel, options *Options) {
	prune(k, options)
	lanes.Cut(k, spineOf(k, k.Body), lanes.Options{
		Lockstep: options.Optimize && options.requests("lockstep"), Vectors: options.Optimize && options.requests("vector-lanes"),
	})
	b := &lir.Builder{Kernel: k}
	for _, buffer := range k.Buffers {
		if buffer.NeedsZero && options.requests(zeroRequests[buffer.Access]) {
			zeroBuffer(b, buffer, k.Word(0), 1)
		}
	}
	k.Body = append(b.Block, k.Body...)
	simplify(k, options)
}
