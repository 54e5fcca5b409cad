package passes

import (
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/compiler/passes/gangs"
	"github.com/isobyte/isobyte/internal/compiler/passes/invocations"
	"github.com/isobyte/isobyte/internal/generated/request"
	"github.com/isobyte/isobyte/internal/lir"
)

var zeroRequests = map[variant.Access]request.Name{variant.Workgroup: request.ZeroWorkgroup, variant.Private: request.ZeroPrivate}

// loopOverInvocations makes the kernel a sequential program for one workgroup. It does the zeroing
// that the target asks for, which one thread does best in one piece.
func loopOverInvocations(k *lir.Kernel, options *Options) {
	if options.Optimize {
		invocations.SkipAfterReturns(k)
		invocations.HoistLoads(k)
	}
	prune(k, options)
	invocations.Cut(k, spineOf(k, k.Body), invocations.Options{
		Lockstep:    options.Optimize && options.requests(request.Lockstep),
		Vectors:     options.Optimize && options.requests(request.VectorLoops),
		WideOffsets: options.requests(request.WideOffsets) && !k.Split(),
	})
	finishWaits(k)
	b := &lir.Builder{Kernel: k}
	for _, buffer := range k.Buffers {
		if buffer.NeedsZero && options.requests(zeroRequests[buffer.Access]) {
			zeroBuffer(b, buffer, k.Word(0), 1)
		}
	}
	k.Body = append(b.Block, k.Body...)
	simplify(k, options)
}

// formGangs reshapes the loops over invocations for a compiler that vectorizes.
func formGangs(k *lir.Kernel, options *Options) {
	prune(k, options)
	critical, pinned := findCritical(k), map[*lir.Instr]bool{}
	lir.Walk(k.Body, func(in *lir.Instr) {
		if critical[in.ID] && isShared(in) {
			pinned[in] = true
		}
	})
	if gangs.Form(k, gangs.Options{Pinned: pinned, WideOffsets: options.requests(request.WideOffsets) && !k.Split()}) {
		simplify(k, options)
		prune(k, options)
	}
}
