package prove

import (
	"testing"

	"github.com/isobyte/isobyte/spec"
	"github.com/isobyte/isobyte/templates"
)

func TestAStatementFollowsWhatItsProofRestsOn(t *testing.T) {
	const target = "wgsl"
	original := must(Load(spec.Files, templates.Files))
	before := original.Statements(original.Target(target))
	for name, test := range map[string]struct {
		edit
		changes bool
	}{
		"text":           {edit{"spec/targets/wgsl.yaml", "countOneBits", "countLeadingZeros"}, true},
		"unread text":    {edit{"spec/targets/wgsl.yaml", "countOneBits", "noSuchFunction"}, true},
		"model":          {edit{"spec/models/wgsl.yaml", "T: popcount(a)", "T: popcount(a >> 1)"}, true},
		"meaning":        {edit{"spec/1.0/operators.yaml", "meaning: popcount(a)", "meaning: popcount(a >> 1)"}, true},
		"comment":        {edit{"spec/models/wgsl.yaml", "generic:", "# A remark.\ngeneric:"}, false},
		"another target": {edit{"spec/targets/glsl.yaml", "bitCount", "findLSB"}, false},
	} {
		t.Run(name, func(t *testing.T) {
			loaded, _ := edited(t, test.edit)
			after := loaded.Statements(loaded.Target(target))
			// The U64 form has no text of its own, and is built from the U32 one.
			for label, changes := range map[string]bool{"Popcount.U32": test.changes, "Popcount.U64": test.changes, "Add.U32": false} {
				if before[label] == "" || (after[label] != before[label]) != changes {
					t.Errorf("%s was %q, and is %q", label, before[label], after[label])
				}
			}
		})
	}
}
