// Package linked runs Go code that is part of this program, over the memory of another runner.
package linked

import (
	"context"
	"time"

	"github.com/isobyte/isobyte/device/internal/driver"
)

// Function runs a whole dispatch, given the bound buffers and the parameter block. It must return
// soon after ctx ends, and touch no buffer once it has returned.
type Function func(ctx context.Context, groups [3]uint32, buffers [][]byte, block []uint32) error

// Call runs the function and times it. Its error is the context's cause, or a *driver.Error.
func (f Function) Call(ctx context.Context, groups [3]uint32, buffers [][]byte, block []uint32) (time.Duration, error) {
	start := time.Now()
	err := f(ctx, groups, buffers, block)
	switch {
	case err == nil:
		return time.Since(start), nil
	case ctx.Err() != nil:
		return 0, context.Cause(ctx)
	}
	return 0, &driver.Error{Operation: "running the linked Go code", Log: err.Error()}
}

// Kernel is a driver.Kernel for a device whose memory is visible, and which splits no dispatch.
type Kernel struct{ Function Function }

// Run makes the one launch.
func (k *Kernel) Run(ctx context.Context, bindings []driver.Binding, launches []driver.Launch) (time.Duration, error) {
	buffers := make([][]byte, len(bindings))
	for i, binding := range bindings {
		buffers[i] = binding.Visible()
	}
	whole := &launches[0]
	return k.Function.Call(ctx, whole.Groups, buffers, whole.Parameters[:whole.ParameterBytes/4])
}

// Free has nothing to free.
func (*Kernel) Free() {}
