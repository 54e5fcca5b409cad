package main

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"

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
	results, err := s.takeTurns(ctx, target, baseline, names, func(name string, other timing) (float64, error) {
		if name == "steps" {
			return t.timeSteps(ctx, other)
		}
		return t.timeCopy(ctx, name)
	})
	if len(results) == 0 {
		return nil, err
	}
	return []*report{{target: target, family: transfers, driver: d.Info().Driver, baseline: baseline.name, results: results}}, err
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

func (t *transferTimer) timeWall(ctx context.Context, work func() error) (float64, error) {
	return timeWarm(ctx, t.device.Info().GPU, wallClock(work))
}
