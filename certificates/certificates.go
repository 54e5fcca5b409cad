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
	"strings"
	"sync"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/internal/host/files"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
	"github.com/isobyte/isobyte/spec"
)

// Format is the version of a certificate's JSON form.
const Format = 1

//go:embed *.json
var builtIn embed.FS

// Certificate records that a target passed the whole suite on one setup and driver.
type Certificate struct {
	Format int    `json:"format"`
	Target string `json:"target"`
	// TableDigest and SpecDigest identify the tables that were tested.
	TableDigest string       `json:"table_digest"`
	SpecDigest  string       `json:"spec_digest"`
	Claim       ir.Version   `json:"claim"`
	Setup       string       `json:"setup"`
	Driver      string       `json:"driver"`
	GPU         bool         `json:"gpu"`
	Level       device.Level `json:"level"`
	// Date is the day of the run in UTC, as in 2006-01-02.
	Date string `json:"date"`
	// Cases counts those that passed, at Level.
	Cases int `json:"cases"`
	// Skipped names the cases that passed a device's limit, or need an unsupported row.
	Skipped []string `json:"skipped,omitempty"`
	// Exhaustive is set when the unary 32-bit operators were run over all inputs.
	Exhaustive bool `json:"exhaustive,omitempty"`
	// Forms gives, for each form that passed, the number of cases that use it.
	Forms map[string]int `json:"forms"`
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
	switch err := json.Unmarshal(data, c); {
	case err != nil:
		return nil, err
	case c.Format != Format:
		return nil, fmt.Errorf("it has format %d, and this build reads %d", c.Format, Format)
	case c.Target == "" || c.TableDigest == "" || c.Level == "" || c.Cases <= 0:
		return nil, errors.New("it lacks its target, digest, level or cases")
	}
	return c, nil
}

// Stale reports whether the target's tables, or the spec's, have changed since the run.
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
// one of the same target and setup, but keeps a run on a GPU apart from one without.
func (c *Certificate) Save(folder string) (string, error) {
	data, err := json.MarshalIndent(c, "", "  ")
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	path := filepath.Join(folder, c.fileName())
	return path, files.Write(context.Background(), files.Bytes(path, append(data, '\n')))
}

func (c *Certificate) fileName() string {
	name := c.Target + "-" + c.Setup
	if c.GPU {
		name += "-gpu"
	}
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return '-'
	}, strings.ToLower(name)) + ".json"
}
