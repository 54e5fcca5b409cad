package conformance_test

import (
	"regexp"
	"testing"

	"github.com/isobyte/isobyte/conformance"
	"github.com/isobyte/isobyte/conformance/internal/families"
	"github.com/isobyte/isobyte/conformance/internal/subtests"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/launch/discover"
	"github.com/isobyte/isobyte/internal/testkit/skip"
	"github.com/isobyte/isobyte/lower"
)

// quickCases are those that a second opinion runs when time is short. A second compiler is the slowest kind.
func quickCases(setup lower.Setup) *regexp.Regexp {
	if len(setup.Build) > 0 {
		return regexp.MustCompile("^engine/")
	}
	return regexp.MustCompile("^(engine|adversarial)/")
}

// `make certificates` runs each case in every mode.
func TestTargets(t *testing.T) {
	for _, target := range targets.All() {
		t.Run(target.Table().Name, func(t *testing.T) {
			subtests.EachSetup(t, target, func(t *testing.T, options conformance.Options) { runBriefly(t, target, options) })
		})
	}
}

func runBriefly(t *testing.T, target lower.Target, options conformance.Options) {
	options.Brief = true
	setup, err := discover.FindSetup(target, options.Setup)
	if err != nil {
		t.Fatal(err)
	}
	slow := setup.Name != target.Table().Execution.Run.Name && setup.Runner != lower.NoRunner
	if !slow || options.Match != "" || skip.Thorough() {
		subtests.Run(t, target, options)
		return
	}
	quick := quickCases(setup)
	options.Match = quick.String()
	subtests.Run(t, target, options)
	cases, err := families.All()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		if !quick.MatchString(c.Name) {
			t.Run(c.Name, func(t *testing.T) { skip.UnlessThorough(t) })
		}
	}
}
