package runner

import (
	"context"
	"slices"

	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/lower"
)

// Texts lists the guarded and the bare text of each form that a target writes itself.
func Texts(table *lower.Table) (texts []lower.Use) {
	for id := form.None + 1; id < form.Count; id++ {
		if row := table.Row(id); row.Support == lower.Native {
			if row.Text != "" || row.Bare == "" {
				texts = append(texts, lower.Use{Form: id})
			}
			if row.Bare != "" {
				texts = append(texts, lower.Use{Form: id, Bare: true})
			}
		}
	}
	return texts
}

// unreached lists the texts that no passing kernel used.
func (s *session) unreached() (gaps []Place) {
	for _, text := range Texts(s.table) {
		if !s.reached[text] {
			gaps = append(gaps, s.place(text))
		}
	}
	return gaps
}

// formCounts gives, for each form that a passing kernel used, how many passing cases use it.
func (s *session) formCounts() map[string]int {
	users := map[form.ID]map[*suite.Case]bool{}
	for use := range s.reached {
		users[use.Form] = map[*suite.Case]bool{}
	}
	for _, a := range s.passes {
		status := s.results[a.Case].Status
		for _, use := range s.uses[a] {
			if users[use.Form] != nil && (status == Passed || status == Compiled) {
				users[use.Form][a.Case] = true
			}
		}
	}
	counts := map[string]int{}
	for id, cases := range users {
		counts[form.Describe(id).Name] = max(len(cases), 1)
	}
	return counts
}

// Users names the cases that use each text, in the modes in which they run. It needs no device.
func Users(ctx context.Context, job Job) (map[lower.Use][]string, error) {
	users := map[lower.Use][]string{}
	for _, c := range job.Cases {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		for _, mode := range modesOf(c, Modes) {
			lowered, err := lower.Lower(c.Program, job.Target, mode)
			if err != nil {
				// The case is one to reject, or is past the target's claim.
				continue
			}
			for _, use := range lowered.Used {
				if !slices.Contains(users[use], c.Name) {
					users[use] = append(users[use], c.Name)
				}
			}
		}
	}
	return users, nil
}
