// Package subtests shows a run of the suite as Go subtests.
package subtests

import (
	"os"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/conformance"
	"github.com/isobyte/isobyte/internal/testkit/skip"
	"github.com/isobyte/isobyte/lower"
)

// EachSetup makes a subtest for each of a target's setups, and skips the optional ones. The options
// name the setup, and the cases that ISOBYTE_CASES picks.
func EachSetup(t *testing.T, target lower.Target, test func(*testing.T, conformance.Options)) {
	for _, setup := range target.Table().Execution.Setups() {
		t.Run(setup.Name, func(t *testing.T) {
			if setup.Optional {
				t.Skip("the setup is optional; `isobyte conform --setup` runs it")
			}
			test(t, conformance.Options{Setup: setup.Name, Match: os.Getenv("ISOBYTE_CASES")})
		})
	}
}

// Run runs the suite, and makes a subtest for each case.
func Run(t *testing.T, target lower.Target, options conformance.Options) {
	report, err := conformance.Run(t.Context(), target, options)
	skip.IfMissing(t, err)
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
