// Package conformtest runs the conformance suite from a Go test, in this module or any other:
//
//	func TestConformance(t *testing.T) { conformtest.Run(t, acme.Target) }
//
// There is a subtest for each setup, and within it one for each case. Cases share kernels, so
// -run saves time only down to the setup; the environment variable ISOBYTE_CASES holds a regular
// expression that picks cases.
package conformtest

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/conformance"
	"github.com/isobyte/isobyte/internal/testkit/skip"
	"github.com/isobyte/isobyte/lower"
)

// Run runs the whole suite on each of a target's setups. An optional one is skipped, and so is one
// that cannot run on this machine; with CI=true, only a missing GPU or another platform excuses that.
func Run(t *testing.T, target lower.Target) { run(t, target, false, nil) }

// RunBriefly is Run with [conformance.Options.Brief], which compiles far fewer kernels. The setups
// that are named as slow run only the engine and adversarial families.
func RunBriefly(t *testing.T, target lower.Target, slow ...string) { run(t, target, true, slow) }

func run(t *testing.T, target lower.Target, brief bool, slow []string) {
	for _, setup := range target.Table().Execution.Setups() {
		t.Run(setup.Name, func(t *testing.T) {
			if setup.Optional {
				t.Skip("the setup is optional; `isobyte conform --setup` runs it")
			}
			options := conformance.Options{Setup: setup.Name, Match: os.Getenv("ISOBYTE_CASES"), Brief: brief}
			if slices.Contains(slow, setup.Name) {
				options.Match = cmp.Or(options.Match, "^(engine|adversarial)/")
			}
			report, err := conformance.Run(t.Context(), target, options)
			skip.IfMissing(t, err)
			publish(t, report)
		})
	}
}

func publish(t *testing.T, report *conformance.Report) {
	var text strings.Builder
	if err := report.WriteText(&text); err != nil {
		t.Fatal(err)
	}
	t.Log(text.String())
	if !report.Passed() {
		t.Fail()
	}
	if report.Missing != nil && !skip.Excused(report.Missing) {
		t.Error(report.Missing)
	}
	for _, c := range report.Cases {
		t.Run(c.Name, func(t *testing.T) {
			switch c.Status {
			case conformance.Passed, conformance.Compiled:
			case conformance.Failed:
				t.Fail()
			default:
				t.Skipf("%s: %s", c.Status, c.Detail)
			}
		})
	}
}
