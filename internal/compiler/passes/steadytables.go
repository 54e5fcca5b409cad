package passes

import (
	"slices"

	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/lir"
)

// markSteadyTables finds the tables that decide which barriers are reached. A compiler that checks
// uniformity must be able to see that they never change.
func markSteadyTables(k *lir.Kernel, _ *Options) {
	isTable := func(buffer *lir.Buffer) bool { return buffer.Access == variant.Constant && !buffer.Spilled }
	if !slices.ContainsFunc(k.Buffers, isTable) {
		return
	}
	decides := decidesArrival(k)
	lir.Walk(k.Body, func(in *lir.Instr) {
		if in.Op == lir.Load && decides[in.ID] && isTable(in.Buffer) {
			in.Buffer.Steady = true
		}
	})
}
