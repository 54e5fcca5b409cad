package playground

import (
	"io"
	"net/http/httptest"
	"os"
	"os/exec"
	"testing"

	"github.com/isobyte/isobyte/internal/host/toolchain"
	"github.com/isobyte/isobyte/internal/testkit/skip"
)

// The steps are in web/test.
func TestPageInChromium(t *testing.T) {
	browser, err := toolchain.Program("chromium")
	skip.IfMissing(t, err)
	node, err := toolchain.Program("node")
	skip.IfMissing(t, err)
	if _, err := os.Stat("web/node_modules/playwright-core"); err != nil {
		skip.IfMissing(t, &toolchain.MissingError{Program: "playwright-core", Fix: "run `make page`"})
	}
	if !skip.Thorough() {
		t.Setenv(flagsVariable, unoptimized)
	}
	site, err := Build(t.Context(), io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(site)
	defer server.Close()

	command := exec.CommandContext(t.Context(), node, "--test-reporter=spec", "web/test/page.test.js")
	command.Env = append(os.Environ(), "PLAYGROUND_URL="+server.URL+"/", "CHROMIUM="+browser)
	command.Stdout, command.Stderr = t.Output(), t.Output()
	if err := command.Run(); err != nil {
		t.Fatal(err)
	}
}
