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
	folder       string
	inputs       map[input][]byte
	gpuBaselines map[string]map[string]timing
	plainDigests map[task]uint32
}

func newSession(o *options) (s *session, err error) {
	s = &session{options: o, inputs: map[input][]byte{}, gpuBaselines: map[string]map[string]timing{}, plainDigests: map[task]uint32{}}
	if s.suites, err = loadSuites(o.from); err != nil {
		return nil, usageError{fmt.Errorf("%w. Fix: give --from a folder that is laid out like bench/workloads", err)}
	}
	if err := errors.Join(
		known("target", isobyte.Targets(), o.targets...), known("workload", append(slices.Concat(jobs(), transferJobs, libraryJobs), string(library), string(transfers), string(integers), string(floats), string(narrow), string(untuned)), o.workloads...),
	); err != nil {
		return nil, err
	}
	if o.suite != "" {
		if _, err := s.findSuite(o.suite); err != nil {
			return nil, err
		}
	}
	s.folder, err = cache.TempDir()
	return s, err
}

func (s *session) findSuite(name string) (*suite, error) {
	return s.suites[name], known("suite", slices.Sorted(maps.Keys(s.suites)), name)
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

// inputOf describes a workload's buffer, if that is an input.
func (s *session) inputOf(suite *suite, w *workload, buffer string) (in input, isInput bool) {
	in.words = suite.Words
	in.seed, isInput = inputSeeds[buffer]
	in.ascending = w.Inputs[buffer] == ascendingWords
	if familyOf(w.Name) == floats || w.Inputs[buffer] == randomFloats {
		in.unit = ordinaryUnit
		if s.subnormals && buffer == "a" {
			in.unit = subnormalUnit
		}
	}
	return in, isInput
}

func (s *session) contents(in input) []byte {
	if s.inputs[in] == nil {
		s.inputs[in] = in.bytes()
	}
	return s.inputs[in]
}

func (s *session) wants(w *workload) bool {
	return s.workloads == nil || slices.Contains(s.workloads, jobOf(w.Name)) || slices.Contains(s.workloads, string(familyOf(w.Name)))
}

// measure times a target, with a report for each family. With an error it still gives the workloads that were right.
func (s *session) measure(ctx context.Context, target string) (reports []*report, err error) {
	subject, err := s.open(ctx, target)
	if err != nil {
		return nil, err
	}
	defer subject.close()
	for _, f := range families {
		suite, unknown := s.findSuite(cmp.Or(s.suite, subject.suite))
		if unknown != nil {
			return nil, unknown
		}
		if s.suite == "" && f == untuned && subject.baselines[f].run != nil {
			suite = cmp.Or(s.suites[string(untuned)], suite)
		}
		workloads := slices.DeleteFunc(slices.Clone(suite.Workloads), func(w *workload) bool { return familyOf(w.Name) != f || !s.wants(w) })
		if len(workloads) == 0 {
			continue
		}
		baseline := subject.baselines[f]
		if baseline.run == nil {
			baseline = untunedC
		}
		results, failure := s.compare(ctx, subject, baseline, suite, workloads)
		err = errors.Join(err, failure)
		if len(results) > 0 {
			reports = append(reports, &report{target: target, family: f, driver: subject.driver, baseline: baseline.name, results: results})
		}
	}
	timed, failure := s.measureTransfers(ctx, target)
	reports, err = append(reports, timed...), errors.Join(err, failure)
	timed, failure = s.measureLibrary(ctx, subject)
	return append(reports, timed...), errors.Join(err, failure)
}

func (s *session) compare(ctx context.Context, subject *subject, baseline baseline, suite *suite, workloads []*workload) (results []result, err error) {
	ours, theirs, failures := map[*workload][]float64{}, map[*workload][]float64{}, map[*workload]error{}
	ispc := map[*workload][]float64{}
	for range s.rounds {
		timings, err := baseline.run(ctx, s, workloads)
		if err != nil {
			return nil, fmt.Errorf("the baseline: %w", err)
		}
		ispcTimings, err := s.timeISPC(ctx, baseline, workloads)
		if err != nil {
			return nil, fmt.Errorf("ISPC: %w", err)
		}
		for _, w := range workloads {
			ms, output, err := subject.time(ctx, suite, w)
			other := timings[jobOf(w.Name)]
			if err == nil {
				err = s.check(suite, w, output, other)
			}
			peer, timed := ispcTimings[jobOf(w.Name)]
			if err == nil && timed {
				err = sameDigest(other.digest, peer.digest, "ISPC's")
			}
			failures[w] = cmp.Or(failures[w], err)
			ispc[w] = append(ispc[w], peer.ms)
			ours[w], theirs[w] = append(ours[w], ms), append(theirs[w], other.ms)
		}
	}
	for _, w := range workloads {
		if failure := failures[w]; failure != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", w.Name, failure))
		} else {
			results = append(results, result{subject.name, w.Name, median(ours[w]), median(theirs[w]), median(ispc[w])})
		}
	}
	return results, err
}

// check holds an output to that of the baseline, or of plain Go.
func (s *session) check(suite *suite, w *workload, output []byte, baseline timing) error {
	if f := familyOf(w.Name); f == integers || f == untuned {
		return sameDigest(digestOf(output), baseline.digest, "the baseline's")
	}
	a, _ := s.inputOf(suite, w, "a")
	b, _ := s.inputOf(suite, w, "b")
	p, err := w.program()
	if err != nil {
		return err
	}
	t := task{job: jobOf(w.Name), a: a, b: b, out: w.Out, sample: w.Sample, lanes: w.Lanes, size: int(p.WorkgroupSize[0])}
	if _, computed := s.plainDigests[t]; !computed {
		s.plainDigests[t] = digestOf(t.expected())
	}
	return sameDigest(digestOf(t.sampleOf(output)), s.plainDigests[t], "that of plain Go")
}

func sameDigest(got, want uint32, whose string) error {
	if got != want {
		return fmt.Errorf("the digest is %08x, and %s is %08x", got, whose, want)
	}
	return nil
}
