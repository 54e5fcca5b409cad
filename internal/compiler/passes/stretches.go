package passes

import (
	"slices"

	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/compiler/passes/floats"
	"github.com/isobyte/isobyte/internal/lir"
)

// mostWithStretches leaves room for a stretch's two versions, so that a program which lowers
// without the hardware's floats also lowers with them.
const mostWithStretches = 4 * limit.Instructions

// versionFloats gives float arithmetic a version on the hardware, and expands all that was postponed for that.
func versionFloats(k *lir.Kernel, options *Options) {
	postponed := k.Postponed
	isPostponed := func(in *lir.Instr) bool { return in.Op == lir.Pure && slices.Contains(postponed, in.Form) }
	if len(postponed) == 0 || first(k.Body, isPostponed) == nil {
		return
	}
	floats.Run(k, spineOf(k, k.Body))
	k.Postponed = nil
	b := &lir.Builder{Kernel: k}
	k.Body = replaceEach(b, k.Body, isPostponed, func(in *lir.Instr) {
		if k.Count() > mostWithStretches {
			k.Exceed(limit.Instructions, "instructions")
			return
		}
		// An expansion may give a value that it did not make last.
		b.GetAs(in, b.Declare("", b.Apply(in.Form, in.Args...)))
	})
	if !k.Failed() {
		simplify(k, options)
		prune(k, options)
	}
}
