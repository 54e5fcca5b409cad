// Package audit says what each spec version holds, what each target claims, and what the evidence is.
//
// It runs no kernel. Claims come from the generated tables, test evidence from certificates, and
// proofs from the prover's record. Evidence for other code than this build's counts for nothing.
package audit

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/isobyte/isobyte/certificates"
	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/catalog"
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
	// FeatureTexts holds each form once more for each set of features that guards a text of it.
	FeatureTexts []*Form `json:"feature_texts"`
}

// Form is one variant, typed operator, cast or atomic.
type Form struct {
	Name string    `json:"name"`
	Kind kind.Kind `json:"kind"`
	// Since is empty for a form that only passes or expansions introduce.
	Since     ir.Version `json:"since,omitempty"`
	Signature string     `json:"signature,omitempty"`
	Source    string     `json:"source"`
	// Features guard the text. Name then holds them too.
	Features feature.Set `json:"features,omitzero"`
	// Cells follow the order of the report's targets.
	Cells []*Cell `json:"targets"`

	text lower.Use
}

// Cell is one form on one target.
type Cell struct {
	Target  string  `json:"target"`
	Claimed bool    `json:"claimed"`
	Support Support `json:"support"`
	// Source is the table line, and Reason explains Unsupported.
	Source string `json:"source,omitempty"`
	Reason string `json:"reason,omitempty"`
	// Cases counts those that use the form, in the Certificate that gives the Evidence.
	Cases int `json:"cases"`
	// CaseNames is set by NameCases. It names the cases of this build, whatever the Evidence.
	CaseNames   []string `json:"case_names,omitempty"`
	Evidence    Evidence `json:"evidence"`
	Certificate string   `json:"certificate,omitempty"`
	Proven      bool     `json:"proven"`
	// Unproven says why a form that the target has is not proven.
	Unproven string `json:"unproven,omitempty"`
	// Model is the file that says what the target's instructions do, when proofs cover the form.
	Model string `json:"model,omitempty"`

	// skipped names the cases that the Certificate did not run.
	skipped []string
}

// Support is how a target provides a form.
type Support string

// The kinds of support.
const (
	// Native forms have text of their own in the target's table.
	Native Support = "native"
	// Expanded forms are built from other rows, by the spec's expansion. Only JSON spells it so.
	Expanded Support = "emulated"
	// ByPasses forms are turned into others before they reach the table.
	ByPasses    Support = "by passes"
	Unsupported Support = "unsupported"
	Unclaimed   Support = "unclaimed"
)

var supports = map[lower.Support]Support{
	lower.Native: Native, lower.Expanded: Expanded, lower.ByPasses: ByPasses, lower.Unsupported: Unsupported, lower.Unclaimed: Unclaimed,
}

// Words spells a support for people, to whom "emulated" means a run on a stand-in.
func (s Support) Words() string {
	if s == Expanded {
		return "expanded"
	}
	return string(s)
}

// Offered reports whether the target lowers the form.
func (s Support) Offered() bool { return s != Unsupported && s != Unclaimed }

// New audits some targets. Certificates of other targets are ignored.
func New(ctx context.Context, targets []lower.Target, all []*certificates.Certificate) (*Report, error) {
	r := &Report{
		Format: Format, Specs: variant.Versions(), SpecDigest: certificates.SpecDigest(),
		Targets: make([]*Target, len(targets)), Forms: formsWith(0), FeatureTexts: []*Form{},
	}
	group, ctx := errgroup.WithContext(ctx)
	for i, lowerer := range targets {
		group.Go(func() (err error) {
			r.Targets[i], err = newTarget(ctx, lowerer, all)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, features := range tiersOf(targets) {
		r.FeatureTexts = append(r.FeatureTexts, slices.DeleteFunc(formsWith(features), r.noTargetHas)...)
	}
	for _, f := range r.rows() {
		for _, t := range r.Targets {
			cell := t.cell(f)
			f.Cells = append(f.Cells, cell)
			t.count(f, cell)
		}
	}
	return r, nil
}

// formsWith lists every form, as guarded by some features or by none.
func formsWith(features feature.Set) (forms []*Form) {
	for _, section := range sections {
		for id := range form.Count {
			info, text := form.Describe(id), lower.Use{Form: id, Features: features}
			if info.Kind == section.kind {
				forms = append(forms, &Form{
					Name: lower.Label(text), Kind: info.Kind, Since: claimedSince(info), Signature: signature(info), Source: info.Source.String(),
					Features: features, text: text,
				})
			}
		}
	}
	return forms
}

// claimedSince gives the version whose claim holds a form. No program can name a routine, so none holds that.
func claimedSince(info *catalog.Info) ir.Version {
	if info.Kind == kind.Routine {
		return ""
	}
	return info.Since
}

// tiersOf lists the sets of features that guard texts of these targets.
func tiersOf(targets []lower.Target) (sets []feature.Set) {
	for _, target := range targets {
		for _, tier := range target.Table().Tiers {
			sets = append(sets, tier.Features)
		}
	}
	slices.Sort(sets)
	return slices.Compact(sets)
}

func (r *Report) noTargetHas(f *Form) bool {
	return !slices.ContainsFunc(r.Targets, func(t *Target) bool { return t.row(f).Support != lower.Unclaimed })
}

// rows gives the forms, and then the texts that features guard.
func (r *Report) rows() []*Form { return slices.Concat(r.Forms, r.FeatureTexts) }

// Empty reports whether there is no row to show.
func (r *Report) Empty() bool { return len(r.rows()) == 0 }

// sections order the forms.
var sections = []struct {
	kind  kind.Kind
	title string
}{
	{kind.Statement, "Statements"}, {kind.Expression, "Expressions"},
	{kind.Binary, "Binary operators"}, {kind.Unary, "Unary operators"}, {kind.Ternary, "Operators of three operands"},
	{kind.Cast, "Casts"}, {kind.Element, "Loads and stores that convert"}, {kind.Atomic, "Atomics"}, {kind.Library, "Library ops"},
	{kind.Routine, "Steps that expansions share"}, {kind.Lowered, "Introduced by passes"},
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

// Matching gives the report with only the forms whose names match, with or without their features.
// The targets' totals stay whole.
func (r *Report) Matching(pattern *regexp.Regexp) *Report {
	differs := func(f *Form) bool {
		return !pattern.MatchString(f.Name) && !pattern.MatchString(form.Describe(f.text.Form).Name)
	}
	narrow := *r
	narrow.Forms = slices.DeleteFunc(slices.Clone(r.Forms), differs)
	narrow.FeatureTexts = slices.DeleteFunc(slices.Clone(r.FeatureTexts), differs)
	return &narrow
}
