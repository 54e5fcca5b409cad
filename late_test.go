package isobyte_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/internal/testkit/skip"
)

// uncached is in no driver's cache, and takes thousands of times longer to compile than to run.
func uncached() string {
	return fmt.Sprintf("readwrite out []u32\nkernel workgroup_size(1) { unroll for i in 0..60 { out[i] = out[out[i]]*%d + i } }", rand.Uint32())
}

func TestKernelTimeLeavesOutALateCompile(t *testing.T) {
	for _, target := range []string{"spirv", "wgsl", "opencl"} {
		t.Run(target, func(t *testing.T) {
			device, err := isobyte.Open(t.Context(), target)
			skip.IfMissing(t, err)
			defer device.Close()
			kernel := compile(t, device, uncached())
			ran, err := kernel.RunTimed(t.Context(), isobyte.Groups(1), isobyte.Slice("out", make([]uint32, 60)))
			if compiled, running := kernel.CompileTime(); err != nil || running || ran > compiled {
				t.Errorf("%v counts as the kernel's and %v as compiling (%v, %v)", ran, compiled, running, err)
			}
		})
	}
}

func TestALateCompileIsSeenWhileItRuns(t *testing.T) {
	device, err := isobyte.Open(t.Context(), "opencl")
	skip.IfMissing(t, err)
	defer device.Close()
	if device.Info().GPU {
		t.Skip("only PoCL is known to compile at the first launch")
	}
	kernel := compile(t, device, uncached())
	before, _ := kernel.CompileTime()
	ctx, done := context.WithCancelCause(t.Context())
	go func() { done(kernel.Run(t.Context(), isobyte.Groups(1), isobyte.Slice("out", make([]uint32, 60)))) }()
	seen := false
	for ctx.Err() == nil {
		_, running := kernel.CompileTime()
		seen = seen || running
		time.Sleep(time.Millisecond)
	}
	if after, _ := kernel.CompileTime(); !seen || after <= before {
		t.Errorf("seen: %v; the time went from %v to %v (%v)", seen, before, after, context.Cause(ctx))
	}
}
