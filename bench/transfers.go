package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/ir/text"
	"github.com/isobyte/isobyte/lower"
)

// transfers are timed by the wall clock, since the host's work is what they are about.
const transfers family = "transfers"

var (
	transferJobs = []string{"upload", "download", "steps"}
	// transferWorkloads take a plain Go slice, or a host slice.
	transferWorkloads = []string{"upload", "download", "upload/host", "download/host", "steps"}

	transfersOnGPU, transfersOnCPU = onGPU("transfers.cu", ""), vectorized("transfers.c", "")
)

// These are as in the baselines.
const stepCount, stepWords = 1000, 1024

// measureTransfers gives no report when none is wanted. With an error it still gives those that were right.
func (t *targetTimer) measureTransfers(ctx context.Context) (_ []*report, err error) {
	names := slices.DeleteFunc(slices.Clone(transferWorkloads), func(name string) bool { return !t.wants(&workload{Name: name}) })
	if len(names) == 0 || t.cpuTime || t.workloads == nil && (t.suite != "" || t.from != "") {
		return nil, nil
	}
	baseline, in := transfersOnCPU, input{seed: inputSeeds["a"], words: 1 << 24}
	if t.device.Info().GPU {
		baseline, in.words = transfersOnGPU, 1<<28
	}
	ours, theirs, failures := map[string][]float64{}, map[string][]float64{}, map[string]error{}
	for range t.rounds {
		timings, err := baseline.run(ctx, t.session, nil)
		if err != nil {
			return nil, fmt.Errorf("the baseline: %w", err)
		}
		for _, name := range names {
			ms, err := t.timeTransfer(ctx, name, in, timings[jobOf(name)])
			if err != nil {
				failures[name] = fmt.Errorf("%s: %w", name, err)
			}
			ours[name], theirs[name] = append(ours[name], ms), append(theirs[name], timings[jobOf(name)].ms)
		}
	}
	r := &report{target: t.target.Table().Name, family: transfers, driver: t.device.Info().Driver, baseline: baseline.name}
	for _, name := range names {
		if err = errors.Join(err, failures[name]); failures[name] == nil {
			r.results = append(r.results, result{Target: r.target, Workload: name, MS: median(ours[name]), BaselineMS: median(theirs[name])})
		}
	}
	if r.results == nil {
		return nil, err
	}
	return []*report{r}, err
}

func (t *targetTimer) timeTransfer(ctx context.Context, name string, in input, baseline timing) (float64, error) {
	if name == "steps" {
		return t.timeSteps(ctx, baseline)
	}
	want := t.contents(in)
	data := make([]byte, len(want))
	if strings.HasSuffix(name, "/host") {
		host, err := t.device.NewHostMemory(uint64(len(want)))
		if err != nil {
			return 0, err
		}
		defer host.Close()
		data = host.Bytes
	}
	buffer, err := t.device.NewBuffer(uint64(len(want)))
	if err != nil {
		return 0, err
	}
	defer buffer.Close()
	// The bytes go up and come down again, and the one way is timed.
	var ms float64
	move := func(job string, move func(context.Context, ...device.Transfer) error) (err error) {
		once := func() error { return move(ctx, device.Transfer{Buffer: buffer, Data: data}) }
		if job != jobOf(name) {
			return once()
		}
		ms, err = t.timeWall(once)
		return err
	}
	copy(data, want)
	err = move("upload", t.device.Upload)
	clear(data)
	if err = errors.Join(err, move("download", t.device.Download)); err == nil && !bytes.Equal(data, want) {
		err = errors.New("other bytes came back")
	}
	return ms, err
}

func (t *targetTimer) timeSteps(ctx context.Context, baseline timing) (float64, error) {
	kernel, err := t.compileStep(ctx)
	if err != nil {
		return 0, err
	}
	defer kernel.Close()
	output := make([]byte, 4*stepWords)
	out, err := t.upload(output)
	if err != nil {
		return 0, err
	}
	defer out.Close()
	steps := []device.Step{{Clear: out}}
	for number := range uint32(stepCount) {
		arguments := []device.Argument{{Buffer: out}, {Value: binary.LittleEndian.AppendUint32(nil, number)}}
		steps = append(steps, device.Step{Kernel: kernel, Groups: [3]uint32{stepWords / 64, 1, 1}, Arguments: arguments})
	}
	ms, err := t.timeWall(func() error {
		_, err := t.device.Submit(ctx, steps)
		return err
	})
	if err == nil {
		_, err = out.ReadAt(output, 0)
	}
	if err != nil {
		return 0, err
	}
	return ms, sameDigest(digestOf(output), baseline.digest, "the baseline's")
}

func (t *targetTimer) compileStep(ctx context.Context) (*device.Kernel, error) {
	const path = "workloads/step.iso"
	source, err := files.ReadFile(path)
	if err != nil {
		return nil, err
	}
	p, err := text.Options{}.Parse(path, source)
	if err != nil {
		return nil, err
	}
	lowering := t.lowering
	lowering.ABI = min(t.target.Table().ABI, t.device.ABI())
	lowered, err := lower.Lower(p, t.target, lowering)
	if err != nil {
		return nil, err
	}
	return t.device.Compile(ctx, lowered.Code, lowered.Manifest)
}

// timeWall gives the median of 11 runs after a warm-up, or of as many as patience allows.
func (t *targetTimer) timeWall(work func() error) (float64, error) {
	const runs = 11
	var times []float64
	for start := time.Now(); len(times) == 0 || len(times) < runs && time.Since(start) < patience; {
		before := time.Now()
		if err := work(); err != nil {
			return 0, err
		}
		if warm := before.Sub(start); warm > clockRamp || !t.device.Info().GPU && warm > time.Millisecond {
			times = append(times, milliseconds(time.Since(before)))
		}
	}
	return median(times), nil
}
