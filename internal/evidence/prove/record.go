package prove

import (
	"strings"

	"github.com/isobyte/isobyte/internal/evidence/proofs"
)

// Record gives the part of a report that is kept for the audit. specDigest is proofs.Digest of the spec folder.
func (r *Report) Record(specDigest string) *proofs.Record {
	record := &proofs.Record{Format: proofs.Format, Solver: r.Solver, SpecDigest: specDigest, Targets: map[string]proofs.Entry{}}
	for _, target := range r.Targets {
		entry := proofs.Entry{TableDigest: target.Digest, Model: target.Model, Unproven: map[string]string{}}
		var proven []string
		for _, form := range target.Forms {
			if form.Status == Proven {
				proven = append(proven, form.Name)
			} else {
				entry.Unproven[form.Name] = form.Reason
			}
		}
		entry.Proven = strings.Join(proven, " ")
		record.Targets[target.Name] = entry
	}
	return record
}
