package isobyte

import (
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/internal/launch/schedule"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/reference"
)

// Pipeline is a job of several dispatches that is ready to run on a device. It keeps its temporaries
// there between runs, until it is closed.
type Pipeline struct {
	callee
	kernels  []*Kernel
	schedule *schedule.Schedule
	// planner is the schedule's program. The reference runs it for every target.
	planner *reference.Kernel

	mutex  sync.Mutex
	spares *spares
	closed bool
}

// CompilePipeline is [Device.Compile] for a pipeline.
func (d *Device) CompilePipeline(ctx context.Context, p *ir.Pipeline) (*Pipeline, error) {
	return d.compilePipeline(ctx, p, nil)
}

// compilePipeline takes code for each kernel, by its name, from lowered.
func (d *Device) compilePipeline(ctx context.Context, p *ir.Pipeline, lowered map[string][]Lowered) (*Pipeline, error) {
	if p == nil {
		return nil, dispatch.Refuse("pass one from LoadPipeline or ParsePipeline", "the pipeline is nil")
	}
	if err := p.Accept(d.target, ir.Latest); err != nil {
		return nil, err
	}
	compiled, err := d.compileKernels(ctx, p, lowered)
	if _, tooSmall := errors.AsType[*LimitError](err); !tooSmall || d.auto == nil {
		return compiled, err
	}
	lacking := err
	err = d.auto.elsewhere(ctx, func(other *Device) (err error) {
		compiled, err = other.compileKernels(ctx, p, lowered)
		return err
	})
	if err != nil {
		return nil, err
	}
	compiled.displaced = lacking
	return compiled, nil
}

func (d *Device) compileKernels(ctx context.Context, p *ir.Pipeline, lowered map[string][]Lowered) (*Pipeline, error) {
	planner, err := reference.Compile(p.Schedule)
	if err != nil {
		return nil, err
	}
	compiled := &Pipeline{callee: newCallee(d, p), schedule: schedule.New(p), planner: planner}
	for _, kernel := range p.Kernels {
		k, err := d.compileHere(ctx, kernel.Program, lowered[kernel.Name])
		if err != nil {
			compiled.Close()
			return nil, err
		}
		compiled.kernels = append(compiled.kernels, k)
	}
	return compiled, nil
}

// Run runs the pipeline once and waits for it. It takes arguments as [Kernel.Run] does, and needs no grid.
// A failed assert of the pipeline's own gives an [InputError], and then nothing has run.
func (p *Pipeline) Run(ctx context.Context, args ...Arg) error {
	_, err := p.RunTimed(ctx, args...)
	return err
}

// RunTimed is [Pipeline.Run] that also gives the time of its steps without the copies.
func (p *Pipeline) RunTimed(ctx context.Context, args ...Arg) (time.Duration, error) {
	c, err := p.call(args)
	if err != nil {
		return 0, err
	}
	return submit(ctx, p.device, c)
}

func (p *Pipeline) call(args []Arg) (call, error) {
	ordered, err := p.order(args)
	return call{callee: &p.callee, pipeline: p, args: ordered}, err
}

func (p *Pipeline) plan(ctx context.Context, args []Arg) (*schedule.Plan, error) {
	p.mutex.Lock()
	closed := p.closed
	p.mutex.Unlock()
	if closed {
		return nil, ErrClosed
	}
	sizes, scalars := make([]uint64, len(args)), make([][]byte, len(args))
	for i, arg := range args {
		slot := &p.signature[i]
		sizes[i] = slot.Padded(uint64(arg.size()))
		switch {
		case !slot.IsScalar():
		case arg.buffer == nil:
			scalars[i] = arg.filled(slot)
		default:
			scalars[i] = make([]byte, sizes[i])
			if _, err := arg.buffer.ReadAt(scalars[i], 0); err != nil {
				return nil, err
			}
		}
	}
	plan, err := p.schedule.Plan(sizes, scalars, p.device.prints, func(buffers [][]byte, prints io.Writer) error {
		return p.planner.Run(ctx, schedule.Groups, buffers, reference.Options{Print: prints})
	})
	if err != nil && err == ctx.Err() {
		err = context.Cause(ctx)
	}
	return plan, err
}

// takeSpares gives a run the kept temporaries, unless another run has them.
func (p *Pipeline) takeSpares() *spares {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	taken := p.spares
	if p.spares = nil; taken == nil {
		return &spares{}
	}
	return taken
}

func (p *Pipeline) keepSpares(idle *spares) {
	p.mutex.Lock()
	unwanted := p.closed || p.spares != nil
	if !unwanted {
		p.spares = idle
	}
	p.mutex.Unlock()
	if unwanted {
		idle.free()
	}
}

// CompileTime is [Kernel.CompileTime] for all the pipeline's kernels.
func (p *Pipeline) CompileTime() (spent time.Duration, running bool) {
	for _, k := range p.kernels {
		each, compiling := k.CompileTime()
		spent, running = spent+each, running || compiling
	}
	return spent, running
}

// Close frees the pipeline's kernels and temporaries. Closing twice is harmless.
func (p *Pipeline) Close() {
	p.mutex.Lock()
	p.closed = true
	p.mutex.Unlock()
	p.takeSpares().free()
	for _, k := range p.kernels {
		k.Close()
	}
	if p.displaced != nil {
		p.device.Close()
	}
}
