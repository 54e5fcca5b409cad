package text_test

import (
	"testing"

	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
)

func TestTeamsPrintAndReadBack(t *testing.T) {
	roundTrip(t, kerneltest.Parse(t, `
		readwrite out []vec2f32
		workgroup halves [2]f16

		kernel workgroup_size(32) {
			from := team_ballot(1) + team_ballot(true) + team_shuffle(7, 3)
			out[from] = vec2f32(team_shuffle(1.5, from), uniform_load(halves[1]))
		}`, nil))
}
