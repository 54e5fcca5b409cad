package main

import (
	"context"
	"fmt"
	"time"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/launch/discover"
	"github.com/isobyte/isobyte/lower"
	"github.com/isobyte/isobyte/reference"
)

const warmUps = 2

// subject is something that is timed: a target on its device, or the reference.
type subject struct {
	driver, suite string
	baseline      baseline
	time          func(context.Context, *suite, *workload) (timing, error)
	close         func()
}

func (s *session) open(ctx context.Context, name string) (*subject, error) {
	if name == isobyte.Reference {
		return &subject{driver: "interpreter", suite: "cpu", baseline: scalarC, time: s.timeReference, close: func() {}}, nil
	}
	target := targets.Find(name)
	execution := target.Table().Execution
	setup, err := discover.FindSetup(target, s.setup)
	if err != nil {
		return nil, usageError{err}
	}
	d, err := device.Open(ctx, execution, setup, device.Options{})
	if err != nil {
		return nil, err
	}
	t := &targetTimer{session: s, target: target, device: d, uploaded: map[string]*device.Buffer{}}
	opened := &subject{driver: d.Info().Driver, suite: "cpu", baseline: vectorC, time: t.time, close: d.Close}
	if d.Info().GPU {
		opened.suite, opened.baseline = "gpu", handTunedCUDA
	} else if execution.Extension == ".go" {
		opened.baseline = plainGo
	}
	return opened, nil
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// timeReference runs once: an interpreter has nothing to warm up, and takes long.
func (s *session) timeReference(ctx context.Context, suite *suite, w *workload) (timing, error) {
	p, err := w.program()
	if err != nil {
		return timing{}, err
	}
	kernel, err := reference.Compile(p)
	if err != nil {
		return timing{}, err
	}
	out := w.firstOutput()
	var buffers [][]byte
	for _, buffer := range p.Buffers {
		if seed, isInput := inputSeeds[buffer.Name]; isInput {
			buffers = append(buffers, s.input(seed, suite.Words))
		} else if buffer.Access.Host() {
			buffers = append(buffers, out)
		}
	}
	start := time.Now()
	err = kernel.Run(ctx, w.Groups, buffers, reference.Options{})
	return timing{milliseconds(time.Since(start)), digestOf(out)}, err
}

// clockRamp is how long a GPU runs a kernel before it is timed. Under Vulkan, unlike CUDA, the
// card drops its clocks while the host prepares a workload.
const clockRamp = 400 * time.Millisecond

type targetTimer struct {
	*session
	target lower.Target
	device *device.Device
	// uploaded holds the inputs, which stay on the device until it is closed.
	uploaded map[string]*device.Buffer
}

func (t *targetTimer) time(ctx context.Context, suite *suite, w *workload) (timing, error) {
	p, err := w.program()
	if err != nil {
		return timing{}, err
	}
	lowered, err := lower.Lower(p, t.target, lower.Options{NoOptimize: t.noOptimize})
	if err != nil {
		return timing{}, err
	}
	kernel, err := t.device.Compile(ctx, lowered.Code, lowered.Manifest)
	if err != nil {
		return timing{}, err
	}
	defer kernel.Close()
	output := w.firstOutput()
	out, err := t.upload(output)
	if err != nil {
		return timing{}, err
	}
	defer out.Close()
	buffers, err := t.bind(lowered.Manifest, suite.Words, out)
	if err != nil {
		return timing{}, err
	}
	// Only the first run's output counts, since a workload may add to it.
	if _, err := kernel.Dispatch(ctx, w.Groups, buffers); err != nil {
		return timing{}, err
	}
	if _, err := out.ReadAt(output, 0); err != nil {
		return timing{}, err
	}
	for start := time.Now(); t.device.Info().GPU && time.Since(start) < clockRamp; {
		if _, err := kernel.Dispatch(ctx, w.Groups, buffers); err != nil {
			return timing{}, err
		}
	}
	times := make([]float64, warmUps+suite.Runs)
	for i := range times {
		elapsed, err := kernel.Dispatch(ctx, w.Groups, buffers)
		if err != nil {
			return timing{}, err
		}
		times[i] = milliseconds(elapsed)
	}
	return timing{median(times[warmUps:]), digestOf(output)}, nil
}

func (t *targetTimer) upload(data []byte) (*device.Buffer, error) {
	buffer, err := t.device.NewBuffer(uint64(len(data)))
	if err == nil {
		_, err = buffer.WriteAt(data, 0)
	}
	return buffer, err
}

func (t *targetTimer) bind(manifest *lower.Manifest, words int, out *device.Buffer) (buffers []*device.Buffer, err error) {
	for _, resource := range manifest.Buffers() {
		seed, isInput := inputSeeds[resource.Name]
		switch {
		case resource.Name == "out":
			buffers = append(buffers, out)
			continue
		case !isInput:
			return nil, fmt.Errorf("unknown buffer %q. Fix: call a workload's buffers a, b and out", resource.Name)
		case t.uploaded[resource.Name] == nil:
			buffer, err := t.upload(t.input(seed, words))
			if err != nil {
				return nil, err
			}
			t.uploaded[resource.Name] = buffer
		}
		buffers = append(buffers, t.uploaded[resource.Name])
	}
	return buffers, nil
}
