package reference

import (
	"context"
	"io"
	"slices"

	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/internal/launch/schedule"
	"github.com/isobyte/isobyte/ir"
)

// Pipeline is a pipeline made ready to run. It is safe for concurrent use.
type Pipeline struct {
	schedule *schedule.Schedule
	planner  *Kernel
	buffers  []*ir.Buffer
	kernels  []*Kernel
}

// CompilePipeline is [Compile] for a pipeline.
func CompilePipeline(p *ir.Pipeline) (*Pipeline, error) {
	if err := p.Accept(targetName, ir.Latest); err != nil {
		return nil, err
	}
	planner, err := Compile(p.Schedule)
	if err != nil {
		return nil, err
	}
	compiled := &Pipeline{schedule: schedule.New(p), planner: planner}
	for i := range compiled.schedule.Signature {
		compiled.buffers = append(compiled.buffers, &compiled.schedule.Signature[i].Buffer)
	}
	for _, kernel := range p.Kernels {
		k, err := Compile(kernel.Program)
		if err != nil {
			return nil, err
		}
		compiled.kernels = append(compiled.kernels, k)
	}
	return compiled, nil
}

// Run is [Kernel.Run] for a pipeline. The options hold for each dispatch; one that lacks the invocation
// to trace is not traced.
func (p *Pipeline) Run(ctx context.Context, buffers [][]byte, options Options) error {
	plan, err := p.plan(ctx, buffers, options.Print, options.DetectRaces)
	if err != nil {
		return err
	}
	return p.follow(plan, buffers, options.DetectRaces, func(k *Kernel, groups [3]uint32, taken [][]byte) error {
		each := options
		if !dispatch.Holds(groups, k.size, options.TraceInvocation) {
			each.Trace = nil
		}
		return k.Run(ctx, groups, taken, each)
	})
}

// Examine is [Kernel.Examine] for a pipeline. Only the host's buffers must come out the same under every
// schedule, so temporaries may depend on the order of atomics.
func (p *Pipeline) Examine(ctx context.Context, buffers [][]byte, prints io.Writer) (Findings, error) {
	plan, err := p.plan(ctx, buffers, prints, true)
	if err != nil {
		return Findings{}, err
	}
	return examine(p.buffers, copyOutputs(p.buffers, buffers), buffers, prints, func(buffers [][]byte, options Options) (all Findings, err error) {
		err = p.follow(plan, buffers, true, func(k *Kernel, groups [3]uint32, taken [][]byte) error {
			if slices.Contains(groups[:], 0) {
				return ctx.Err()
			}
			found, err := k.newDetector(groups, taken).run(ctx, taken, options)
			all = Findings{Contended: all.Contended || found.Contended, orderMayShow: all.orderMayShow || found.orderMayShow}
			return err
		})
		return all, err
	})
}

// CheckingBytes is [Kernel.CheckingBytes] for a pipeline, less what its temporaries take.
func (p *Pipeline) CheckingBytes(sizes []uint64) uint64 {
	// Each dispatch keeps a copy of its own, to find a race's first access.
	return checkingBytes(p.buffers, sizes, 3)
}

func (p *Pipeline) plan(ctx context.Context, buffers [][]byte, prints io.Writer, checking bool) (*schedule.Plan, error) {
	if err := refuseBuffers(p.buffers, buffers); err != nil {
		return nil, err
	}
	plan, err := p.schedule.Plan(sizesOf(buffers), buffers, prints, func(buffers [][]byte, prints io.Writer) error {
		return p.planner.Run(ctx, schedule.Groups, buffers, Options{Print: prints})
	})
	if err != nil {
		return nil, err
	}
	return plan, p.checkRoom(plan, buffers, checking)
}
