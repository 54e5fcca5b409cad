package isobyte

import (
	"context"
	"slices"
	"time"

	"github.com/isobyte/isobyte/internal/launch/schedule"
	"github.com/isobyte/isobyte/ir"
)

// mostSteps bounds one submission, and so the host's memory. A longer run takes several.
const mostSteps = 1 << 16

// submission is one run of some calls.
type submission struct {
	ctx     context.Context
	backend backend
	staging
	steps   []step
	elapsed time.Duration
	// spares has the temporaries of each pipeline that takes part.
	spares map[*Pipeline]*spares
}

// prepared is a call with its operands on the device, and its plan if it is a pipeline's.
type prepared struct {
	operands []operand
	plan     *schedule.Plan
}

// submit runs calls whose arguments are checked. Whatever can be refused is, before any step runs.
func submit(ctx context.Context, d *Device, calls ...call) (time.Duration, error) {
	s := &submission{ctx: ctx, backend: d.backend, steps: make([]step, 0, min(len(calls), mostSteps))}
	defer s.release()
	ready := make([]prepared, len(calls))
	for i := range calls {
		var err error
		if ready[i], err = s.prepare(&calls[i]); err != nil {
			return 0, err
		}
	}
	if err := s.checkSharing(calls); err != nil {
		return 0, err
	}
	if err := s.move(s.backend.upload, s.inputs()); err != nil {
		return 0, err
	}
	for i := range calls {
		if err := s.enqueue(&calls[i], ready[i]); err != nil {
			return 0, err
		}
	}
	if err := s.flush(); err != nil {
		return 0, err
	}
	return s.elapsed, s.move(s.backend.download, s.outputs())
}

func (s *submission) prepare(c *call) (ready prepared, err error) {
	if c.pipeline != nil {
		if ready.plan, err = c.pipeline.plan(s.ctx, c.args); err != nil {
			return ready, err
		}
	}
	ready.operands, err = s.stage(s.ctx, s.backend, c)
	return ready, err
}

func (s *submission) move(direction func(context.Context, []transfer) error, transfers []transfer) error {
	if len(transfers) == 0 {
		return nil
	}
	return direction(s.ctx, transfers)
}

func (s *submission) enqueue(c *call, ready prepared) error {
	if c.pipeline == nil {
		return s.add(step{kernel: c.kernel.executable, groups: c.groups, operands: ready.operands})
	}
	p := c.pipeline
	if s.spares[p] == nil {
		if s.spares == nil {
			s.spares = map[*Pipeline]*spares{}
		}
		s.spares[p] = p.takeSpares()
	}
	kept := s.spares[p]
	defer kept.endAll()
	held := slices.Concat(ready.operands, make([]operand, p.schedule.Buffers()-len(ready.operands)))
	return ready.plan.Each(func(a *schedule.Action) (err error) {
		switch a.Kind {
		case ir.Declare:
			for _, ended := range a.Ended {
				kept.end(held[ended].memory)
			}
			held[a.Buffers[0]].memory, err = s.temporary(kept, a)
			return err
		case ir.Clear:
			return s.add(step{clear: held[a.Buffers[0]].memory})
		}
		operands := make([]operand, len(a.Buffers))
		for i, number := range a.Buffers {
			if operands[i].value = a.Values[i]; number != schedule.Value {
				operands[i] = held[number]
			}
		}
		return s.add(step{kernel: p.kernels[a.Kernel].executable, groups: a.Groups, operands: operands, ofPipeline: true})
	})
}

// temporary gives memory that is zero when the next step starts.
func (s *submission) temporary(kept *spares, a *schedule.Action) (memory, error) {
	if used := kept.reuse(a.Bytes); used != nil {
		return used, s.add(step{clear: used})
	}
	if kept.worthFreeing() {
		if err := s.flush(); err != nil {
			return nil, err
		}
		kept.free()
	}
	fresh, err := s.backend.allocate(s.ctx, a.Bytes)
	if err != nil {
		return nil, schedule.Placed(a.At, err)
	}
	kept.begin(fresh, a.Bytes)
	return fresh, nil
}

func (s *submission) add(next step) error {
	if s.steps = append(s.steps, next); len(s.steps) < mostSteps {
		return nil
	}
	return s.flush()
}

func (s *submission) flush() error {
	elapsed, err := s.backend.submit(s.ctx, s.steps)
	s.elapsed, s.steps = s.elapsed+elapsed, nil
	return err
}

func (s *submission) release() {
	s.staging.release()
	for p, kept := range s.spares {
		p.keepSpares(kept)
	}
}
