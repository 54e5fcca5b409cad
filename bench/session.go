package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/internal/host/cache"
)

// timing is one workload's median milliseconds, and the digest of its output.
type timing struct {
	ms     float64
	digest uint32
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// session holds what the targets of one run share.
type session struct {
	*options
	suites map[string]*suite
	// folder holds the baselines' sources and programs.
	folder string
	inputs map[[2]int][]byte
	// gpuBaseline is timed once: its build takes long, and a GPU's times hardly vary.
	gpuBaseline map[string]timing
}

func newSession(o *options) (s *session, err error) {
	s = &session{options: o, inputs: map[[2]int][]byte{}}
	if s.suites, err = loadSuites(); err != nil {
		return nil, err
	}
	var workloads []string
	for _, w := range s.suites["cpu"].Workloads {
		workloads = append(workloads, w.Name)
	}
	if err := errors.Join(
		known("target", isobyte.Targets(), o.targets...), known("workload", workloads, o.workloads...),
		known("suite", slices.Sorted(maps.Keys(s.suites)), cmp.Or(o.suite, "cpu")),
	); err != nil {
		return nil, err
	}
	s.folder, err = cache.TempDir()
	return s, err
}

func known(what string, choices []string, names ...string) error {
	for _, name := range names {
		if !slices.Contains(choices, name) {
			return usageError{fmt.Errorf("unknown %s %q. Fix: use one of %s", what, name, strings.Join(choices, ", "))}
		}
	}
	return nil
}

func (s *session) close() { _ = os.RemoveAll(s.folder) }

func (s *session) input(seed uint32, words int) []byte {
	key := [2]int{int(seed), words}
	if s.inputs[key] == nil {
		s.inputs[key] = makeInput(seed, words)
	}
	return s.inputs[key]
}

// measure times a target. With an error it still gives the workloads that were right.
func (s *session) measure(ctx context.Context, target string) (*report, error) {
	subject, err := s.open(ctx, target)
	if err != nil {
		return nil, err
	}
	defer subject.close()
	suite := s.suites[cmp.Or(s.suite, subject.suite)]
	workloads := slices.DeleteFunc(slices.Clone(suite.Workloads), func(w *workload) bool {
		return s.workloads != nil && !slices.Contains(s.workloads, w.Name)
	})
	ours, theirs, failures := map[string][]float64{}, map[string][]float64{}, map[string]error{}
	for range s.rounds {
		baseline, err := subject.baseline.run(ctx, s, workloads)
		if err != nil {
			return nil, fmt.Errorf("the baseline: %w", err)
		}
		for _, w := range workloads {
			got, err := subject.time(ctx, suite, w)
			if want := baseline[w.Name]; err == nil && got.digest != want.digest {
				err = fmt.Errorf("the digest is %08x, and the baseline's is %08x", got.digest, want.digest)
			}
			failures[w.Name] = cmp.Or(failures[w.Name], err)
			ours[w.Name], theirs[w.Name] = append(ours[w.Name], got.ms), append(theirs[w.Name], baseline[w.Name].ms)
		}
	}
	r := &report{target: target, driver: subject.driver, baseline: subject.baseline.name}
	for _, w := range workloads {
		if failure := failures[w.Name]; failure != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", w.Name, failure))
		} else {
			r.results = append(r.results, result{target, w.Name, median(ours[w.Name]), median(theirs[w.Name])})
		}
	}
	return r, err
}
