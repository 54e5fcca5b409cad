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
	// model names a file of spec/models.
	model      string
	statements proofs.Statements
	// void says why no proof can speak for the target, or is empty.
	void string
}

func proofStateOf(table *lower.Table) (proofState, error) {
	tables, err := builtInTables()
	if err != nil {
		return proofState{}, err
	}
	target := tables.Target(table.Name)
	switch {
	case target == nil:
		return proofState{void: "no proof of this target is on record"}, nil
	case target.Digest() != table.Digest:
		return proofState{model: target.Model.Value, void: "its lowerer was not generated from this build's tables"}, nil
	}
	return proofState{model: target.Model.Value, statements: tables.Statements(target)}, nil
}

// judge gives a cell its proof, and the model that the proof takes on trust.
func (p *proofState) judge(cell *Cell, label string) {
	if p.void != "" {
		cell.Unproven = p.void
		return
	}
	verdict := proofs.Embedded().Verdict(cell.Target, label, p.statements)
	cell.Proven, cell.Unproven = verdict.Proven, verdict.Reason
	if p.statements[label] != "" {
		cell.Model = modelFile(p.model)
	}
}

func modelFile(name string) string {
	if name == "" {
		return ""
	}
	return "spec/models/" + name + ".yaml"
}
