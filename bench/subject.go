package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/bench/internal/clock"
	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/launch/discover"
	"github.com/isobyte/isobyte/internal/launch/qualify"
	"github.com/isobyte/isobyte/lower"
	"github.com/isobyte/isobyte/reference"
)

const warmUps = 2

// patience is how long a slow kernel is timed before it is let off the rest of its runs.
const patience = 3 * time.Second

// subject is something that is timed: a target on its device, or the reference.
type subject struct {
	name, driver, suite string
	baselines           map[family]baseline
	time                func(context.Context, *suite, *workload) (ms float64, output []byte, err error)
	close               func()
}

func (s *session) open(ctx context.Context, name string) (*subject, error) {
	if name == isobyte.Reference {
		return &subject{name: name, driver: "interpreter", suite: "cpu", baselines: scalarC, time: s.timeReference, close: func() {}}, nil
	}
	target := targets.Find(name)
	execution := target.Table().Execution
	setup, err := discover.FindSetup(target, s.setup)
	if err != nil {
		return nil, usageError{err}
	}
	open, linked := device.Open, name == linkedTarget && linkedCode != nil
	if linked {
		open = device.OpenDeferred
	} else if s.cpuTime && setup.Runner == "command" {
		return nil, usageError{errors.New("it runs in another process, whose time --cpu-time cannot count. Fix: leave that flag out, and set GOMAXPROCS=1")}
	}
	// The exam settles which features a user's kernels get.
	d, err := open(ctx, execution, setup, device.Options{Exam: qualify.Exam(target)})
	if err != nil {
		return nil, err
	}
	t := &targetTimer{session: s, target: target, device: d, linked: linked, uploaded: map[input]*device.Buffer{}}
	t.lowering.NoOptimize = s.noOptimize
	if !s.portable {
		t.lowering.Features = d.Info().Features
	}
	opened := &subject{name: name, driver: d.Info().Driver, suite: "cpu", baselines: vectorC, time: t.time, close: d.Close}
	if linked {
		opened.driver = runtime.Version() + " in process"
	}
	if d.Info().GPU {
		opened.suite, opened.baselines = "gpu", cuda
	} else if execution.Extension == ".go" || execution.Extension == ".wasm" {
		opened.baselines = map[family]baseline{integers: plainGo, floats: vectorC[floats], narrow: vectorC[narrow], untuned: untunedGo}
	}
	return opened, nil
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// timeReference runs once: an interpreter has nothing to warm up, and takes long.
func (s *session) timeReference(ctx context.Context, suite *suite, w *workload) (ms float64, output []byte, err error) {
	p, err := w.program()
	if err != nil {
		return 0, nil, err
	}
	kernel, err := reference.Compile(p)
	if err != nil {
		return 0, nil, err
	}
	out := w.firstOutput()
	var buffers [][]byte
	for _, buffer := range p.Buffers {
		if in, isInput := s.inputOf(suite, w, buffer.Name); isInput {
			buffers = append(buffers, s.contents(in))
		} else if buffer.Access.Host() {
			buffers = append(buffers, out)
		}
	}
	start := time.Now()
	err = kernel.Run(ctx, w.Groups, buffers, reference.Options{})
	return milliseconds(time.Since(start)), out, err
}

// clockRamp is how long a GPU runs a kernel before it is timed. Under Vulkan, unlike CUDA, the
// card drops its clocks while the host prepares a workload.
const clockRamp = 400 * time.Millisecond

type targetTimer struct {
	*session
	target   lower.Target
	lowering lower.Options
	device   *device.Device
	linked   bool
	// uploaded holds the inputs, which stay on the device until it is closed.
	uploaded map[input]*device.Buffer
}

func (t *targetTimer) time(ctx context.Context, suite *suite, w *workload) (ms float64, output []byte, err error) {
	p, err := w.program()
	if err != nil {
		return 0, nil, err
	}
	lowered, err := lower.Lower(p, t.target, t.lowering)
	if err != nil {
		return 0, nil, err
	}
	kernel, err := t.load(ctx, lowered)
	if err != nil {
		return 0, nil, err
	}
	defer kernel.Close()
	output = w.firstOutput()
	out, err := t.upload(output)
	if err != nil {
		return 0, nil, err
	}
	defer out.Close()
	buffers, err := t.bind(lowered.Manifest, suite, w, out)
	if err != nil {
		return 0, nil, err
	}
	// Only the first run's output counts, since a workload may add to it.
	if _, err := kernel.Dispatch(ctx, w.Groups, buffers); err != nil {
		return 0, nil, err
	}
	if _, err := out.ReadAt(output, 0); err != nil {
		return 0, nil, err
	}
	for start := time.Now(); t.device.Info().GPU && time.Since(start) < clockRamp; {
		if _, err := kernel.Dispatch(ctx, w.Groups, buffers); err != nil {
			return 0, nil, err
		}
	}
	ms, err = t.medianTime(suite.Runs, func() (time.Duration, error) { return kernel.Dispatch(ctx, w.Groups, buffers) })
	return ms, output, err
}

// medianTime repeats a run, which says how long it took, and gives milliseconds. On a busy machine
// the least time is the steadiest, since other work only ever empties the caches.
func (s *session) medianTime(runs int, run func() (time.Duration, error)) (float64, error) {
	var times []float64
	for start := time.Now(); len(times) <= warmUps || len(times) < warmUps+runs && time.Since(start) < patience; {
		before := clock.Processor()
		elapsed, err := run()
		if err != nil {
			return 0, err
		}
		if s.cpuTime {
			elapsed = clock.Processor() - before
		}
		times = append(times, milliseconds(elapsed))
	}
	if s.cpuTime {
		return slices.Min(times), nil
	}
	return median(times[warmUps:]), nil
}

func (t *targetTimer) upload(data []byte) (*device.Buffer, error) {
	buffer, err := t.device.NewBuffer(uint64(len(data)))
	if err == nil {
		_, err = buffer.WriteAt(data, 0)
	}
	return buffer, err
}

func (t *targetTimer) bind(manifest *lower.Manifest, suite *suite, w *workload, out *device.Buffer) (buffers []*device.Buffer, err error) {
	for _, resource := range manifest.Buffers() {
		in, isInput := t.inputOf(suite, w, resource.Name)
		switch {
		case resource.Name == "out":
			buffers = append(buffers, out)
			continue
		case !isInput:
			return nil, fmt.Errorf("unknown buffer %q. Fix: call a workload's buffers a, b, c and out", resource.Name)
		case t.uploaded[in] == nil:
			buffer, err := t.upload(t.contents(in))
			if err != nil {
				return nil, err
			}
			t.uploaded[in] = buffer
		}
		buffers = append(buffers, t.uploaded[in])
	}
	return buffers, nil
}
