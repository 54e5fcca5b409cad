package conformance_test

import (
	"testing"

	"github.com/isobyte/isobyte/conformance/conformtest"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/testkit/skip"
	"github.com/isobyte/isobyte/lower"
)

// `make certificates` runs each case in every mode.
func TestTargets(t *testing.T) {
	for _, target := range targets.All() {
		t.Run(target.Table().Name, func(t *testing.T) { conformtest.RunBriefly(t, target, slowSetups(target)...) })
	}
}

// slowSetups names the second opinions that run code, unless there is time for them.
func slowSetups(target lower.Target) (names []string) {
	for _, setup := range target.Table().Execution.Setups()[1:] {
		if setup.Runner != lower.NoRunner && !skip.Thorough() {
			names = append(names, setup.Name)
		}
	}
	return names
}
