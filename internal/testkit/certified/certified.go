// Package certified makes up certificates that are fresh for this build, for tests of what reads them.
package certified

import (
	"testing"

	"github.com/isobyte/isobyte/certificates"
	"github.com/isobyte/isobyte/conformance"
	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/lower"
)

const (
	// Driver tells these certificates from real ones.
	Driver = "made up"
	// Cases is the count that they give for every text.
	Cases = 7
)

// EachSetup gives a certificate for each of a target's setups, the usual one first. They cover
// every feature, and are of a platform that tests seldom run on.
func EachSetup(t *testing.T, target lower.Target) (all []*certificates.Certificate) {
	t.Helper()
	table, subject := target.Table(), conformance.NewSubject(target)
	for _, setup := range table.Execution.Setups() {
		c := &certificates.Certificate{
			Format: certificates.LatestFormat, Target: table.Name, TableDigest: table.Digest, Claim: table.Claims,
			Setup: setup.Name, Driver: Driver, Platform: "darwin/amd64", Features: table.Execution.Features.Names(),
			Level: device.Executed, Cases: Cases, Forms: everyText(table),
		}
		var err error
		if c.Ran, err = subject.Digests(t.Context(), c); err != nil {
			t.Fatal(err)
		}
		all = append(all, c)
	}
	return all
}

func everyText(table *lower.Table) map[string]int {
	counts := map[string]int{}
	for _, features := range table.FeatureSets(table.Execution.Features) {
		for id, row := range table.RowsWith(features) {
			if row.Support != lower.Unclaimed {
				counts[lower.Label(lower.Use{Form: form.ID(id), Features: row.Features})] = Cases
			}
		}
	}
	return counts
}
