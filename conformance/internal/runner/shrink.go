package runner

import (
	"context"
	"errors"
	"time"

	"github.com/isobyte/isobyte/conformance/internal/reduce"
	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/lower"
)

// reduceTime bounds the reducer for one failure.
const reduceTime = 10 * time.Second

// shrink gives the smallest failure like f that it can find.
func (s *session) shrink(ctx context.Context, bench *Bench, f *failure) (*failure, error) {
	if f.final || errors.Is(f.Err, ErrHang) {
		return f, nil
	}
	// An exhaustive case is not run twice, and a shared fault does not show alone.
	if !f.shared && f.Case.Answer == nil {
		if alone := s.repeat(ctx, bench, f.Case, f); alone != nil {
			f = alone
		}
	}
	for !f.shared && f.Difference != nil && f.Case.Narrow != nil {
		narrow := s.repeat(ctx, bench, f.Case.Narrow(f.Difference), f)
		if narrow == nil {
			break
		}
		f = narrow
	}
	if oneResult := !f.shared && f.Case.Probes != nil && f.Case.Narrow == nil; !oneResult && f.Case.Answer == nil {
		f = s.reduce(ctx, bench, f)
	}
	return f, context.Cause(ctx)
}

func (s *session) reduce(ctx context.Context, bench *Bench, f *failure) *failure {
	ctx, cancel := context.WithTimeout(ctx, reduceTime)
	defer cancel()
	// Each candidate is built once, and running out of time may retire the device.
	bench.NoCache = true
	defer bench.Close()
	run, smallest := f.Run, f
	if run == nil {
		run = &f.kernel.Runs[0]
	}
	start := reduce.Case{Program: f.kernel.Program, Groups: run.Groups, Buffers: run.Buffers(f.kernel.Program)}
	reduce.Reduce(ctx, start, func(candidate reduce.Case, _ [][]byte) bool {
		dispatch := suite.Dispatch{Groups: candidate.Groups, Inputs: map[string][]byte{}}
		for i, buffer := range candidate.Program.HostBuffers() {
			dispatch.Inputs[buffer.Name] = candidate.Buffers[i]
		}
		smaller := s.repeat(ctx, bench, &suite.Case{Name: f.Case.Name, Program: candidate.Program, Dispatches: []suite.Dispatch{dispatch}}, f)
		if smaller != nil {
			smallest = smaller
		}
		return smaller != nil
	})
	return smallest
}

// repeat runs a case alone, and gives its failure if that is of the same kind as like.
func (s *session) repeat(ctx context.Context, bench *Bench, c *suite.Case, like *failure) *failure {
	kernel := suite.Unfolded(c)
	lowered, err := lower.Lower(kernel.Program, s.Target, like.mode)
	if err != nil {
		return nil
	}
	faults, err := bench.Try(ctx, kernel, lowered)
	if err != nil || len(faults) == 0 || faults[0].Refused != like.Refused || (faults[0].Err == nil) != (like.Err == nil) {
		return nil
	}
	faults[0].Case = c
	return &failure{Fault: faults[0], kernel: kernel, mode: like.mode, uses: lowered.Used, shared: like.shared}
}
