package audit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/ir"
)

// Diff is what later spec versions add to an earlier one, and how each target keeps up.
type Diff struct {
	Format int        `json:"format"`
	From   ir.Version `json:"from"`
	To     ir.Version `json:"to"`
	// Types and Accesses are the new types and access modes.
	Types    []string   `json:"types"`
	Accesses []string   `json:"access_modes"`
	Forms    []*Form    `json:"forms"`
	Targets  []Progress `json:"targets"`
}

// Progress is how much of a Diff one target has.
type Progress struct {
	Name   string     `json:"name"`
	Claims ir.Version `json:"claims"`
	Lags   bool       `json:"lags"`
	// Missing names the new forms that it does not lower, and Unbacked those that no run passed.
	Missing  []string `json:"missing"`
	Unbacked []string `json:"unbacked"`

	target *Target
}

// Diff compares two spec versions.
func (r *Report) Diff(from, to ir.Version) (*Diff, error) {
	if err := CheckVersions(from, to); err != nil {
		return nil, err
	}
	added := func(since ir.Version) bool { return since != "" && to.Includes(since) && !from.Includes(since) }
	d := &Diff{Format: Format, From: from, To: to, Types: addedNames(variant.Types(), added), Accesses: addedNames(variant.Accesses(), added)}
	d.Forms = slices.DeleteFunc(slices.Clone(r.Forms), func(f *Form) bool { return !added(f.Since) })
	for i, t := range r.Targets {
		p := Progress{Name: t.Name, Claims: t.Claims, Missing: []string{}, Unbacked: []string{}, target: t}
		for _, f := range d.Forms {
			if cell := f.Cells[i]; !cell.Claimed {
				p.Missing = append(p.Missing, f.Name)
			} else if !cell.Evidence.Passing() {
				p.Unbacked = append(p.Unbacked, f.Name)
			}
		}
		p.Lags = !t.Claims.Includes(to) || len(p.Missing) > 0
		d.Targets = append(d.Targets, p)
	}
	return d, nil
}

// CheckVersions says why two versions cannot be compared.
func CheckVersions(from, to ir.Version) error {
	for _, version := range []ir.Version{from, to} {
		if !slices.Contains(variant.Versions(), version) {
			return fmt.Errorf("there is no spec %s. Fix: use one of %s", source.Quote(string(version)), joinVersions(variant.Versions()))
		}
	}
	if !to.Includes(from) {
		return fmt.Errorf("spec %s is older than %s, and versions only add. Fix: name the older one first", to, from)
	}
	return nil
}

type versioned interface {
	String() string
	Since() ir.Version
}

func addedNames[T versioned](values []T, added func(ir.Version) bool) []string {
	names := []string{}
	for _, value := range values {
		if added(value.Since()) {
			names = append(names, value.String())
		}
	}
	return names
}

// Check gives an error for each target that claims a new form which no run has passed.
func (d *Diff) Check() error {
	var faults []error
	for _, p := range d.Targets {
		if len(p.Missing) < len(d.Forms) {
			faults = append(faults, p.target.check(p.Unbacked))
		}
	}
	return errors.Join(faults...)
}
