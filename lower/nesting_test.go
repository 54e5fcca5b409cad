package lower_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/conformance/fuzz"
	"github.com/isobyte/isobyte/generated/wgsl"
	"github.com/isobyte/isobyte/internal/testkit/skip"
	"github.com/isobyte/isobyte/lower"
)

// shallow allows so little nesting that ordinary programs become state machines.
var shallow = edit(wgsl.Target, func(table *lower.Table) { table.Nesting = 8 })

func TestNestingStaysWithinTheLimit(t *testing.T) {
	const pairs = 30
	body := strings.Repeat("for _ in 0..a[0] {\nif a[1] {\nbarrier\n", pairs) + "if local_id.x { return }\nout[0] += 1\n" + strings.Repeat("}\n}\n", pairs)
	depth, deepest := 0, 0
	for line := range bytes.Lines(mustLower(t, kernel(t, "", body), shallow, lower.Options{}).Code) {
		depth += bytes.Count(line, []byte("{")) - bytes.Count(line, []byte("}"))
		deepest = max(deepest, depth)
	}
	if blocks := deepest - 1; blocks > 8 {
		t.Errorf("the code nests %d deep", blocks)
	}
}

// Tint checks that the machines' barriers stay uniform.
func TestStateMachinesKeepTheBytes(t *testing.T) {
	options := fuzz.Options{Seed: 3, Programs: 150, Pack: 8, Setup: "tint"}
	report, err := fuzz.Run(t.Context(), []lower.Target{shallow}, options)
	skip.IfMissing(t, err)
	for _, failure := range report.Failures {
		t.Errorf("%s: %s\n%s", failure.Kind, failure.Detail, failure.Source)
	}
	if ran := report.Targets[0].Programs; ran != options.Programs {
		t.Errorf("%d of %d programs agreed", ran, options.Programs)
	}
}
