package audit

import (
	"sync"

	"github.com/isobyte/isobyte/internal/evidence/proofs"
	"github.com/isobyte/isobyte/internal/evidence/prove"
	"github.com/isobyte/isobyte/lower"
	"github.com/isobyte/isobyte/spec"
	"github.com/isobyte/isobyte/templates"
)

var builtInTables = sync.OnceValues(func() (*prove.Tables, error) { return prove.Load(spec.Files, templates.Files) })

// proofState is what there is to prove of one target in this build.
type proofState struct {
	// Model names a file of spec/models.
	Model      string
	Statements proofs.Statements
	// Void says why no proof can speak for the target, or is empty.
	Void string
}

func proofStateOf(table *lower.Table) (proofState, error) {
	tables, err := builtInTables()
	if err != nil {
		return proofState{}, err
	}
	target := tables.Target(table.Name)
	switch {
	case target == nil:
		return proofState{Void: "no proof of this target is on record"}, nil
	case target.Digest() != table.Digest:
		return proofState{Model: target.Model.Value, Void: "its lowerer was not generated from this build's tables"}, nil
	}
	return proofState{Model: target.Model.Value, Statements: tables.Statements(target)}, nil
}

// judge gives a cell its proof, and the model that the proof takes on trust.
func (p *proofState) judge(cell *Cell, label string) {
	if p.Void != "" {
		cell.Unproven = p.Void
		return
	}
	verdict := proofs.Embedded().Verdict(cell.Target, label, p.Statements)
	cell.Proven, cell.Unproven = verdict.Proven, verdict.Reason
	if p.Statements[label] != "" {
		cell.Model = modelFile(p.Model)
	}
}

func modelFile(name string) string {
	if name == "" {
		return ""
	}
	return "spec/models/" + name + ".yaml"
}
