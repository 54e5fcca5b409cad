// Package browser opens a test's page in a headless Chromium, whose WebGPU is SwiftShader.
package browser

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/isobyte/isobyte/internal/host/toolchain"
	"github.com/isobyte/isobyte/internal/testkit/skip"
)

// Visit serves a site on loopback and opens one of its pages. It gives what the page posts to /outcome.
func Visit(t *testing.T, site http.Handler, page string) []byte {
	t.Helper()
	chromium, err := toolchain.Program("chromium")
	skip.IfMissing(t, err)
	posted := make(chan []byte, 1)
	routes := http.NewServeMux()
	routes.Handle("GET /", site)
	routes.HandleFunc("POST /outcome", func(_ http.ResponseWriter, r *http.Request) {
		outcome, err := io.ReadAll(r.Body)
		if err != nil {
			t.Error(err)
		}
		posted <- outcome
	})
	server := httptest.NewServer(routes)
	defer server.Close()

	// The browser's helpers write to the profile for a moment after it ends, which t.TempDir would call a failure.
	profile, err := os.MkdirTemp("", "isobyte-chromium")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(profile) }()
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	// The sandbox cannot start as root, which CI often is.
	command := exec.CommandContext(ctx, chromium, "--headless", "--no-sandbox", "--disable-background-networking", "--no-proxy-server",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader",
		"--disable-gpu-watchdog", "--user-data-dir="+profile, "--remote-debugging-port=0", server.URL+"/"+page)
	var log bytes.Buffer
	command.Stderr, command.WaitDelay = &log, 10*time.Second
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	ended := make(chan error)
	go func() { ended <- command.Run() }()
	select {
	case outcome := <-posted:
		cancel()
		<-ended
		return outcome
	case err := <-ended:
		t.Fatalf("the browser ended before the page did: %v\n%s", err, &log)
		return nil
	}
}
