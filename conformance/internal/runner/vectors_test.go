package runner

import (
	"flag"
	"testing"

	"github.com/isobyte/isobyte/conformance/internal/families"
	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/testkit/publicvectors"
	"github.com/isobyte/isobyte/internal/testkit/skip"
	"github.com/isobyte/isobyte/lower"
)

var vectorFolder = flag.String("vectors", "../../../../shared/vectors", "the folder of the public vectors")

func TestPublicVectors(t *testing.T) {
	vectors := publicvectors.Read(t, *vectorFolder)
	cases := families.FromVectors("vectors/", vectors)
	if skip.Thorough() {
		cases = append(cases, families.FromVectorsAsLiterals("vectors/", vectors)...)
	}
	for _, c := range cases {
		if err := suite.CheckKnown(t.Context(), c); err != nil {
			t.Errorf("the reference, on %s: %v", c.Name, err)
		}
	}
	for _, target := range targets.All() {
		for i, setup := range target.Table().Execution.Setups() {
			if i > 0 && (!skip.Thorough() || setup.Runner == lower.NoRunner || setup.Optional) {
				continue
			}
			t.Run(target.Table().Name+"/"+setup.Name, func(t *testing.T) {
				report := run(t, Job{Target: target, Setup: setup, Cases: cases})
				if !report.Passed() {
					t.Fatal(rendered(t, report))
				}
				if report.Missing != nil {
					t.Skip(report.Missing)
				}
			})
		}
	}
}
