package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/generated/targets"
)

// transfers are timed through the root package and by the wall clock: the host's work is what they are about.
const transfers family = "transfers"

var (
	transferJobs = []string{"upload", "download", "steps"}
	// transferWorkloads take a plain Go slice, or a host slice.
	transferWorkloads = []string{"upload", "download", "upload/host", "download/host", "steps"}

	transfersOnGPU, transfersOnCPU = onGPU("transfers.cu", ""), vectorized("transfers.c", "")
)

// These are as in the baselines.
const stepCount, stepWords = 1000, 1024

type transferTimer struct {
	*session
	device *isobyte.Device
	input  input
}

// measureTransfers gives no report when none is wanted. With an error it still gives those that were right.
func (s *session) measureTransfers(ctx context.Context, target string) ([]*report, error) {
	names := slices.DeleteFunc(slices.Clone(transferWorkloads), func(name string) bool { return !s.wants(&workload{Name: name}) })
	if len(names) == 0 || target == isobyte.Reference || s.cpuTime || s.workloads == nil && (s.suite != "" || s.from != "") {
		return nil, nil
	}
	d, err := isobyte.OpenTarget(ctx, targets.Find(target), isobyte.Options{Setup: s.setup, NoOptimize: s.noOptimize, Portable: s.portable})
	if err != nil {
		return nil, err
	}
	defer d.Close()
	t, baseline := &transferTimer{s, d, input{seed: inputSeeds["a"], words: 1 << 24}}, transfersOnCPU
	if d.Info().GPU {
		t.input.words, baseline = 1<<28, transfersOnGPU
	}
	results, err := t.compare(ctx, baseline, names)
	if len(results) == 0 {
		return nil, err
	}
	return []*report{{target: target, family: transfers, driver: d.Info().Driver, baseline: baseline.name, results: results}}, err
}

func (t *transferTimer) compare(ctx context.Context, baseline baseline, names []string) (results []result, err error) {
	ours, theirs, failures := map[string][]float64{}, map[string][]float64{}, map[string]error{}
	for range t.rounds {
		timings, err := baseline.run(ctx, t.session, nil)
		if err != nil {
			return nil, fmt.Errorf("the baseline: %w", err)
		}
		for _, name := range names {
			var ms float64
			other := timings[jobOf(name)]
			if name == "steps" {
				ms, err = t.timeSteps(ctx, other)
			} else {
				ms, err = t.timeCopy(ctx, name)
			}
			if err != nil {
				failures[name] = fmt.Errorf("%s: %w", name, err)
			}
			ours[name], theirs[name] = append(ours[name], ms), append(theirs[name], other.ms)
		}
	}
	for _, name := range names {
		if err = errors.Join(err, failures[name]); failures[name] == nil {
			results = append(results, result{Target: t.device.Target(), Workload: name, MS: median(ours[name]), BaselineMS: median(theirs[name])})
		}
	}
	return results, err
}

// timeCopy sends bytes up and brings them down again, and times one of the two.
func (t *transferTimer) timeCopy(ctx context.Context, name string) (ms float64, err error) {
	want := t.contents(t.input)
	var data []byte
	if strings.HasSuffix(name, "/host") {
		host, err := isobyte.NewHostSlice[byte](t.device, len(want))
		if err != nil {
			return 0, err
		}
		defer host.Close()
		data = host.Data
	} else {
		data = make([]byte, len(want))
	}
	buffer, err := t.device.NewBuffer(int64(len(want)))
	if err != nil {
		return 0, err
	}
	defer buffer.Close()
	move := func(job string, transfer func([]byte, int64) (int, error)) (err error) {
		once := func() error {
			_, err := transfer(data, 0)
			return err
		}
		if job != jobOf(name) {
			return once()
		}
		ms, err = t.timeWall(ctx, once)
		return err
	}
	copy(data, want)
	err = move("upload", buffer.WriteAt)
	clear(data)
	if err = errors.Join(err, move("download", buffer.ReadAt)); err == nil && !bytes.Equal(data, want) {
		err = errors.New("other bytes came back")
	}
	return ms, err
}

// timeSteps times a batch that is built already. Its first run starts from zeros, as the baseline's do.
func (t *transferTimer) timeSteps(ctx context.Context, baseline timing) (float64, error) {
	p, err := isobyte.ParseFS(files, "workloads/step.iso")
	if err != nil {
		return 0, err
	}
	kernel, err := t.device.Compile(ctx, p)
	if err != nil {
		return 0, err
	}
	defer kernel.Close()
	out, err := t.device.NewBuffer(4 * stepWords)
	if err != nil {
		return 0, err
	}
	defer out.Close()
	batch := t.device.NewBatch()
	for number := range stepCount {
		batch.Add(kernel, isobyte.Invocations(stepWords), out.As("out"), isobyte.Param("number", number))
	}
	if err := batch.Run(ctx); err != nil {
		return 0, err
	}
	output, err := isobyte.Download[byte](out)
	if err == nil {
		err = sameDigest(digestOf(output), baseline.digest, "the baseline's")
	}
	if err != nil {
		return 0, err
	}
	return t.timeWall(ctx, func() error { return batch.Run(ctx) })
}

// timeWall gives the median of 11 runs after a warm-up, or of as many as patience allows.
func (t *transferTimer) timeWall(ctx context.Context, work func() error) (float64, error) {
	const runs = 11
	warmUp := time.Millisecond
	if t.device.Info().GPU {
		warmUp = clockRamp
	}
	var times []float64
	for start := time.Now(); len(times) == 0 || len(times) < runs && time.Since(start) < patience; {
		before := time.Now()
		if err := errors.Join(work(), ctx.Err()); err != nil {
			return 0, err
		}
		if before.Sub(start) > warmUp {
			times = append(times, milliseconds(time.Since(before)))
		}
	}
	return median(times), nil
}
