package conformance_test

import (
	"testing"

	"github.com/isobyte/isobyte/conformance/conformtest"
	"github.com/isobyte/isobyte/generated/targets"
)

// slowSetups are second opinions that take over a minute for the suite.
var slowSetups = map[string][]string{"c": {"clang"}, "msl": {"address-undefined", "thread"}}

// `make certificates` runs each case in every mode, on every setup.
func TestTargets(t *testing.T) {
	for _, target := range targets.All() {
		name := target.Table().Name
		t.Run(name, func(t *testing.T) { conformtest.RunBriefly(t, target, slowSetups[name]...) })
	}
}
