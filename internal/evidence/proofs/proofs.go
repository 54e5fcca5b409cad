// Package proofs holds the record of what `isobyte prove` proved, so that the audit needs no z3.
//
// The record is checked in and embedded. It names the tables that it was made from by their digests,
// and counts for nothing once they differ. `make proofs` refreshes it, and `make prove` verifies it.
package proofs

import (
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/isobyte/isobyte/lower"
	"github.com/isobyte/isobyte/spec"
)

// Format is the version of the record's layout.
const Format = 1

// Record is the outcome of one run of the prover.
type Record struct {
	Format     int              `json:"format"`
	Solver     string           `json:"solver"`
	SpecDigest string           `json:"spec_digest"`
	Targets    map[string]Entry `json:"targets"`
}

// Entry is one target's part of a record.
type Entry struct {
	TableDigest string `json:"table_digest"`
	Model       string `json:"model"`
	// Proven holds names of forms, with spaces between.
	Proven string `json:"proven"`
	// Unproven gives the reason for each other form that proofs cover.
	Unproven map[string]string `json:"unproven,omitempty"`
}

//go:embed record.json
var recordJSON []byte

// Embedded gives the checked-in record, which must not be changed. One that cannot be read is empty.
var Embedded = sync.OnceValue(func() *Record {
	var record Record
	if json.Unmarshal(recordJSON, &record) != nil {
		return &Record{}
	}
	return &record
})

// Digest gives the SHA-256, in hex, of a spec folder's tables and models, less its targets.
func Digest(files fs.FS) string {
	// The patterns are well formed, and a file that cannot be read only changes the digest.
	top, _ := fs.Glob(files, "*.yaml")
	nested, _ := fs.Glob(files, "*/*.yaml")
	var all []byte
	for _, name := range slices.Concat(top, nested) {
		if data, _ := fs.ReadFile(files, name); !strings.HasPrefix(name, "targets/") {
			all = fmt.Appendf(all, "%s\x00%s\x00", name, strings.ReplaceAll(string(data), "\r\n", "\n"))
		}
	}
	return fmt.Sprintf("%x", sha256.Sum256(all))
}

var builtInDigest = sync.OnceValue(func() string { return Digest(spec.Files) })

// Differences names each part of a fresh record that r does not agree with. The solver may differ.
func (r *Record) Differences(fresh *Record) (parts []string) {
	if r.Format != fresh.Format || r.SpecDigest != fresh.SpecDigest {
		parts = append(parts, "the spec and models")
	}
	for _, name := range slices.Sorted(maps.Keys(fresh.Targets)) {
		old, now := r.Targets[name], fresh.Targets[name]
		if old.TableDigest != now.TableDigest || old.Model != now.Model || old.Proven != now.Proven || !maps.Equal(old.Unproven, now.Unproven) {
			parts = append(parts, name)
		}
	}
	return parts
}

// Target is what a record says of one target.
type Target struct {
	Model, Solver string
	// Stale says why the record counts for nothing, or is empty.
	Stale string

	entry Entry
}

// Verdict says that a form is proven, or why it is not.
type Verdict struct {
	Proven bool
	Reason string
}

// Of looks a target up in the embedded record.
func Of(table *lower.Table) *Target { return Embedded().Of(table) }

// Of looks a target up, and checks the record against it and this build's spec.
func (r *Record) Of(table *lower.Table) *Target {
	switch entry, found := r.Targets[table.Name]; {
	case !found || r.Format != Format:
		return &Target{Stale: "no proof of this target is on record"}
	case entry.TableDigest != table.Digest:
		return &Target{Stale: "the target has changed since it was proven"}
	case r.SpecDigest != builtInDigest():
		return &Target{Stale: "the spec or a model has changed since the target was proven"}
	default:
		return &Target{Model: entry.Model, Solver: r.Solver, entry: entry}
	}
}

// Form gives the verdict on the form with this name, such as Div.U32.
func (t *Target) Form(name string) Verdict {
	switch {
	case t.Stale != "":
		return Verdict{Reason: t.Stale}
	case name != "" && strings.Contains(" "+t.entry.Proven+" ", " "+name+" "):
		return Verdict{Proven: true}
	case t.entry.Unproven[name] != "":
		return Verdict{Reason: t.entry.Unproven[name]}
	}
	return Verdict{Reason: "left to tests"}
}
