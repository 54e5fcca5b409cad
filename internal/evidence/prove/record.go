package prove

import "github.com/isobyte/isobyte/internal/evidence/proofs"

// Record gives the part of a report on these tables that is kept for the audit.
func (t *Tables) Record(r *Report) *proofs.Record {
	record := &proofs.Record{Format: proofs.Format, Solver: r.Solver, Targets: map[string]proofs.Entry{}}
	for _, target := range r.Targets {
		statements := t.Statements(t.Target(target.Name))
		entry := proofs.Entry{Proven: proofs.Statements{}, Unproven: map[string]string{}}
		for _, form := range target.Forms {
			if form.Status == Proven {
				entry.Proven[form.Name] = statements[form.Name]
			} else {
				entry.Unproven[form.Name] = form.Reason
			}
		}
		record.Targets[target.Name] = entry
	}
	record.Ranges = t.provenRanges(r)
	return record
}
