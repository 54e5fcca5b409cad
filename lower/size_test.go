package lower_test

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/generated/spirv"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
	"github.com/isobyte/isobyte/lower/write"
)

func wantTooLarge(t *testing.T, err error, want string) {
	t.Helper()
	if fault, ok := errors.AsType[*ir.Error](err); !ok || fault.Code != "V027" || !strings.Contains(fault.Message, want) {
		t.Errorf("got %v, want V027 with %q", err, want)
	}
}

// The program is valid, but each of its 229,376 divisions becomes dozens of instructions.
func TestExpansionsThatMultiplyAreRefused(t *testing.T) {
	source := "readwrite out []u64\nfunc f0(a, b u64) u64 { return a/b/b/b/b/b/b/b + b }\n"
	for i := range 15 {
		source += fmt.Sprintf("func f%d(a, b u64) u64 { return f%d(f%[2]d(a, b), b) }\n", i+1, i)
	}
	p := kerneltest.Parse(t, source+"kernel workgroup_size(1) { out[0] = f15(out[0], out[1]) }", nil)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := lower.Lower(p, spirv.Target, lower.Options{})
	runtime.ReadMemStats(&after)
	wantTooLarge(t, err, "2000000 instructions on spirv")
	if allocated := (after.TotalAlloc - before.TotalAlloc) >> 20; allocated > 450 {
		t.Errorf("allocated %d MiB", allocated)
	}
	mustLower(t, p, targets.Find("c"), lower.Options{})
}

// numbering is a target whose code is a header alone, after some ids out of the three that it allows.
type numbering struct {
	lower.Target
	ids int
}

func (n numbering) Emit(kernel *write.Kernel) []byte {
	w := write.NewWords(kernel, &write.Module{Grammar: write.Grammar{Header: []uint32{0}, MaxBound: 4}})
	for range n.ids {
		w.Fresh()
	}
	return w.Code()
}

func TestModulesPastTheBoundOnIDsAreRefused(t *testing.T) {
	p := kernel(t, "", "out[0] = a[0]")
	kerneltest.Equal(t, "the bound", mustLower(t, p, numbering{spirv.Target, 3}, lower.Options{}).Code, kerneltest.Pack[uint32](4))
	_, err := lower.Lower(p, numbering{spirv.Target, 4}, lower.Options{})
	wantTooLarge(t, err, "more than 3 ids")
}
