package runner

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/glsl"
	"github.com/isobyte/isobyte/lower"
	"github.com/isobyte/isobyte/lower/write"
)

// standInSubgroups does in GLSL what a device with subgroups of 32 does. It seats the invocations
// backwards, as Vulkan allows, and leaves a returned one's slot as it was.
const standInSubgroups = `
shared uint slots[%d];
uint seat() { return %[1]du - 1u - gl_LocalInvocationID.x; }
uint shuffle(uint value, uint lane) {
  slots[seat()] = value;
  barrier();
  uint taken = slots[(seat() & ~31u) + lane];
  barrier();
  return taken;
}
uvec4 ballot(bool cond) {
  uint votes = 0u;
  for (uint lane = 0u; lane < 32u; lane++) votes |= shuffle(uint(cond), lane) << lane;
  return uvec4(votes);
}
void main() {`

// withStandIn is glsl with its rows for subgroups as portable ones, so that a software driver runs
// what the passes make for a GPU.
type withStandIn struct{ table lower.Table }

func newWithStandIn() *withStandIn {
	w := &withStandIn{table: *glsl.Target.Table()}
	w.table.Rows = slices.Clone(w.table.RowsWith(feature.Subgroups32))
	for id := range w.table.Rows {
		w.table.Rows[id].Features = 0
	}
	w.table.Tiers, w.table.Execution.Features = nil, 0
	return w
}

func (w *withStandIn) Table() *lower.Table { return &w.table }

func (w *withStandIn) Emit(kernel *write.Kernel) []byte {
	kernel.Rows = glsl.Target.Table().RowsWith(feature.Subgroups32)
	code := string(glsl.Target.Emit(kernel))
	kernel.Rows = w.table.Rows
	return []byte(strings.NewReplacer(
		"#extension", "// ", "subgroupShuffle", "shuffle", "subgroupBallot", "ballot",
		"gl_SubgroupID", "(seat() / 32u)", "gl_SubgroupInvocationID", "(seat() % 32u)",
		"void main() {", fmt.Sprintf(standInSubgroups, kernel.Invocations()),
	).Replace(code))
}

func TestTeamsAsSubgroups(t *testing.T) {
	cases := matching(t, `engine/team\.(returned|rows|odd-rows|one|ends-with)`)
	report := run(t, Job{Target: newWithStandIn(), Cases: cases})
	for _, c := range cases {
		if statusOf(report, c.Name) != Passed {
			t.Fatal(rendered(t, report))
		}
		lowered, err := lower.Lower(c.Program, newWithStandIn(), lower.Options{})
		if err != nil || !slices.Contains(lowered.Used, lower.Use{Form: form.SubgroupSeat}) {
			t.Errorf("%s does not rest on subgroups: %v", c.Name, err)
		}
	}
}
