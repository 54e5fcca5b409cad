package lower

import (
	"slices"

	"github.com/isobyte/isobyte/internal/compiler/passes"
	"github.com/isobyte/isobyte/internal/generated/request"
	"github.com/isobyte/isobyte/internal/lir"
)

func passOptions(table *Table, options Options) *passes.Options {
	asked := &passes.Options{Nesting: table.Nesting, Reserved: table.Reserved, Optimize: !options.NoOptimize, Numbered: table.Binary}
	for _, name := range slices.Concat(table.Passes, table.Options) {
		asked.Requested = append(asked.Requested, request.Current(name))
	}
	return asked
}

// runPasses prepares a kernel for its target's rows. It stops once the kernel has failed.
func runPasses(k *lir.Kernel, table *Table, options Options) {
	asked := passOptions(table, options)
	for _, pass := range passes.Pipeline {
		if pass.Applies(asked) && !k.Failed() {
			pass.Run(k, asked)
		}
	}
}
