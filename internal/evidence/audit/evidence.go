package audit

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/certificates"
	"github.com/isobyte/isobyte/device"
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
	// Stale is a certificate for other code than this build's.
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
	Name     string   `json:"name"`
	Setup    string   `json:"setup"`
	Driver   string   `json:"driver"`
	Platform string   `json:"platform,omitempty"`
	Features []string `json:"features,omitempty"`
	Date     string   `json:"date"`
	Evidence Evidence `json:"evidence"`
	// Changes says why it is stale.
	Changes []string `json:"changes,omitempty"`
	Cases   int      `json:"cases"`
	Skipped int      `json:"skipped"`

	whole *certificates.Certificate
}

// weighCertificates gives the target's own certificates, the strongest first.
func (t *Target) weighCertificates(ctx context.Context, all []*certificates.Certificate) ([]Certificate, error) {
	own := []Certificate{}
	for _, c := range all {
		if c.Target != t.Name {
			continue
		}
		changes, err := t.changesSince(ctx, c)
		if err != nil {
			return nil, fmt.Errorf("certificate %s: %w", c.Name(), err)
		}
		own = append(own, Certificate{
			Name: c.Name(), Setup: c.Setup, Driver: c.Driver, Platform: c.Platform, Features: c.Features, Date: c.Date,
			Evidence: weigh(c, changes), Changes: changes, Cases: c.Cases, Skipped: len(c.Skipped), whole: c,
		})
	}
	// Among equals, the usual setup speaks best for what users run.
	usual := t.lowerer.Table().Execution.Run.Name
	slices.SortStableFunc(own, func(a, b Certificate) int {
		switch {
		case a.Evidence != b.Evidence:
			return a.Evidence.compare(b.Evidence)
		case a.Setup == usual && b.Setup != usual:
			return -1
		case a.Setup != usual && b.Setup == usual:
			return 1
		}
		return 0
	})
	return own, nil
}

func (t *Target) changesSince(ctx context.Context, c *certificates.Certificate) ([]string, error) {
	whole, err := json.Marshal(c)
	if err != nil {
		return nil, err
	}
	return remembered(t, whole, func() ([]string, error) { return t.subject.Changes(ctx, c) })
}

func weigh(c *certificates.Certificate, changes []string) Evidence {
	switch {
	case len(changes) > 0:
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

// findEvidence gives a cell the strongest certificate that has a case for the text with this label.
func (t *Target) findEvidence(cell *Cell, label string) {
	at := slices.IndexFunc(t.Certificates, func(c Certificate) bool { return c.whole.Forms[label] > 0 })
	if at < 0 {
		return
	}
	c := t.Certificates[at]
	cell.Evidence, cell.Certificate = c.Evidence, c.Name
	if c.Evidence != Stale && c.Evidence != None {
		cell.Cases, cell.skipped = c.whole.Forms[label], c.whole.Skipped
	}
}

// staleSetups keeps a fresh second opinion from hiding a change to another setup, such as a build flag.
func (t *Target) staleSetups() []string {
	stale := []string{}
	for _, setup := range t.lowerer.Table().Execution.Setups() {
		// The stale certificates come after the fresh ones.
		best := slices.IndexFunc(t.Certificates, func(c Certificate) bool { return c.Setup == setup.Name })
		if best >= 0 && t.Certificates[best].Evidence == Stale {
			stale = append(stale, setup.Name)
		}
	}
	return stale
}

// Check gives an error for each target with a claim that no run has passed, or a setup whose evidence is stale.
func (r *Report) Check() error {
	var faults []error
	for _, t := range r.Targets {
		faults = append(faults, t.check(slices.Concat(t.Unbacked, t.UnbackedWithFeatures)))
	}
	return errors.Join(faults...)
}

// check judges the target, given the forms of interest that no run passed.
func (t *Target) check(unbacked []string) error {
	if len(t.StaleSetups) == 0 {
		return t.lacks(unbacked)
	}
	var faults []error
	for _, setup := range t.StaleSetups {
		c := t.Certificates[slices.IndexFunc(t.Certificates, func(c Certificate) bool { return c.Setup == setup })]
		faults = append(faults, fmt.Errorf("target %s has only stale evidence on setup %s: %s. Fix: where it runs, save a certificate with `isobyte conform --target %s --setup %s --certificate certificates`",
			t.Name, setup, c.WhyStale(), t.Name, setup))
	}
	return errors.Join(faults...)
}

// WhyStale joins the changes.
func (c Certificate) WhyStale() string { return strings.Join(c.Changes, ", and ") }

func (t *Target) lacks(forms []string) error {
	if len(forms) == 0 {
		return nil
	}
	why := map[Evidence]string{None: "it has no certificate", Stale: "its certificates are stale", CompiledOnly: "its code was only compiled"}[t.Evidence]
	if t.Evidence.Passing() {
		why = "no case of a fresh certificate uses them"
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
