// Package runner holds a target to the suite, and says what failed and where to look.
//
// A run has four steps. Screening lowers each case alone, which settles those that need no device
// and tells which rows each uses. The rest run in shared kernels, with optimization on and off, and
// a kernel that goes wrong is taken apart. Blame groups the failures by the row that best tells
// them from the passes, and shrinks one of each group. Coverage counts the rows of the kernels
// that passed.
package runner

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/internal/launch/qualify"
	"github.com/isobyte/isobyte/lower"
)

const (
	maxWorkers = 4
	// patience is far above any case's time, even on a busy machine with a driver that compiles late.
	patience = 3 * time.Minute
)

// Modes gives the ways in which each case is lowered for a device that offers some features and takes an ABI.
func Modes(table *lower.Table, offered feature.Set, abi lower.ABI) (modes []lower.Options) {
	for _, features := range table.FeatureSets(offered) {
		modes = append(modes, lower.Options{Verify: true, Features: features}, lower.Options{Verify: true, Features: features, NoOptimize: true})
		if abi > lower.ABI1 {
			modes = append(modes, lower.Options{Verify: true, Features: features, ABI: abi})
		}
	}
	return modes
}

// Job is one run of some cases.
type Job struct {
	Target lower.Target
	Setup  lower.Setup
	Cases  []*suite.Case
	Packer *suite.Packer
	// Features are those that the cases are also lowered with. Run sets them to what the device offers.
	Features feature.Set
	// ABI is the newest that the cases are lowered with. Run sets it to the one that the setup takes.
	ABI lower.ABI
	// Whole is set when Cases is the whole suite. Only then is coverage judged.
	Whole bool
	// Brief leaves out the modes that reach no further text.
	Brief bool
	// Progress, when set, is called after each kernel, by one goroutine at a time.
	Progress func(done, total int)
}

// session is the state of a job.
type session struct {
	Job
	table       *lower.Table
	driver      string
	compileOnly bool
	modes       []lower.Options
	// uses holds the texts that each case uses when lowered alone, in each mode.
	uses map[attempt][]lower.Use

	lock     sync.Mutex
	results  map[*suite.Case]*CaseResult
	passes   []attempt
	failures []*failure
	reached  map[lower.Use]bool
	kernels  int
	done     int
}

// attempt is a case in one mode.
type attempt struct {
	*suite.Case
	mode lower.Options
}

// Run gives an error only when the job could not be done. A failing target gives a report.
func Run(ctx context.Context, job Job) (*Report, error) {
	start := time.Now()
	s := &session{
		Job: job, table: job.Target.Table(),
		uses: map[attempt][]lower.Use{}, results: map[*suite.Case]*CaseResult{}, reached: map[lower.Use]bool{},
	}
	info, missing := device.ProbeWith(ctx, s.table.Execution, job.Setup, device.Options{AllowRefused: true, Exam: qualify.Probes(job.Target)})
	if _, unavailable := errors.AsType[*device.UnavailableError](missing); missing != nil && (!unavailable || info.Level == device.NotRun) {
		return nil, missing
	}
	s.driver, s.compileOnly = info.Driver, info.Level == device.CompiledOnly
	s.Features, s.ABI = info.Features, s.table.ABIFor(job.Setup)
	s.modes = Modes(s.table, s.Features, s.ABI)
	runnable, err := s.screen(ctx)
	if err != nil {
		return nil, err
	}
	if err := s.runAll(ctx, runnable); err != nil {
		return nil, err
	}
	report := s.report(info, missing)
	if report.Failures, err = s.explain(ctx); err != nil {
		return nil, err
	}
	if job.Whole && len(report.Failures) == 0 {
		report.Unreached = s.unreached()
	}
	report.Seconds = time.Since(start).Seconds()
	return report, nil
}

func (s *session) bench() *Bench {
	return &Bench{Execution: s.table.Execution, Setup: s.Setup, Driver: s.driver, CompileOnly: s.compileOnly, Patience: patience}
}

// runAll starts with the smoke case. When that fails, all else would too.
func (s *session) runAll(ctx context.Context, cases []*suite.Case) error {
	total := len(cases)
	if smoke := slices.IndexFunc(cases, func(c *suite.Case) bool { return c.Name == suite.Smoke }); smoke >= 0 {
		before := len(s.failures)
		if err := s.runGroups(ctx, [][]*suite.Case{{cases[smoke]}}, total); err != nil {
			return err
		}
		cases = slices.Delete(cases, smoke, smoke+1)
		if len(s.failures) > before {
			cases = slices.DeleteFunc(cases, func(c *suite.Case) bool { return !strings.HasPrefix(c.Name, suite.Smoke) })
			return s.runGroups(ctx, slices.Collect(slices.Chunk(cases, 1)), total)
		}
	}
	return s.runGroups(ctx, suite.Groups(cases), total)
}

func (s *session) runGroups(ctx context.Context, groups [][]*suite.Case, total int) error {
	queue := make(chan task, len(groups))
	for _, t := range s.plan(groups) {
		queue <- t
	}
	close(queue)
	workers, ctx := errgroup.WithContext(ctx)
	for range min(runtime.GOMAXPROCS(0), maxWorkers) {
		workers.Go(func() error {
			bench := s.bench()
			defer bench.Close()
			for t := range queue {
				if err := s.runTask(ctx, bench, t); err != nil {
					return err
				}
				s.advance(len(t.cases), total)
			}
			return nil
		})
	}
	return workers.Wait()
}

func (s *session) advance(cases, total int) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.done += cases
	if s.Progress != nil {
		s.Progress(s.done, total)
	}
}

// settle gives a case a status, unless it has a graver one from another mode.
func (s *session) settle(c *suite.Case, status Status, detail string) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if old := s.results[c]; old == nil || slices.Index(statuses, status) > slices.Index(statuses, old.Status) {
		s.results[c] = &CaseResult{Name: c.Name, Status: status, Detail: detail}
	}
}

func (s *session) fail(f *failure) {
	s.settle(f.Case, Failed, f.summary())
	s.lock.Lock()
	defer s.lock.Unlock()
	s.failures = append(s.failures, f)
}
