package audit

import (
	"errors"

	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
)

// Needs is what one program asks of the spec, and which targets can take it.
type Needs struct {
	Format   int        `json:"format"`
	Declares ir.Version `json:"declares"`
	// Lowest is the oldest spec with all that the program uses.
	Lowest ir.Version `json:"lowest_spec"`
	// Features are what it uses beyond the first spec.
	Features []Feature `json:"features"`
	Targets  []Fit     `json:"targets"`
}

// Feature is something that a program uses, and its first use.
type Feature struct {
	Name   string     `json:"name"`
	Since  ir.Version `json:"since"`
	Source string     `json:"source,omitempty"`
}

// Fit is how one target takes a program.
type Fit struct {
	Name    string     `json:"name"`
	Claims  ir.Version `json:"claims"`
	Accepts bool       `json:"accepts"`
	// Rejects names the first variant that the target does not lower.
	Rejects string `json:"rejects,omitempty"`
	// Evidence is the weakest for any form that lowering used, and Unbacked names those that no run passed.
	Evidence Evidence `json:"evidence"`
	Unbacked []string `json:"unbacked"`

	target *Target
}

// Needs audits a program. One that declares too old a spec is judged as if that were mended; any
// other fault, or an unknown variant, is the error.
func (r *Report) Needs(p *ir.Program) (*Needs, error) {
	mended := *p
	if p.Spec.Valid() && ir.Latest.Includes(p.Spec) {
		mended.Spec = ir.Latest
	}
	analysis := ir.Analyze(&mended)
	if err := analysis.Accept(p, "audit", ir.Latest); err != nil {
		return nil, err
	}
	n := &Needs{Format: Format, Declares: p.Spec, Lowest: r.Specs[0], Features: []Feature{}}
	for _, used := range analysis.Features {
		feature := Feature{Name: used.Name, Since: used.Since}
		if used.Pos.Line != 0 {
			feature.Source = used.Pos.String()
		}
		n.Features = append(n.Features, feature)
		if !n.Lowest.Includes(used.Since) {
			n.Lowest = used.Since
		}
	}
	for i := range r.Targets {
		fit, err := r.fit(&mended, i)
		if err != nil {
			return nil, err
		}
		n.Targets = append(n.Targets, fit)
	}
	return n, nil
}

func (r *Report) fit(p *ir.Program, column int) (Fit, error) {
	t := r.Targets[column]
	fit := Fit{Name: t.Name, Claims: t.Claims, Evidence: None, Unbacked: []string{}, target: t}
	table, used := t.lowerer.Table(), map[string]bool{}
	// A runner turns on the features that its device has, so each text that may run counts.
	for _, features := range table.FeatureSets(table.Execution.Features) {
		lowered, err := lower.Lower(p, t.lowerer, lower.Options{Features: features})
		if rejection, rejected := errors.AsType[*ir.UnsupportedError](err); rejected {
			fit.Rejects = rejection.Variant
			return fit, nil
		} else if err != nil {
			return fit, err
		}
		for _, use := range lowered.Used {
			used[lower.Label(use)] = true
		}
	}
	fit.Accepts, fit.Evidence = true, t.Evidence
	for _, f := range r.rows() {
		cell := f.Cells[column]
		if !cell.Support.Offered() || !used[f.Name] {
			continue
		}
		if cell.Evidence.compare(fit.Evidence) > 0 {
			fit.Evidence = cell.Evidence
		}
		if !cell.Evidence.Passing() {
			fit.Unbacked = append(fit.Unbacked, f.Name)
		}
	}
	return fit, nil
}

// Check gives an error for each target that takes the program through a form which no run has passed.
func (n *Needs) Check() error {
	var faults []error
	for _, fit := range n.Targets {
		if fit.Accepts {
			faults = append(faults, fit.target.check(fit.Unbacked))
		}
	}
	return errors.Join(faults...)
}
