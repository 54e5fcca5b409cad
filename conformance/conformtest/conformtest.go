// Package conformtest runs the conformance suite from a Go test, in this module or any other:
//
//	func TestConformance(t *testing.T) { conformtest.Run(t, acme.Target) }
//
// There is a subtest for each setup, and within it one for each case. Cases share kernels, so
// -run saves time only down to the setup; the environment variable ISOBYTE_CASES holds a regular
// expression that picks cases.
package conformtest

import (
	"testing"

	"github.com/isobyte/isobyte/conformance"
	"github.com/isobyte/isobyte/conformance/internal/subtests"
	"github.com/isobyte/isobyte/lower"
)

// Run runs the whole suite on each of a target's setups. An optional one is skipped, and so is one
// that cannot run on this machine; with CI=true, only a missing GPU or another platform excuses that.
func Run(t *testing.T, target lower.Target) {
	subtests.EachSetup(t, target, func(t *testing.T, options conformance.Options) { subtests.Run(t, target, options) })
}
