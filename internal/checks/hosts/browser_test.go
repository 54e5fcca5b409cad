package hosts

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/testkit/browser"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
)

// job and outcome are what testdata/host.html takes and gives.
type (
	job struct {
		Code     string            `json:"code"`
		Manifest *lower.Manifest   `json:"manifest"`
		Values   map[string]uint32 `json:"values"`
	}
	outcome struct {
		Limits map[string]uint64
		Out    uint32
		Error  string
	}
)

func inChromium(t *testing.T, jobs []job) (outcomes []outcome) {
	site := http.NewServeMux()
	site.Handle("GET /", http.FileServer(http.Dir("testdata")))
	site.HandleFunc("GET /jobs", func(w http.ResponseWriter, _ *http.Request) { _ = json.NewEncoder(w).Encode(jobs) })
	if err := json.Unmarshal(browser.Visit(t, site, "host.html"), &outcomes); err != nil || len(outcomes) != len(jobs) {
		t.Fatalf("the page gave %d outcomes for %d jobs: %v", len(outcomes), len(jobs), err)
	}
	return outcomes
}

func TestEightParamsRunInChromiumUnderItsDefaultLimits(t *testing.T) {
	wgsl, p := targets.Find("wgsl"), load(t, "testdata/eight_params.iso")
	values := map[string]uint32{"out": 0}
	for i, name := range strings.Fields("a b c d e f g h") {
		values[ir.ParamBuffer(name)] = uint32(i + 1)
	}
	var jobs []job
	for _, options := range []lower.Options{{}, {ABI: lower.ABI2, Entry: "add_eight"}} {
		result := must(lower.Lower(p, wgsl, options))(t)
		jobs = append(jobs, job{string(result.Code), result.Manifest, values})
	}
	outcomes := inChromium(t, jobs)
	if bound := outcomes[0]; !strings.Contains(bound.Error, "storage buffers (9)") {
		t.Errorf("ABI 1 should pass the limit on buffers, but gave %d and the error %q", bound.Out, bound.Error)
	}
	packed := outcomes[1]
	if packed.Out != 36 || packed.Error != "" {
		t.Errorf("ABI 2 gave %d and the error %q", packed.Out, packed.Error)
	}
	for _, limit := range wgsl.Table().DefaultLimits {
		if packed.Limits[limit.Name] != uint64(limit.Default) {
			t.Errorf("%s is %d in the browser, and %d in the target's file", limit.Name, packed.Limits[limit.Name], limit.Default)
		}
	}
}
