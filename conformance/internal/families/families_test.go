package families

import (
	"slices"
	"testing"

	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/reference"
)

func all(t *testing.T) []*suite.Case {
	t.Helper()
	cases, err := All()
	if err != nil {
		t.Fatal(err)
	}
	return cases
}

func TestCasesAreSound(t *testing.T) {
	seen := map[string]bool{}
	known := []string{suite.Parity, suite.Law, suite.Boundary, suite.Adversarial, suite.Engine}
	for _, c := range all(t) {
		if seen[c.Name] || !slices.Contains(known, suite.Family(c.Name)) {
			t.Errorf("%s is doubled, or in no family", c.Name)
		}
		seen[c.Name] = true
		if c.Rejected != "" {
			continue
		}
		if err := suite.CheckKnown(t.Context(), c); err != nil {
			t.Errorf("%s: %v", c.Name, err)
		}
	}
}

// A case outside the promise could fail a sound target.
func TestNoCaseRacesOrDependsOnOrder(t *testing.T) {
	for _, c := range all(t) {
		if c.Probes != nil {
			continue
		}
		for _, dispatch := range c.Dispatches {
			if _, err := reference.Examine(t.Context(), c.Program, dispatch.Groups, dispatch.Buffers(c.Program)); err != nil {
				t.Errorf("%s: %v", c.Name, err)
			}
		}
	}
}

func TestPackingKeepsEachCase(t *testing.T) {
	for _, claim := range variant.Versions() {
		cases := slices.DeleteFunc(slices.Clone(all(t)), func(c *suite.Case) bool {
			return c.Rejected != "" || !claim.Includes(c.Program.Spec)
		})
		var packer suite.Packer
		for _, group := range suite.Groups(cases) {
			kernel := packer.Kernel(group)
			if err := ir.Validate(kernel.Program); err != nil || !claim.Includes(kernel.Program.Spec) {
				t.Errorf("the kernel of %s has spec %s under claim %s: %v", group[0].Name, kernel.Program.Spec, claim, err)
			}
			for _, c := range group {
				if c.Program.WorkgroupSize != kernel.Program.WorkgroupSize || !declaresAll(kernel.Program, c.Program) {
					t.Errorf("%s disagrees with its pack on the workgroup size or a buffer", c.Name)
				}
			}
		}
	}
}

func declaresAll(kernel, own *ir.Program) bool {
	for _, buffer := range own.Buffers {
		if slices.ContainsFunc(kernel.Buffers, func(b ir.Buffer) bool {
			return b.Name == buffer.Name && (b.Access != buffer.Access || b.Element != buffer.Element || b.Len() != buffer.Len())
		}) {
			return false
		}
	}
	return true
}

func TestLimitCasesStandAtTheLimits(t *testing.T) {
	for name, c := range map[string]*suite.Case{
		"nesting":         nesting(limit.Nesting + 1),
		"nested barriers": nestedBarriers(limit.Nesting + 1),
		"depth":           deepExpression(limit.ExprDepth+1, limit.CallDepth),
		"calls":           deepExpression(limit.ExprDepth, limit.CallDepth+1),
		"buffers":         manyBuffers(limit.HostBuffers+1, limit.Binding),
		"bindings":        manyBuffers(limit.HostBuffers, limit.Binding+1),
		"private":         fullTables(ir.Private.MaxBytes()+4, ir.Constant.MaxBytes()),
		"constant":        fullTables(ir.Private.MaxBytes(), ir.Constant.MaxBytes()+4),
	} {
		if ir.Validate(c.Program) == nil {
			t.Errorf("%s: one more is still valid", name)
		}
	}
}
