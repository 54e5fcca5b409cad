//go:build !js

package runplan

import (
	"context"
	"io"
	"time"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/reference"
)

// compiled is a pipeline, or a kernel with the job's grid.
type compiled interface {
	RunTimed(ctx context.Context, args ...isobyte.Arg) (time.Duration, error)
	CompileTime() (spent time.Duration, running bool)
}

func (j *Job) compile(ctx context.Context, d *isobyte.Device) (compiled, error) {
	if pipeline, isPipeline := j.program.(*ir.Pipeline); isPipeline {
		return d.CompilePipeline(ctx, pipeline)
	}
	kernel, err := d.Compile(ctx, j.program.(*ir.Program))
	return kernelOnGrid{kernel, j}, err
}

type kernelOnGrid struct {
	*isobyte.Kernel
	job *Job
}

func (k kernelOnGrid) RunTimed(ctx context.Context, args ...isobyte.Arg) (time.Duration, error) {
	groups := k.job.Groups
	return k.Kernel.RunTimed(ctx, isobyte.Groups(int(groups[0]), int(groups[1]), int(groups[2])), args...)
}

// examiner is the same for the reference with its checks.
type examiner interface {
	Examine(ctx context.Context, buffers [][]byte, prints io.Writer) (reference.Findings, error)
	CheckingBytes(sizes []uint64) uint64
}

func (j *Job) examiner() (examiner, error) {
	if pipeline, isPipeline := j.program.(*ir.Pipeline); isPipeline {
		return reference.CompilePipeline(pipeline)
	}
	kernel, err := reference.Compile(j.program.(*ir.Program))
	return examinerOnGrid{kernel, j.Groups}, err
}

type examinerOnGrid struct {
	*reference.Kernel
	groups [3]uint32
}

func (k examinerOnGrid) Examine(ctx context.Context, buffers [][]byte, prints io.Writer) (reference.Findings, error) {
	return k.Kernel.Examine(ctx, k.groups, buffers, prints)
}
