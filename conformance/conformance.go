// Package conformance holds a target to the contract: for every case, its code must give the
// reference's bytes.
//
// [Run] runs the suite on one setup of a target, and [Export] writes the cases for other
// implementations. A [Subject] tells whether a certificate still holds. A Go test calls
// [github.com/isobyte/isobyte/conformance/conformtest.Run].
package conformance

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"sync"

	"github.com/isobyte/isobyte/conformance/internal/families"
	"github.com/isobyte/isobyte/conformance/internal/runner"
	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/launch/discover"
	"github.com/isobyte/isobyte/lower"
)

type (
	// Report is the outcome of one target on one setup. It marshals to JSON. Its methods are
	// Passed, Count, WriteText and Certificate.
	Report = runner.Report
	// CaseResult is what became of one case.
	CaseResult = runner.CaseResult
	// Status is what can become of a case.
	Status = runner.Status
	// Failure is the smallest program that shows one fault, with the rows to look at.
	Failure = runner.Failure
)

// The statuses. A report passes when no case is Failed or Blocked, and every text was reached.
const (
	Passed = runner.Passed
	// Compiled cases were accepted by the setup's compiler, and not run.
	Compiled = runner.Compiled
	// Unclaimed cases need a later spec than the target claims, and lowering rejected them.
	Unclaimed = runner.Unclaimed
	// Unsupported cases need a row that the target marks so.
	Unsupported = runner.Unsupported
	// Limited cases need more than the device offers.
	Limited = runner.Limited
	// Blocked cases were not judged, because of another's failure.
	Blocked = runner.Blocked
	Failed  = runner.Failed
)

// Options adjusts a run. The zero value runs the whole suite in the target's usual way.
type Options struct {
	// Setup names one of the target's second opinions.
	Setup string
	// Match is a regular expression that picks cases by name, such as "^law/" or "Popcount".
	// Coverage is judged only without it.
	Match string
	// Exhaustive adds each unary 32-bit operator over all of its inputs.
	Exhaustive bool
	// Brief runs each case as a user's kernel would run: optimized, and with the device's features.
	// It runs one in another way only where that reaches a further text. It earns no certificate.
	Brief bool
	// Progress is called as cases finish, by one goroutine at a time.
	Progress func(done, total int)
}

// packer and exhaustive keep the reference's answers for all runs.
var (
	packer     suite.Packer
	exhaustive = sync.OnceValue(func() []*suite.Case { return families.Exhaustive(32) })
)

// Run runs the suite. A target that fails gives a report and no error. A setup that can neither run
// nor compile on this machine gives a *device.UnavailableError.
func Run(ctx context.Context, target lower.Target, options Options) (*Report, error) {
	setup, err := discover.FindSetup(target, options.Setup)
	if err != nil {
		return nil, err
	}
	cases, err := pickCases(options)
	if err != nil {
		return nil, err
	}
	report, err := runner.Run(ctx, runner.Job{
		Target: target, Setup: setup, Cases: cases, Packer: &packer, Whole: options.Match == "", Brief: options.Brief, Progress: options.Progress,
	})
	if err != nil || !report.Whole || !report.Passed() {
		return report, err
	}
	report.Ran, err = NewSubject(target).digests(ctx, setup, report.Platform, scope{features: report.Features, exhaustive: options.Exhaustive})
	return report, err
}

func pickCases(options Options) ([]*suite.Case, error) {
	const fix = `give a regular expression that matches a name such as "parity/Add.U32"`
	match, err := regexp.Compile(options.Match)
	if err != nil {
		return nil, &source.Error{Message: err.Error(), Fix: fix}
	}
	all, err := families.All()
	if err != nil {
		return nil, err
	}
	cases := slices.Clone(all)
	if options.Exhaustive {
		cases = append(cases, exhaustive()...)
	}
	cases = slices.DeleteFunc(cases, func(c *suite.Case) bool { return !match.MatchString(c.Name) })
	if len(cases) == 0 {
		return nil, &source.Error{Message: fmt.Sprintf("no case matches %q", options.Match), Fix: fix}
	}
	return cases, nil
}
