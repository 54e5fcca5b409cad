package certificates

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/lower"
)

// A stale certificate is shown as such, and fails nothing.
func TestBuiltInCertificatesLoad(t *testing.T) {
	all, err := All()
	if err != nil || len(all) == 0 {
		t.Fatalf("got %d certificates: %v", len(all), err)
	}
	for _, c := range all {
		if targets.Find(c.Target) == nil {
			t.Errorf("%s is of no target", c.Name())
		}
	}
}

func sample() *Certificate {
	return &Certificate{
		Format: LatestFormat, Target: "acme", TableDigest: "ab", SpecDigest: SpecDigest(), Claim: "1.1", Setup: "../Odd name",
		Driver: "d 1.0", Level: device.Executed, Date: "2026-01-02", Cases: 2, Forms: map[string]int{"Add.U32": 2},
		Ran: Digests{Cases: "1", Code: "2", Build: "3", Runner: "4"}, Platform: "linux/amd64",
		Features: []string{"wide"},
	}
}

func TestSaveReplacesOnlyTheSameRun(t *testing.T) {
	folder := t.TempDir()
	want := map[string]*Certificate{}
	changes := []func(*Certificate){
		func(c *Certificate) { c.Date = "2025-01-01" },
		func(*Certificate) {},
		func(c *Certificate) { c.GPU = true },
		func(c *Certificate) { c.Platform = "linux/arm64" },
		func(c *Certificate) { c.Driver = "d 1-0" },
		func(c *Certificate) { c.Setup = "../odd-name" },
		func(c *Certificate) { c.Format = Format },
	}
	for _, change := range changes {
		c := sample()
		change(c)
		path, err := c.Save(folder)
		if err != nil || filepath.Dir(path) != folder {
			t.Fatalf("saved as %s: %v", path, err)
		}
		want[c.Name()] = c
	}
	loaded, err := Load(os.DirFS(folder))
	if err != nil || len(loaded) != len(changes)-1 {
		t.Fatalf("got %d certificates: %v", len(loaded), err)
	}
	for _, c := range loaded {
		if diff := cmp.Diff(want[c.Name()], c); diff != "" {
			t.Error(diff)
		}
	}
}

func TestStale(t *testing.T) {
	table := &lower.Table{Name: "acme", Digest: "ab", Claims: "1.1"}
	if sample().Stale(table) {
		t.Error("a fresh certificate is stale")
	}
	for name, change := range map[string]func(*Certificate){
		"table": func(c *Certificate) { c.TableDigest = "cd" },
		"spec":  func(c *Certificate) { c.SpecDigest = "cd" },
		"claim": func(c *Certificate) { c.Claim = "1.0" },
		"name":  func(c *Certificate) { c.Target = "other" },
	} {
		c := sample()
		change(c)
		if !c.Stale(table) {
			t.Errorf("another %s leaves it fresh", name)
		}
	}
}

func TestDamagedCertificateIsRefused(t *testing.T) {
	const start = `{"format": 2, "target": "c", "table_digest": "0", "level": "executed", "cases": 1`
	for content, want := range map[string]string{
		`{`: "JSON", `{"format": 3}`: "format 3", `{"format": 1}`: "lacks", start + `}`: "what ran",
		start + `, "ran": {"cases": "1", "code": "2", "build": "3", "runner": "4"}, "platform": "linux"}`: "platform",
	} {
		_, err := Load(fstest.MapFS{"a.json": {Data: []byte(content)}})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "a.json") {
			t.Errorf("%s gives %v", content, err)
		}
	}
}
