package audit

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/isobyte/isobyte/generated/form"
)

// NameCases gives each cell the names of its cases. It lowers every case for every target, so it is
// left to the views that show them.
func (r *Report) NameCases(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	for column, t := range r.Targets {
		group.Go(func() error {
			users, err := remembered(t, []byte("cases"), func() (map[string][]string, error) { return t.subject.Cases(ctx) })
			if err != nil {
				return err
			}
			for _, f := range r.rows() {
				cell := f.Cells[column]
				if cell.Support.Offered() {
					cell.CaseNames = ownFirst(users[f.Name], cell.skipped, form.Describe(f.text.Form).Name)
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// ownFirst lists the cases that were not skipped, starting with those that are named after the form.
func ownFirst(cases, skipped []string, formName string) []string {
	var own, others []string
	for _, name := range cases {
		switch {
		case slices.Contains(skipped, name):
		case strings.HasSuffix(name, "/"+formName):
			own = append(own, name)
		default:
			others = append(others, name)
		}
	}
	return append(own, others...)
}
