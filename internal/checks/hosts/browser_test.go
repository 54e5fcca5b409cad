package hosts

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/host/toolchain"
	"github.com/isobyte/isobyte/internal/testkit/skip"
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

func inChromium(t *testing.T, jobs []job) []outcome {
	browser, err := toolchain.Program("chromium")
	skip.IfMissing(t, err)
	posted := make(chan []outcome, 1)
	routes := http.NewServeMux()
	routes.Handle("GET /", http.FileServer(http.Dir("testdata")))
	routes.HandleFunc("GET /jobs", func(w http.ResponseWriter, _ *http.Request) { _ = json.NewEncoder(w).Encode(jobs) })
	routes.HandleFunc("POST /outcomes", func(_ http.ResponseWriter, r *http.Request) {
		var outcomes []outcome
		_ = json.NewDecoder(r.Body).Decode(&outcomes)
		posted <- outcomes
	})
	server := httptest.NewServer(routes)
	defer server.Close()

	// The browser's helpers write to the profile for a moment after it ends, which t.TempDir would call a failure.
	profile := must(os.MkdirTemp("", "isobyte-chromium"))(t)
	defer func() { _ = os.RemoveAll(profile) }()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	// The sandbox cannot start as root, which CI often is.
	command := exec.CommandContext(ctx, browser, "--headless", "--no-sandbox", "--disable-background-networking", "--no-proxy-server",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader",
		"--disable-gpu-watchdog", "--user-data-dir="+profile, "--remote-debugging-port=0", server.URL+"/host.html")
	var log bytes.Buffer
	command.Stderr, command.WaitDelay = &log, 10*time.Second
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	ended := make(chan error)
	go func() { ended <- command.Run() }()
	select {
	case outcomes := <-posted:
		cancel()
		<-ended
		if len(outcomes) != len(jobs) {
			t.Fatalf("the page gave %d outcomes for %d jobs", len(outcomes), len(jobs))
		}
		return outcomes
	case err := <-ended:
		t.Fatalf("the browser ended before the page did: %v\n%s", err, &log)
		return nil
	}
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
