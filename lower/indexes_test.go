package lower_test

import (
	"strings"
	"testing"

	"github.com/isobyte/isobyte/generated/c"
	"github.com/isobyte/isobyte/internal/lir"
	"github.com/isobyte/isobyte/lower"
	"github.com/isobyte/isobyte/lower/write"
)

// inspector is a target that hands each prepared kernel to a test.
type inspector struct {
	table   lower.Table
	inspect func(*write.Kernel)
}

func (i *inspector) Table() *lower.Table { return &i.table }

func (i *inspector) Emit(kernel *write.Kernel) []byte {
	i.inspect(kernel)
	return nil
}

func TestIndexesAreWideOnlyOnRequest(t *testing.T) {
	p := kernel(t, "private own [8]u32", `x := a[local_id.x]
		own[x & 7] = x
		barrier
		out[local_id.x] = own[x >> 29] + own[x]`)
	for requests, want := range map[string]bool{
		"invocation-loops": false,
		"version-workgroups invocation-loops version-loops lockstep vector-loops": false,
		"invocation-loops wide-offsets":                                           true,
		// A lowerer that an earlier release generated holds this name, and its rows may rest on U64 indexes.
		"lane-loops": true,
	} {
		wide := false
		target := &inspector{table: *c.Target.Table(), inspect: func(k *write.Kernel) {
			lir.Walk(k.Body, func(in *lir.Instr) { wide = wide || in.IsMemory() && in.Args[0].Class == lir.Wide })
		}}
		target.table.Passes, target.table.Options = strings.Fields(requests), nil
		mustLower(t, p, target, lower.Options{Verify: true})
		if wide != want {
			t.Errorf("%s: some index is a U64: %v, want %v", requests, wide, want)
		}
	}
}
