package runner

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/isobyte/isobyte/conformance/internal/pinned"
	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/lower"
)

// grace is how long a kernel gets to stop, once it is told to.
const grace = 2 * time.Second

// ErrHang is the cause of a dispatch that passed its time.
var ErrHang = errors.New("the dispatch did not end in time")

// Bench runs kernels on one setup, for one goroutine.
type Bench struct {
	Execution lower.Execution
	Setup     lower.Setup
	// Driver is the one that a probe of the setup named.
	Driver string
	// CompileOnly builds each kernel and runs none.
	CompileOnly bool
	// NoCache suits code that is built once.
	NoCache bool
	// Patience bounds each dispatch.
	Patience time.Duration

	device *device.Device
}

// Fault is one way in which a case went wrong: an error, or else a difference.
type Fault struct {
	// Case is nil when an error is the whole kernel's.
	Case *suite.Case
	Err  error
	// Refused is set when Err came before any run.
	Refused bool
	// Run is the dispatch that went wrong, if one did.
	Run        *suite.Run
	Difference *suite.Difference
}

// Close frees the bench's device. The next kernel opens another.
func (b *Bench) Close() {
	if b.device != nil {
		b.device.Close()
		b.device = nil
	}
}

// Try runs a lowered kernel, and gives each case's first fault. An error means that nothing was
// learned of the target.
func (b *Bench) Try(ctx context.Context, kernel *suite.Kernel, lowered *lower.Result) ([]Fault, error) {
	if b.CompileOnly {
		err := device.Check(ctx, b.Execution, b.Setup, lowered.Code, lowered.Manifest, device.Options{NoCache: b.NoCache})
		return refusal(ctx, err)
	}
	answers, err := kernel.Answers(ctx)
	if err != nil {
		return nil, fmt.Errorf("the reference, on %s: %w", kernel.Cases[0].Name, err)
	}
	if b.device == nil {
		if b.device, err = pinned.Open(ctx, b.Driver, b.Execution, b.Setup, device.Options{Guard: true, NoCache: b.NoCache, AllowRefused: true}); err != nil {
			return nil, err
		}
	}
	compiled, err := b.device.Compile(ctx, lowered.Code, lowered.Manifest)
	if err != nil {
		return refusal(ctx, err)
	}
	faults := b.runAll(ctx, kernel, compiled, answers)
	if b.device != nil {
		compiled.Close()
	}
	return faults, context.Cause(ctx)
}

func refusal(ctx context.Context, err error) ([]Fault, error) {
	if err == nil || ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return []Fault{{Err: err, Refused: true}}, nil
}

func (b *Bench) runAll(ctx context.Context, kernel *suite.Kernel, compiled *device.Kernel, answers [][][]byte) (faults []Fault) {
	for i := range kernel.Runs {
		run := &kernel.Runs[i]
		if len(faults) > 0 && faults[len(faults)-1].Case == run.Case {
			continue
		}
		buffers := run.Buffers(kernel.Program)
		if err := b.dispatch(ctx, compiled, run, buffers); err != nil {
			faults = append(faults, Fault{Case: run.Case, Err: err, Run: run})
			if _, stray := errors.AsType[*device.GuardError](err); stray || isLimit(err) {
				continue
			}
			// The device may be lost, so the cases that are left get a new one.
			b.Close()
			return append(faults, unreached(kernel.Runs[i+1:], run.Case)...)
		}
		for _, difference := range kernel.Compare(run, answers[i], buffers) {
			faults = append(faults, Fault{Case: difference.Case, Run: run, Difference: &difference})
		}
	}
	return faults
}

// errUnreached marks a case whose kernel broke down before its turn.
var errUnreached = errors.New("an earlier case of its kernel failed")

func unreached(runs []suite.Run, last *suite.Case) (faults []Fault) {
	for _, run := range runs {
		if run.Case != last {
			faults = append(faults, Fault{Case: run.Case, Err: errUnreached})
			last = run.Case
		}
	}
	return faults
}

func (b *Bench) dispatch(ctx context.Context, compiled *device.Kernel, run *suite.Run, buffers [][]byte) error {
	ctx, cancel := context.WithTimeoutCause(ctx, b.Patience, fmt.Errorf("%w (%v)", ErrHang, b.Patience))
	defer cancel()
	done := make(chan error, 1)
	go func() {
		_, err := compiled.Run(ctx, run.Groups, buffers)
		done <- err
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return err
	case <-time.After(grace):
		// A CPU kernel with a wrong loop may never look at its stop word. Closing its device would wait for it.
		b.device = nil
		return context.Cause(ctx)
	}
}

func isLimit(err error) bool {
	_, limited := errors.AsType[*device.LimitError](err)
	return limited
}
