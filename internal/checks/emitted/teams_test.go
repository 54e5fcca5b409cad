package emitted

import (
	"strings"
	"testing"

	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/ir/text"
	"github.com/isobyte/isobyte/lower"
)

func TestEachExchangeIsOneInstruction(t *testing.T) {
	p, err := text.Parse("teams.iso", []byte(`
		readwrite out []u32

		kernel workgroup_size(64) {
			i := local_id.x
			_ = team_shuffle(i, 3)
			out[i] = team_shuffle(out[i], i+1) + team_ballot(i < 9)
		}`))
	if err != nil {
		t.Fatal(err)
	}
	for name, words := range map[string]struct{ shuffle, ballot, barrier string }{
		"ptx":   {"shfl.sync", "vote.sync", "bar."},
		"cuda":  {"__shfl_sync", "__ballot_sync", "__syncthreads"},
		"spirv": {"OpGroupNonUniformShuffle", "OpGroupNonUniformBallot", "Barrier"},
		"glsl":  {"subgroupShuffle", "subgroupBallot", "barrier"},
		"wgsl":  {"subgroupShuffle", "subgroupBallot", "Barrier"},
	} {
		lowered, err := lower.Lower(p, targets.Find(name), lower.Options{Features: feature.Subgroups32, Listing: true})
		if err != nil {
			t.Fatal(err)
		}
		code := string(lowered.Listing)
		if strings.Count(code, words.shuffle) != 1 || strings.Count(code, words.ballot) != 1 || strings.Contains(code, words.barrier) {
			t.Errorf("%s gave:\n%s", name, code)
		}
		if m := lowered.Manifest; m.WorkgroupBytes != 0 || m.Requires != feature.Subgroups32 {
			t.Errorf("%s takes %d bytes of workgroup memory, and requires %q", name, m.WorkgroupBytes, m.Requires)
		}
	}
}
