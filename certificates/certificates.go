// Package certificates holds the evidence for each target's claim: records of conformance runs
// that passed. The JSON files of this folder are built into the binary.
package certificates

import (
	"context"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/internal/host/files"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
	"github.com/isobyte/isobyte/spec"
)

// The versions of a certificate's JSON form. All of them open.
const (
	// Format is the first. It names the tables, and not the code that ran.
	Format = 1
	// LatestFormat is the one that this build writes.
	LatestFormat = 2
)

//go:embed *.json
var builtIn embed.FS

// Certificate records that a target passed the whole suite on one setup and driver.
type Certificate struct {
	Format int    `json:"format"`
	Target string `json:"target"`
	// Ran names what was tested. Format 1 lacks it.
	Ran Digests `json:"ran,omitzero"`
	// TableDigest and SpecDigest identify the tables of the build that ran. The audit does not go by them.
	TableDigest string       `json:"table_digest"`
	SpecDigest  string       `json:"spec_digest"`
	Claim       ir.Version   `json:"claim"`
	Setup       string       `json:"setup"`
	Driver      string       `json:"driver"`
	GPU         bool         `json:"gpu"`
	Level       device.Level `json:"level"`
	// Platform is GOOS/GOARCH. Format 1 lacks it.
	Platform string `json:"platform,omitempty"`
	// Features names the device features that the cases also ran with. They always run portable too.
	Features []string `json:"features,omitempty"`
	// Date is the day of the run in UTC, as in 2006-01-02.
	Date string `json:"date"`
	// Cases counts those that passed, at Level.
	Cases int `json:"cases"`
	// Skipped names the cases that passed a device's limit, or need an unsupported row.
	Skipped []string `json:"skipped,omitempty"`
	// Exhaustive is set when the unary 32-bit operators were run over all inputs.
	Exhaustive bool `json:"exhaustive,omitempty"`
	// Forms gives, for each form that passed, the number of cases that use it. A text that features
	// guard counts apart, by its [lower.Label].
	Forms map[string]int `json:"forms"`
}

// Digests names what a run tested. Each is a SHA-256, in hex, that needs no device to compute.
type Digests struct {
	// Cases covers the inputs, the grids and the expected bytes.
	Cases string `json:"cases"`
	// Code covers what the cases lower to, in each mode, and the manifests.
	Code string `json:"code"`
	// Build covers the setup's commands and the support files.
	Build string `json:"build"`
	// Runner covers the source of package device and of the setup's runner.
	Runner string `json:"runner"`
}

// All gives the certificates that are built in, in the order of their file names.
func All() ([]*Certificate, error) { return Load(builtIn) }

// Load reads each JSON file at the top of a folder.
func Load(folder fs.FS) ([]*Certificate, error) {
	entries, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, err
	}
	var all []*Certificate
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".json" {
			continue
		}
		certificate, err := read(folder, entry.Name())
		if err != nil {
			return nil, fmt.Errorf("certificate %s: %w. Fix: save it again with `isobyte conform`", entry.Name(), err)
		}
		all = append(all, certificate)
	}
	return all, nil
}

func read(folder fs.FS, name string) (*Certificate, error) {
	data, err := fs.ReadFile(folder, name)
	if err != nil {
		return nil, err
	}
	c := &Certificate{}
	if err := json.Unmarshal(data, c); err != nil {
		return nil, err
	}
	switch {
	case c.Format != Format && c.Format != LatestFormat:
		return nil, fmt.Errorf("it has format %d, and this build reads %d and %d", c.Format, Format, LatestFormat)
	case c.Target == "" || c.TableDigest == "" || c.Level == "" || c.Cases <= 0:
		return nil, errors.New("it lacks its target, digest, level or cases")
	case c.Format == Format:
		return c, nil
	case c.Ran.Cases == "" || c.Ran.Code == "" || c.Ran.Build == "" || c.Ran.Runner == "":
		return nil, errors.New("it lacks a digest of what ran")
	case !platformPattern.MatchString(c.Platform):
		return nil, errors.New("it lacks a platform such as linux/amd64")
	}
	return c, nil
}

var platformPattern = regexp.MustCompile(`^[a-z0-9]+/[a-z0-9]+$`)

// Stale reports whether the target's tables, or the spec's, have changed since the run. That misses
// a changed pass and counts a comment; [github.com/isobyte/isobyte/conformance.Subject.Changes]
// judges by the code that ran.
func (c *Certificate) Stale(table *lower.Table) bool {
	return c.Target != table.Name || c.TableDigest != table.Digest || c.Claim != table.Claims || c.SpecDigest != SpecDigest()
}

// SpecDigest gives the SHA-256, in hex, of this build's spec versions and lowered.yaml.
func SpecDigest() string { return specDigest() }

var specDigest = sync.OnceValue(func() string {
	// The pattern is well formed and the files are embedded, so neither call can fail.
	names, _ := fs.Glob(spec.Files, "[0-9]*/*.yaml")
	var all []byte
	for _, name := range append(names, "lowered.yaml") {
		data, _ := spec.Files.ReadFile(name)
		all = fmt.Appendf(all, "%s\x00%s\x00", name, strings.ReplaceAll(string(data), "\r\n", "\n"))
	}
	return fmt.Sprintf("%x", sha256.Sum256(all))
})

// Save writes the certificate into a folder, whole or not at all, and gives its path. It replaces
// only one of the same target, setup, platform and driver.
func (c *Certificate) Save(folder string) (string, error) {
	data, err := json.MarshalIndent(c, "", "  ")
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	path := filepath.Join(folder, c.Name()+".json")
	return path, files.Write(context.Background(), files.Bytes(path, append(data, '\n')))
}

// Name tells the certificate from those of other targets, setups, platforms and drivers. Save gives it to the file.
func (c *Certificate) Name() string {
	parts := []string{c.Target, c.Setup}
	if c.GPU {
		parts = append(parts, "gpu")
	}
	if c.Format != Format {
		// A driver's name is long, and two may be spelled alike once they are made safe for a file's.
		sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", c.Target, c.Setup, c.Driver))
		parts = append(parts, c.Platform, fmt.Sprintf("%x", sum[:4]))
	}
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return '-'
	}, strings.ToLower(strings.Join(parts, "-")))
}
