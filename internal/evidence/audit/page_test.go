package audit_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/isobyte/isobyte/certificates"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/evidence/audit"
	"github.com/isobyte/isobyte/internal/host/toolchain"
	"github.com/isobyte/isobyte/internal/testkit/skip"
	"github.com/isobyte/isobyte/lower"
)

// between gives what stands in the element that starts so.
func between(t *testing.T, page []byte, start string) []byte {
	t.Helper()
	match := regexp.MustCompile(start + `([^<]*)<`).FindSubmatch(page)
	if match == nil {
		t.Fatalf("the page lacks %s", start)
	}
	return match[1]
}

func TestEveryClaimedCellHasItsRowAndCode(t *testing.T) {
	page, err := newReport(t, targets.All(), nil).Page()
	if err != nil {
		t.Fatal(err)
	}
	type listing struct{ Lines []int }
	var details struct {
		Forms map[string]struct {
			Targets  []audit.Cell
			Listings []struct{ Row, Code listing }
		}
	}
	if err := json.Unmarshal(between(t, page, `type="application/json">`), &details); err != nil || len(details.Forms) == 0 {
		t.Fatalf("%d forms: %v", len(details.Forms), err)
	}
	for name, f := range details.Forms {
		for i, cell := range f.Targets {
			if l := f.Listings[i]; cell.Claimed && (l.Row.Lines == nil || l.Code.Lines == nil) {
				t.Errorf("%s on %s has %d lines of row and %d of code", name, cell.Target, len(l.Row.Lines), len(l.Code.Lines))
			}
		}
	}
}

// visit runs testdata/visitor.html over a page in Chromium, and gives what it saw.
func visit(t *testing.T, page []byte) (seen map[string][]string) {
	browser, err := toolchain.Program("chromium")
	skip.IfMissing(t, err)
	folder := t.TempDir()
	if err := errors.Join(os.CopyFS(folder, os.DirFS("testdata")), os.WriteFile(filepath.Join(folder, "audit.html"), page, 0o644)); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	// The sandbox cannot start as root, which CI often is.
	dom, err := exec.CommandContext(ctx, browser, "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking",
		"--allow-file-access-from-files", "--user-data-dir="+filepath.Join(folder, "profile"), "--dump-dom", filepath.Join(folder, "visitor.html")).Output()
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal([]byte(html.UnescapeString(string(between(t, dom, `<pre id="seen">`)))), &seen); err != nil {
		t.Fatalf("the visit did not end: %v", err)
	}
	return seen
}

func TestPageInABrowser(t *testing.T) {
	skip.UnlessThorough(t)
	const hostile = `</script><img src=x>"&amp;`
	wgsl := targets.Find("wgsl")
	shown := []lower.Target{wgsl, partialTarget(hostile)}
	// The page must fit its window with one more target than there are.
	for i := len(shown); i <= len(targets.All()); i++ {
		shown = append(shown, vary(fmt.Sprint("copy", i), func(table *lower.Table) { table.Caveats = []string{hostile} }))
	}
	r := newReport(t, shown, []*certificates.Certificate{
		certify(t, wgsl, func(c *certificates.Certificate) { c.Driver = hostile }),
		certify(t, wgsl, func(c *certificates.Certificate) { c.Setup, c.Features = hostile, []string{hostile} }),
	})
	if err := r.NameCases(t.Context()); err != nil {
		t.Fatal(err)
	}
	page, err := r.Page()
	if err != nil {
		t.Fatal(err)
	}
	seen := visit(t, page)
	for step, want := range map[string][]string{
		"linked":   {"Div.U64", "Div.U64 on wgsl"},
		"byName":   {"Popcount.U32", "Popcount.U64"},
		"bySince":  {"Popcount.U32"},
		"address":  {"#name=popcount.u&since=1.0&form=Popcount.U32&on=wgsl"},
		"closed":   {},
		"missing":  {"Form", "Since", "partial", "Popcount.U32"},
		"nothing":  {"No form fits these filters."},
		"injected": {},
		"tooWide":  {},
		"styled":   {"fixed"},
	} {
		if diff := cmp.Diff(want, seen[step]); diff != "" {
			t.Errorf("%s (-want +got):\n%s", step, diff)
		}
	}
	for _, want := range [][2]string{
		{"opened", "Popcount.U32 on wgsl"}, {"opened", "executed, in 7 cases"}, {"refused", "unsupported: " + hostile},
		{"opened", "wgsl-wgpu-darwin-amd64"}, {"opened", "spec/models/wgsl.yaml"}, {"listed", "parity/Popcount.U32"}, {"caveats", hostile},
		{"marked", "countOneBits($a)"}, {"marked", "= countOneBits("},
	} {
		if !slices.ContainsFunc(seen[want[0]], func(text string) bool { return strings.Contains(text, want[1]) }) {
			t.Errorf("%s lacks %q: %q", want[0], want[1], seen[want[0]])
		}
	}
}
