package audit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/certificates"
	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/lower"
)

// Evidence is how well a claim is tested.
type Evidence string

// The levels of evidence.
const (
	OnGPU    Evidence = "executed on a GPU"
	Executed Evidence = "executed"
	// StandIn is a run on something other than the target's own platform.
	StandIn      Evidence = "emulated"
	CompiledOnly Evidence = "compiled only"
	// Stale is a certificate for other tables than this build's.
	Stale Evidence = "stale"
	None  Evidence = "none"
)

// levels go from the strongest.
var levels = []Evidence{OnGPU, Executed, StandIn, CompiledOnly, Stale, None}

// compare is below 0 when e is the stronger.
func (e Evidence) compare(other Evidence) int {
	return slices.Index(levels, e) - slices.Index(levels, other)
}

// Passing reports whether bytes were compared with the reference's. Compiling is not enough.
func (e Evidence) Passing() bool { return e.compare(StandIn) <= 0 }

// Certificate is a passed run of the suite, as the audit weighs it.
type Certificate struct {
	Setup    string   `json:"setup"`
	Driver   string   `json:"driver"`
	Date     string   `json:"date"`
	Evidence Evidence `json:"evidence"`
	Cases    int      `json:"cases"`
	Skipped  int      `json:"skipped"`

	forms map[string]int
}

// certificatesOf gives a target's certificates, the strongest first.
func certificatesOf(table *lower.Table, all []*certificates.Certificate) []Certificate {
	own := []Certificate{}
	for _, c := range all {
		if c.Target == table.Name {
			own = append(own, Certificate{c.Setup, c.Driver, c.Date, weigh(c, table), c.Cases, len(c.Skipped), c.Forms})
		}
	}
	slices.SortStableFunc(own, func(a, b Certificate) int { return a.Evidence.compare(b.Evidence) })
	return own
}

func weigh(c *certificates.Certificate, table *lower.Table) Evidence {
	switch {
	case c.Stale(table):
		return Stale
	case c.Level == device.Executed && c.GPU:
		return OnGPU
	case c.Level == device.Executed:
		return Executed
	case c.Level == device.Emulated:
		return StandIn
	case c.Level == device.CompiledOnly:
		return CompiledOnly
	}
	return None
}

// evidenceFor gives the strongest evidence for one form, and the cases behind it.
func (t *Target) evidenceFor(form string) (Evidence, int) {
	for _, c := range t.Certificates {
		switch cases := c.forms[form]; {
		case cases <= 0:
		case c.Evidence == Stale || c.Evidence == None:
			return c.Evidence, 0
		default:
			return c.Evidence, cases
		}
	}
	return None, 0
}

// Check gives an error for each target with a claim that no run has passed.
func (r *Report) Check() error {
	var faults []error
	for _, t := range r.Targets {
		faults = append(faults, t.lacks(t.Unbacked))
	}
	return errors.Join(faults...)
}

func (t *Target) lacks(forms []string) error {
	if len(forms) == 0 {
		return nil
	}
	why := map[Evidence]string{None: "it has no certificate", Stale: "its certificates are stale", CompiledOnly: "its code was only compiled"}[t.Evidence]
	if t.Evidence.Passing() {
		why = "no case that ran uses them"
	}
	return fmt.Errorf("target %s has no passing evidence for %s: %s. Fix: where it runs, save a certificate with `isobyte conform --target %s --certificate certificates`",
		t.Name, some(forms), why, t.Name)
}

// some lists the first few names.
func some(names []string) string {
	const most = 4
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}
