package runner

import (
	"context"
	"errors"
	"slices"

	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/lower"
)

// isolationBudget bounds the cases that are picked out of one broken kernel, as each costs several builds.
const isolationBudget = 3

// isolation runs one group in one mode, and takes its kernel apart when that goes wrong.
type isolation struct {
	*session
	bench *Bench
	mode  lower.Options
	found int
}

// modesOf gives the modes in which a case runs on a device.
func modesOf(c *suite.Case, modes []lower.Options) []lower.Options {
	return slices.DeleteFunc(modesThatDiffer(c, modes), func(mode lower.Options) bool { return mode.NoOptimize && c.Costly })
}

// modesThatDiffer leaves out a later ABI where its code is that of the first.
func modesThatDiffer(c *suite.Case, modes []lower.Options) []lower.Options {
	return slices.DeleteFunc(slices.Clone(modes), func(mode lower.Options) bool { return mode.ABI > lower.ABI1 && !mode.ABI.Packs(c.Program) })
}

func (s *session) runTask(ctx context.Context, bench *Bench, t task) error {
	kernel := s.Packer.Kernel(t.cases)
	passedCode := map[string]bool{}
	for _, mode := range t.modes {
		lowered, err := lower.Lower(kernel.Program, s.Target, mode)
		if err == nil && passedCode[string(lowered.Code)] {
			s.pass(t.cases, mode, lowered)
			continue
		}
		run := &isolation{session: s, bench: bench, mode: mode}
		clean, err := run.judge(ctx, kernel, lowered, err)
		if err != nil {
			return err
		}
		if clean {
			passedCode[string(lowered.Code)] = true
		}
	}
	return nil
}

// pass records cases that went well. Rows count as reached only from a kernel with no fault at all.
func (s *session) pass(cases []*suite.Case, mode lower.Options, whole *lower.Result) {
	status := Passed
	if s.compileOnly {
		status = Compiled
	}
	for _, c := range cases {
		s.settle(c, status, "")
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	for _, c := range cases {
		s.passes = append(s.passes, attempt{c, mode})
	}
	if whole != nil {
		s.kernels++
		for _, use := range whole.Used {
			s.reached[use] = true
		}
	}
}

func (r *isolation) check(ctx context.Context, kernel *suite.Kernel) error {
	lowered, err := lower.Lower(kernel.Program, r.Target, r.mode)
	_, err = r.judge(ctx, kernel, lowered, err)
	return err
}

// judge settles a kernel's cases, given what lowering made of it.
func (r *isolation) judge(ctx context.Context, kernel *suite.Kernel, lowered *lower.Result, refused error) (clean bool, err error) {
	faults := []Fault{{Err: refused, Refused: true}}
	if refused == nil {
		if faults, err = r.bench.Try(ctx, kernel, lowered); err != nil {
			return false, err
		}
	}
	switch {
	case len(faults) == 0:
		r.pass(kernel.Cases, r.mode, lowered)
		return true, nil
	case len(kernel.Cases) == 1:
		faults[0].Case = kernel.Cases[0]
		r.record(faults[0], kernel)
		return false, nil
	case faults[0].Case == nil:
		return false, r.bisect(ctx, kernel, lowered, faults[0])
	}
	var faulty []*suite.Case
	for _, fault := range faults {
		faulty = append(faulty, fault.Case)
	}
	r.pass(slices.DeleteFunc(slices.Clone(kernel.Cases), func(c *suite.Case) bool { return slices.Contains(faulty, c) }), r.mode, nil)
	return false, r.confirm(ctx, kernel, lowered, faults, faulty)
}

// bisect looks for the cases behind an error of the whole kernel.
func (r *isolation) bisect(ctx context.Context, kernel *suite.Kernel, lowered *lower.Result, fault Fault) error {
	before := r.found
	for half := range slices.Chunk(kernel.Cases, (len(kernel.Cases)+1)/2) {
		if r.found >= isolationBudget {
			r.block(half)
		} else if err := r.check(ctx, r.Packer.Kernel(half)); err != nil {
			return err
		}
	}
	// A kernel may pass a device's limit, or need a row that is unsupported, where no case does.
	if r.found == before && !isLimit(fault.Err) && (lowered != nil || !r.table.Partial()) {
		fault.Case = kernel.Cases[0]
		r.recordShared(fault, kernel, lowered)
	}
	return nil
}

// confirm runs faulty cases again without what packing added, since that may be what is wrong.
func (r *isolation) confirm(ctx context.Context, kernel *suite.Kernel, lowered *lower.Result, faults []Fault, faulty []*suite.Case) error {
	if kernel.Cases[0].Probes != nil && !kernel.Folded {
		r.recordAll(faults, kernel)
		return nil
	}
	before, again := r.found, faulty
	if !kernel.Folded {
		again = faulty[:1]
	}
	// A hang is not waited for twice.
	if errors.Is(faults[0].Err, ErrHang) {
		r.record(faults[0], kernel)
	} else if err := r.check(ctx, suite.Unfolded(again...)); err != nil {
		return err
	}
	if r.found == before && !isLimit(faults[0].Err) {
		r.recordShared(faults[0], kernel, lowered)
		r.block(faulty[len(again):])
		return nil
	}
	r.recordAll(faults[len(again):], kernel)
	return nil
}

func (r *isolation) block(cases []*suite.Case) {
	for _, c := range cases {
		r.settle(c, Blocked, "")
	}
}

func (r *isolation) recordAll(faults []Fault, kernel *suite.Kernel) {
	for _, fault := range faults {
		r.record(fault, kernel)
	}
}

func (r *isolation) record(fault Fault, kernel *suite.Kernel) {
	switch {
	case errors.Is(fault.Err, errUnreached):
		r.settle(fault.Case, Blocked, "")
	case isLimit(fault.Err):
		r.settle(fault.Case, Limited, fault.Err.Error())
	default:
		r.found++
		r.fail(&failure{Fault: fault, kernel: kernel, mode: r.mode, uses: r.uses[attempt{fault.Case, r.mode}]})
	}
}

// recordShared records a fault that shows only in the shared kernel.
func (r *isolation) recordShared(fault Fault, kernel *suite.Kernel, lowered *lower.Result) {
	r.found++
	f := &failure{Fault: fault, kernel: kernel, mode: r.mode, shared: true}
	if lowered != nil {
		f.uses = lowered.Used
	}
	r.fail(f)
}
