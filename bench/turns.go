package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"
)

// takeTurns times a baseline and then each workload, in every round. With an error it still gives the
// workloads that were right.
func (s *session) takeTurns(ctx context.Context, target string, b baseline, names []string, timeOne func(name string, other timing) (float64, error)) (results []result, err error) {
	ours, theirs, failures := map[string][]float64{}, map[string][]float64{}, map[string]error{}
	for range s.rounds {
		timings, err := b.run(ctx, s, nil)
		if err != nil {
			return nil, fmt.Errorf("the baseline: %w", err)
		}
		for _, name := range names {
			ms, err := timeOne(name, timings[jobOf(name)])
			if err != nil {
				failures[name] = fmt.Errorf("%s: %w", name, err)
			}
			ours[name], theirs[name] = append(ours[name], ms), append(theirs[name], timings[jobOf(name)].ms)
		}
	}
	for _, name := range names {
		if err = errors.Join(err, failures[name]); failures[name] == nil {
			results = append(results, result{Target: target, Workload: name, MS: median(ours[name]), BaselineMS: median(theirs[name])})
		}
	}
	return results, err
}

// timeWarm gives the median of 11 runs after a warm-up, or of as many as patience allows.
func timeWarm(ctx context.Context, onGPU bool, run func() (time.Duration, error)) (float64, error) {
	const runs = 11
	var times []float64
	for start := time.Now(); len(times) == 0 || len(times) < runs && time.Since(start) < patience; {
		warm := time.Since(start)
		elapsed, err := run()
		if err = cmp.Or(err, context.Cause(ctx)); err != nil {
			return 0, err
		}
		if warm > clockRamp || !onGPU && warm > time.Millisecond {
			times = append(times, milliseconds(elapsed))
		}
	}
	return median(times), nil
}

func wallClock(work func() error) func() (time.Duration, error) {
	return func() (time.Duration, error) {
		start := time.Now()
		err := work()
		return time.Since(start), err
	}
}
