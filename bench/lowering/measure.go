package main

import (
	"slices"
	"time"

	"github.com/isobyte/isobyte/bench/internal/clock"
)

const rounds = 5

// measure gives each job's processor time for one call, in microseconds. The jobs take turns at
// running a batch, so that they meet the same noise, and the median batch counts.
func measure(batch time.Duration, jobs ...func() error) ([]float64, error) {
	samples := make([][]float64, len(jobs))
	for range rounds {
		for i, job := range jobs {
			// The first call pays for tables and caches.
			if err := job(); err != nil {
				return nil, err
			}
			sample, err := timeBatch(batch, job)
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], sample)
		}
	}
	medians := make([]float64, len(jobs))
	for i := range samples {
		medians[i] = median(samples[i])
	}
	return medians, nil
}

func timeBatch(batch time.Duration, job func() error) (perCall float64, err error) {
	start, calls := clock.Processor(), 0
	var spent time.Duration
	// Reading the clock is a system call, so it is read ever less often.
	for ; spent < batch; spent = clock.Processor() - start {
		for range calls/4 + 1 {
			if err := job(); err != nil {
				return 0, err
			}
			calls++
		}
	}
	return microseconds(spent) / float64(calls), nil
}

func microseconds(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }

func median(samples []float64) float64 { return slices.Sorted(slices.Values(samples))[len(samples)/2] }
