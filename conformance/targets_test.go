package conformance_test

import (
	"testing"

	"github.com/isobyte/isobyte/conformance/conformtest"
	"github.com/isobyte/isobyte/generated/targets"
)

// `make certificates` runs each case in every mode.
func TestTargets(t *testing.T) {
	for _, target := range targets.All() {
		t.Run(target.Table().Name, func(t *testing.T) { conformtest.RunBriefly(t, target) })
	}
}
