package isobyte

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/isobyte/isobyte/internal/launch/dispatch"
)

// Batch is a list of kernels and pipelines that goes to the device as one submission, with one wait.
// Each step sees what those before it wrote. A slice that several steps take is copied to the device
// once, and back at the end if any of them may write it.
//
// A batch may be run any number of times, and reads its slices at each run. It is not safe to add to one
// while another goroutine uses it.
type Batch struct {
	device *Device
	calls  []call
	faults []error
}

// call is a kernel with its grid, or a pipeline. Its arguments are checked, and in the signature's order.
type call struct {
	*callee
	kernel   *Kernel
	groups   [3]uint32
	pipeline *Pipeline
	args     []Arg
}

// NewBatch gives an empty batch.
func (d *Device) NewBatch() *Batch { return &Batch{device: d} }

// Add appends a dispatch, which takes what [Kernel.Run] does. [Batch.Run] reports any fault in it.
func (b *Batch) Add(k *Kernel, grid Grid, args ...Arg) { b.add(k.call(grid, args)) }

// AddPipeline is [Batch.Add] for a pipeline.
func (b *Batch) AddPipeline(p *Pipeline, args ...Arg) { b.add(p.call(args)) }

func (b *Batch) add(c call, err error) {
	if c.device != b.device {
		err = errors.Join(c.displaced, dispatch.Refuse("compile it on the batch's device, or run it by itself", "it runs on another device"))
	}
	if b.calls = append(b.calls, c); err != nil {
		b.faults = append(b.faults, fmt.Errorf("step %d of the batch: %w", len(b.calls), err))
	}
}

// Run runs the steps in order and waits for the last. If one has a fault in its arguments, none runs.
// A run that fails changes no slice, and leaves the contents of writable [Buffer]s unspecified.
func (b *Batch) Run(ctx context.Context) error {
	_, err := b.RunTimed(ctx)
	return err
}

// RunTimed is [Batch.Run] that also gives the time of the steps without the copies.
func (b *Batch) RunTimed(ctx context.Context) (time.Duration, error) {
	if err := errors.Join(b.faults...); err != nil {
		return 0, err
	}
	return submit(ctx, b.device, b.calls...)
}
