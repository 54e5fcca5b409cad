// Package proofs holds the record of what `isobyte prove` proved, so that the audit needs no z3.
//
// The record is checked in and embedded. It names what was proven of each form by a digest, and
// counts for nothing where this build's differs. `make proofs` refreshes it, and `make prove` verifies it.
package proofs

import (
	_ "embed"
	"encoding/json"
	"maps"
	"slices"
	"sync"
)

// Format is the version of the record's layout.
const Format = 2

// Record is the outcome of one run of the prover.
type Record struct {
	Format  int              `json:"format"`
	Solver  string           `json:"solver"`
	Targets map[string]Entry `json:"targets"`
	// Ranges holds the forms whose range rules and outcomes are proven.
	Ranges Statements `json:"ranges"`
}

// Statements gives, by a form's label, a digest of what there is to prove of it.
type Statements map[string]string

// Entry is one target's part of a record.
type Entry struct {
	Proven Statements `json:"proven"`
	// Unproven gives the reason for each other form that proofs cover.
	Unproven map[string]string `json:"unproven,omitempty"`
}

//go:embed record.json
var recordJSON []byte

// Embedded gives the checked-in record, which must not be changed. One that cannot be read is empty.
var Embedded = sync.OnceValue(func() *Record {
	var record Record
	if json.Unmarshal(recordJSON, &record) != nil || record.Format != Format {
		return &Record{}
	}
	return &record
})

// Differences names each target of a fresh record on which r does not agree, and the value ranges.
// The solver may differ.
func (r *Record) Differences(fresh *Record) (targets []string) {
	for _, name := range slices.Sorted(maps.Keys(fresh.Targets)) {
		old, now := r.Targets[name], fresh.Targets[name]
		if !maps.Equal(old.Proven, now.Proven) || !maps.Equal(old.Unproven, now.Unproven) {
			targets = append(targets, name)
		}
	}
	if !maps.Equal(r.Ranges, fresh.Ranges) {
		targets = append(targets, "the value ranges")
	}
	return targets
}

// Verdict says that a form is proven, or why it is not.
type Verdict struct {
	Proven bool
	Reason string
}

// Verdict judges the form with this label, such as Div.U32, by what there is now to prove of a target.
func (r *Record) Verdict(target, label string, now Statements) Verdict {
	entry, found := r.Targets[target]
	switch {
	case !found:
		return Verdict{Reason: "no proof of this target is on record"}
	case now[label] == "":
		return Verdict{Reason: "left to tests"}
	case entry.Proven[label] == now[label]:
		return Verdict{Proven: true}
	case entry.Proven[label] != "":
		return Verdict{Reason: "its text, meaning or model has changed since it was proven"}
	case entry.Unproven[label] != "":
		return Verdict{Reason: entry.Unproven[label]}
	}
	return Verdict{Reason: "no proof of it is on record"}
}
