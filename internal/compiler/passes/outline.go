package passes

import "github.com/isobyte/isobyte/internal/lir"

// mostInlineLoads is how many guarded loads of host buffers a kernel may have and stay as it is.
const mostInlineLoads = 256

// outlineLoads has a kernel with very many guarded loads make them by calls. LLVM compares each
// load with those in the blocks before it, which takes time as their square.
func outlineLoads(k *lir.Kernel, _ *Options) {
	var loads []*lir.Instr
	lir.Walk(k.Body, func(in *lir.Instr) {
		if in.Op == lir.Load && !in.Bare && in.Buffer.Access.Host() && !in.Buffer.Atomic {
			loads = append(loads, in)
		}
	})
	if len(loads) <= mostInlineLoads {
		return
	}
	for _, in := range loads {
		in.Buffer.Outlined = true
	}
}
