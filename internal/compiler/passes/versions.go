package passes

import (
	"github.com/isobyte/isobyte/internal/compiler/passes/versioning"
	"github.com/isobyte/isobyte/internal/generated/request"
	"github.com/isobyte/isobyte/internal/lir"
)

// versionWorkgroups adds a body without guards. Its proofs lean on no condition, so it may run before return-flag.
func versionWorkgroups(k *lir.Kernel, options *Options) {
	changed := versioning.Workgroups(k, options.requests(request.WideIndexes))
	if changed {
		simplify(k, options)
		prune(k, options)
	}
}

// versionLoops adds copies without guards of the innermost loops.
func versionLoops(k *lir.Kernel, options *Options) {
	changed := versioning.Loops(k, options.requests(request.WideIndexes))
	if changed {
		simplify(k, options)
	}
}
