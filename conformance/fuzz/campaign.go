package fuzz

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/isobyte/isobyte/conformance/internal/reduce"
	"github.com/isobyte/isobyte/conformance/internal/sample"
	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
)

// maxDevices is shared among the targets, since a GPU's driver allows only so many.
const maxDevices = 32

func (c *campaign) open(ctx context.Context, targets []lower.Target) error {
	unavailable := errors.New("there is no target to fuzz. Fix: name one")
	for _, target := range targets {
		s, err := openSubject(ctx, target, &c.Options, max(4, maxDevices/len(targets)))
		if _, missing := errors.AsType[*device.UnavailableError](err); missing && c.SkipUnavailable {
			unavailable = err
			c.report.Targets = append(c.report.Targets, &Tally{Target: target.Table().Name, Setup: c.Setup, Level: device.NotRun, Problem: err.Error()})
			continue
		} else if err != nil {
			return fmt.Errorf("%s: %w", target.Table().Name, err)
		}
		c.subjects, c.report.Targets = append(c.subjects, s), append(c.report.Targets, s.tally)
	}
	if c.subjects == nil {
		return unavailable
	}
	return nil
}

func (c *campaign) close() {
	for _, s := range c.subjects {
		s.close()
	}
}

func (c *campaign) update(change func()) {
	c.lock.Lock()
	defer c.lock.Unlock()
	change()
}

func (c *campaign) goesOn(s *subject) (yes bool) {
	c.update(func() { yes = s.tally.Failures < c.MaxFailures })
	return yes
}

func (c *campaign) allFailed() bool { return !slices.ContainsFunc(c.subjects, c.goesOn) }

// trial is a kernel with the reference's answers.
type trial struct {
	number   int
	program  *ir.Program
	programs int
	runs     []run
}

// run is a dispatch of one program on its own, which fits the whole kernel too.
type run struct {
	reduce.Case
	want [][]byte
}

func newTrial(ctx context.Context, surface *sample.Surface, seed uint64, number, programs int) (*trial, error) {
	kernel := sample.Generate(surface, seed, uint64(number), programs)
	t := &trial{number: number, program: kernel.Program, programs: programs}
	for _, part := range kernel.Parts {
		for _, dispatch := range part.Dispatches {
			c := reduce.Case{Program: part.Alone, Groups: dispatch.Groups, Buffers: dispatch.Buffers}
			want, err := c.Answer(ctx)
			if ctx.Err() != nil {
				return nil, context.Cause(ctx)
			} else if err != nil {
				return nil, fmt.Errorf("the fuzzer is at fault: the reference refuses kernel %d of seed %d: %w", number, seed, err)
			}
			t.runs = append(t.runs, run{c, want})
		}
	}
	return t, nil
}

// try gives one kernel to every target.
func (c *campaign) try(ctx context.Context, number, programs int) error {
	trials := map[sample.Surface]*trial{}
	for _, s := range c.subjects {
		if !c.goesOn(s) {
			continue
		}
		var err error
		if trials[s.surface] == nil {
			if trials[s.surface], err = newTrial(ctx, &s.surface, c.Seed, number, programs); err != nil {
				return err
			}
		}
		if err := c.tryOn(ctx, s, trials[s.surface]); err != nil {
			return err
		}
	}
	c.update(func() { c.done += programs })
	return nil
}

func (c *campaign) tryOn(ctx context.Context, s *subject, t *trial) error {
	if c.Progress != nil {
		c.update(func() { c.Progress(s.tally.Target, t.number, c.done) })
	}
	found, err := s.check(ctx, t.program, c.lowering(t.number, s.featureSets, s.abi), t.runs)
	switch {
	case errors.Is(err, errBeyond):
		c.update(func() { s.tally.Skipped += t.programs })
	case err != nil:
		return err
	case found == nil:
		c.update(func() { s.tally.Kernels, s.tally.Programs = s.tally.Kernels+1, s.tally.Programs+t.programs })
	default:
		c.update(func() { s.tally.Failures++ })
		return c.record(ctx, s, t, found)
	}
	return nil
}

func (c *campaign) record(ctx context.Context, s *subject, t *trial, found *fault) error {
	lowering := c.lowering(t.number, s.featureSets, s.abi)
	smallest, last := s.shrink(ctx, t, found, lowering, c.ReduceTime)
	failure := &Failure{
		Target: s.tally.Target, Setup: s.tally.Setup, Kernel: t.number, Optimized: !lowering.NoOptimize, Features: lowering.Features, ABI: lowering.ABI,
		Kind: last.kind, Detail: last.detail, Statements: reduce.Statements(smallest.Program),
	}
	err := failure.save(c.Folder, c.Seed, smallest)
	c.update(func() { c.report.Failures = append(c.report.Failures, failure) })
	return err
}

type campaign struct {
	Options
	subjects []*subject
	// lock guards the report and done.
	lock   sync.Mutex
	report *Report
	done   int
}
