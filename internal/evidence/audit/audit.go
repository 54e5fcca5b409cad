// Package audit says what each spec version holds, what each target claims, and what the evidence is.
//
// It runs nothing. Claims come from the generated tables, test evidence from certificates, and
// proofs from the prover's record. Evidence for other tables than this build's counts for nothing.
package audit

import (
	"regexp"
	"strings"

	"github.com/isobyte/isobyte/certificates"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/internal/evidence/proofs"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
)

// Format is the version of the JSON forms of this package.
const Format = 1

// Report sets every form against every target.
type Report struct {
	Format     int          `json:"format"`
	Specs      []ir.Version `json:"specs"`
	SpecDigest string       `json:"spec_digest"`
	Targets    []*Target    `json:"targets"`
	Forms      []*Form      `json:"forms"`
}

// Target is one target's claim and all the evidence for it.
type Target struct {
	Name        string     `json:"name"`
	Description string     `json:"description"`
	Source      string     `json:"source"`
	Digest      string     `json:"table_digest"`
	Claims      ir.Version `json:"claims"`
	Partial     bool       `json:"partial"`
	// Evidence is that of the best certificate.
	Evidence     Evidence      `json:"evidence"`
	Certificates []Certificate `json:"certificates"`
	// Claimed counts the spec's forms that the target takes, and Unbacked names those that no run passed.
	Claimed  int      `json:"claimed"`
	Unbacked []string `json:"unbacked"`
	// Provable counts the claimed operator and cast forms.
	Provable int `json:"provable"`
	Proven   int `json:"proven"`

	lowerer lower.Target
}

// Form is one variant, typed operator, cast or atomic.
type Form struct {
	Name string    `json:"name"`
	Kind kind.Kind `json:"kind"`
	// Since is empty for a form that only passes introduce.
	Since     ir.Version `json:"since,omitempty"`
	Signature string     `json:"signature,omitempty"`
	Source    string     `json:"source"`
	// Cells follow the order of the report's targets.
	Cells []*Cell `json:"targets"`

	id form.ID
}

// Cell is one form on one target.
type Cell struct {
	Target  string  `json:"target"`
	Claimed bool    `json:"claimed"`
	Support Support `json:"support"`
	// Source is the table line, and Reason explains Unsupported.
	Source string `json:"source,omitempty"`
	Reason string `json:"reason,omitempty"`
	// Cases counts those that use the form, in the certificate that gives the Evidence.
	Cases    int      `json:"cases"`
	Evidence Evidence `json:"evidence"`
	Proven   bool     `json:"proven"`
	// Unproven says why a form that the target has is not proven.
	Unproven string `json:"unproven,omitempty"`
}

// Support is how a target provides a form.
type Support string

// The kinds of support.
const (
	// Native forms have text of their own in the target's table.
	Native Support = "native"
	// Emulated forms are built from other rows, by the spec's expansion.
	Emulated Support = "emulated"
	// ByPasses forms are turned into others before they reach the table.
	ByPasses    Support = "by passes"
	Unsupported Support = "unsupported"
	Unclaimed   Support = "unclaimed"
)

var supports = map[lower.Support]Support{
	lower.Native: Native, lower.Expanded: Emulated, lower.ByPasses: ByPasses, lower.Unsupported: Unsupported, lower.Unclaimed: Unclaimed,
}

// Offered reports whether the target lowers the form.
func (s Support) Offered() bool { return s != Unsupported && s != Unclaimed }

// New audits some targets. Certificates of other targets are ignored.
func New(targets []lower.Target, all []*certificates.Certificate) *Report {
	r := &Report{Format: Format, Specs: variant.Versions(), SpecDigest: certificates.SpecDigest()}
	for _, section := range sections {
		for id := form.None + 1; id < form.Count; id++ {
			if info := form.Describe(id); info.Kind == section.kind {
				r.Forms = append(r.Forms, &Form{Name: info.Name, Kind: info.Kind, Since: info.Since, Signature: signature(info), Source: info.Source.String(), id: id})
			}
		}
	}
	for _, target := range targets {
		r.add(target, all)
	}
	return r
}

// sections order the forms.
var sections = []struct {
	kind  kind.Kind
	title string
}{
	{kind.Statement, "Statements"}, {kind.Expression, "Expressions"}, {kind.Binary, "Binary operators"}, {kind.Unary, "Unary operators"},
	{kind.Cast, "Casts"}, {kind.Atomic, "Atomics"}, {kind.Library, "Library ops"}, {kind.Lowered, "Introduced by passes"},
}

func signature(info *catalog.Info) string {
	if info.Operands == nil {
		return ""
	}
	names := make([]string, len(info.Operands))
	for i, operand := range info.Operands {
		names[i] = operand.String()
	}
	return "(" + strings.Join(names, ", ") + ") " + info.Result.String()
}

func (r *Report) add(lowerer lower.Target, all []*certificates.Certificate) {
	table := lowerer.Table()
	t := &Target{
		Name: table.Name, Description: table.Description, Source: table.Source, Digest: table.Digest, Claims: table.Claims,
		Partial: table.Partial(), Evidence: None, Certificates: certificatesOf(table, all), Unbacked: []string{}, lowerer: lowerer,
	}
	if len(t.Certificates) > 0 {
		t.Evidence = t.Certificates[0].Evidence
	}
	proven := proofs.Of(table)
	for _, f := range r.Forms {
		row := table.Row(f.id)
		cell := &Cell{Target: t.Name, Support: supports[row.Support], Reason: row.Reason, Evidence: None}
		if row.Source.Line != 0 {
			cell.Source = row.Source.String()
		}
		if cell.Support.Offered() {
			cell.Claimed = f.Since != ""
			cell.Evidence, cell.Cases = t.evidenceFor(f.Name)
			verdict := proven.Form(f.Name)
			cell.Proven, cell.Unproven = verdict.Proven, verdict.Reason
		}
		f.Cells = append(f.Cells, cell)
		t.count(f, cell)
	}
	r.Targets = append(r.Targets, t)
}

func (t *Target) count(f *Form, cell *Cell) {
	if !cell.Claimed {
		return
	}
	t.Claimed++
	if !cell.Evidence.Passing() {
		t.Unbacked = append(t.Unbacked, f.Name)
	}
	if f.Kind == kind.Binary || f.Kind == kind.Unary || f.Kind == kind.Cast {
		t.Provable++
		if cell.Proven {
			t.Proven++
		}
	}
}

// Backed counts the claimed forms that passed a run.
func (t *Target) Backed() int { return t.Claimed - len(t.Unbacked) }

// Claim gives the claimed version, and says when it is partial.
func (t *Target) Claim() string {
	if t.Partial {
		return string(t.Claims) + " (partial)"
	}
	return string(t.Claims)
}

// Matching gives the report with only the forms whose names match. The targets' totals stay whole.
func (r *Report) Matching(pattern *regexp.Regexp) *Report {
	narrow := *r
	narrow.Forms = nil
	for _, f := range r.Forms {
		if pattern.MatchString(f.Name) {
			narrow.Forms = append(narrow.Forms, f)
		}
	}
	return &narrow
}
