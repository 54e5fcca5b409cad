package audit

import (
	"context"

	"github.com/isobyte/isobyte/certificates"
	"github.com/isobyte/isobyte/conformance"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
)

// Target is one target's claim and all the evidence for it.
type Target struct {
	Name        string     `json:"name"`
	Description string     `json:"description"`
	Source      string     `json:"source"`
	Digest      string     `json:"table_digest"`
	Claims      ir.Version `json:"claims"`
	Partial     bool       `json:"partial"`
	// Evidence is that of the best certificate, and Caveats say what it does not show.
	Evidence     Evidence      `json:"evidence"`
	Caveats      []string      `json:"caveats"`
	BarrierText  BarrierText   `json:"barrier_text"`
	Certificates []Certificate `json:"certificates"`
	// StaleSetups names the setups that have certificates, and no fresh one.
	StaleSetups []string `json:"stale_setups"`
	// Claimed counts the spec's forms that the target takes, and Unbacked names those that no run passed.
	Claimed  int      `json:"claimed"`
	Unbacked []string `json:"unbacked"`
	// UnbackedWithFeatures is Unbacked for the texts that features guard.
	UnbackedWithFeatures []string `json:"unbacked_with_features"`
	// Provable counts the claimed operator and cast forms, and Model is the file that their proofs rest on.
	Provable int    `json:"provable"`
	Proven   int    `json:"proven"`
	Model    string `json:"model,omitempty"`

	lowerer lower.Target
	subject *conformance.Subject
	proofs  proofState
}

// BarrierText says whether the suite holds a target's barrier to a pattern. Running it is not
// enough, since a driver can give the right bytes for one that is too weak.
type BarrierText string

// The states of a barrier's text.
const (
	BarrierChecked   BarrierText = "checked"
	BarrierUnchecked BarrierText = "unchecked"
	// NoBarrierText is for a target whose passes cut the kernel at its barriers.
	NoBarrierText BarrierText = "none"
)

const uncheckedBarrier = "No case checks the text of its barrier, and a driver can hide one that is too weak."

// newTarget weighs a target's certificates and proofs. Its counts are left to count.
func newTarget(ctx context.Context, lowerer lower.Target, all []*certificates.Certificate) (t *Target, err error) {
	table := lowerer.Table()
	t = &Target{
		Name: table.Name, Description: table.Description, Source: table.Source, Digest: table.Digest, Claims: table.Claims,
		Partial: table.Partial(), Evidence: None, Caveats: append([]string{}, table.Caveats...),
		Unbacked: []string{}, UnbackedWithFeatures: []string{}, lowerer: lowerer, subject: conformance.NewSubject(lowerer),
	}
	if t.Certificates, err = t.weighCertificates(ctx, all); err != nil {
		return nil, err
	}
	if len(t.Certificates) > 0 {
		t.Evidence = t.Certificates[0].Evidence
	}
	t.StaleSetups = t.staleSetups()
	if t.BarrierText, err = t.barrierText(); err != nil {
		return nil, err
	}
	if t.BarrierText == BarrierUnchecked {
		t.Caveats = append(t.Caveats, uncheckedBarrier)
	}
	t.proofs, err = remembered(t, []byte("proofs"), func() (proofState, error) { return proofStateOf(table) })
	t.Model = modelFile(t.proofs.Model)
	return t, err
}

func (t *Target) barrierText() (BarrierText, error) {
	if t.lowerer.Table().Row(form.Barrier).Support != lower.Native {
		return NoBarrierText, nil
	}
	checked, err := t.subject.ChecksText(form.Barrier)
	if !checked {
		return BarrierUnchecked, err
	}
	return BarrierChecked, err
}

// row gives what the target says of a form, with the form's features.
func (t *Target) row(f *Form) lower.Row {
	row := t.lowerer.Table().RowOf(f.text)
	if row.Features != f.text.Features {
		return lower.Row{}
	}
	return row
}

func (t *Target) cell(f *Form) *Cell {
	row := t.row(f)
	cell := &Cell{Target: t.Name, Support: supports[row.Support], Reason: row.Reason, Evidence: None}
	if row.Source.Line != 0 {
		cell.Source = row.Source.String()
	}
	if cell.Support.Offered() {
		cell.Claimed = f.Since != ""
		t.findEvidence(cell, f.Name)
		t.proofs.judge(cell, f.Name)
	}
	return cell
}

func (t *Target) count(f *Form, cell *Cell) {
	if !cell.Claimed {
		return
	}
	if f.text.Features != 0 {
		if !cell.Evidence.Passing() {
			t.UnbackedWithFeatures = append(t.UnbackedWithFeatures, f.Name)
		}
		return
	}
	t.Claimed++
	if !cell.Evidence.Passing() {
		t.Unbacked = append(t.Unbacked, f.Name)
	}
	if f.Kind.IsOperator() || f.Kind == kind.Cast {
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
