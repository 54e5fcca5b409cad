package runner

import (
	"context"
	"slices"

	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/lower"
)

// Texts lists the guarded and the bare text of each form that a target writes itself, for a device
// that offers some features.
func Texts(table *lower.Table, offered feature.Set) (texts []lower.Use) {
	for _, features := range table.FeatureSets(offered) {
		for id, row := range table.RowsWith(features) {
			if row.Support != lower.Native || row.Features != features {
				continue
			}
			if row.Text != "" || row.Bare == "" {
				texts = append(texts, lower.Use{Form: form.ID(id), Features: features})
			}
			if row.Bare != "" {
				texts = append(texts, lower.Use{Form: form.ID(id), Bare: true, Features: features})
			}
		}
	}
	return texts
}

// unreached lists the texts that no passing kernel used.
func (s *session) unreached() (gaps []Place) {
	for _, text := range Texts(s.table, s.Features) {
		if !s.reached[text] {
			gaps = append(gaps, s.place(text))
		}
	}
	return gaps
}

// formCounts gives, for each form that a passing kernel used, how many passing cases use it.
func (s *session) formCounts() map[string]int {
	users := map[string]map[*suite.Case]bool{}
	for use := range s.reached {
		users[lower.Label(use)] = map[*suite.Case]bool{}
	}
	for _, a := range s.passes {
		status := s.results[a.Case].Status
		for _, use := range s.uses[a] {
			if users[lower.Label(use)] != nil && (status == Passed || status == Compiled) {
				users[lower.Label(use)][a.Case] = true
			}
		}
	}
	counts := map[string]int{}
	for label, cases := range users {
		counts[label] = max(len(cases), 1)
	}
	return counts
}

// Users names the cases that use each text, by its label, in the modes in which they run. It needs no device.
func Users(ctx context.Context, job Job) (map[string][]string, error) {
	users, modes := map[string][]string{}, job.unverifiedModes()
	for _, c := range job.Cases {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		for _, mode := range modesOf(c, modes) {
			lowered, err := lower.Lower(c.Program, job.Target, mode)
			if err != nil {
				// The case is one to reject, or is past the target's claim.
				continue
			}
			for _, use := range lowered.Used {
				if label := lower.Label(use); !slices.Contains(users[label], c.Name) {
					users[label] = append(users[label], c.Name)
				}
			}
		}
	}
	return users, nil
}
