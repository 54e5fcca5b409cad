package runner

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/conformance/internal/term"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/lower"
)

const (
	// maxExplained bounds the failures that are shrunk and shown; the others only have their status.
	maxExplained = 4
	maxSuspects  = 3
	// A row is named beside the likeliest when its score is at least this share of that one's.
	closeScore = 0.9
)

// failure is a fault with what is needed to repeat it.
type failure struct {
	Fault
	// kernel is nil when screening found the fault.
	kernel *suite.Kernel
	mode   lower.Options
	uses   []lower.Use
	// shared is set when the case passes alone, and final when there is nothing to shrink.
	shared, final bool
}

type score struct {
	use   lower.Use
	value float64
}

// explain groups the failures by their likeliest row, and shrinks the smallest of each group.
func (s *session) explain(ctx context.Context) (explained []Failure, err error) {
	left := slices.Clone(s.failures)
	slices.SortFunc(left, simplerFirst)
	bench := s.bench()
	defer bench.Close()
	for len(left) > 0 && len(explained) < maxExplained {
		scores := s.rank(left)
		first := left[0]
		if len(scores) > 0 {
			first = left[slices.IndexFunc(left, func(f *failure) bool { return slices.Contains(f.uses, scores[0].use) })]
		}
		smallest, err := s.shrink(ctx, bench, first)
		if err != nil {
			return nil, err
		}
		scores = slices.DeleteFunc(scores, func(candidate score) bool { return !slices.Contains(smallest.uses, candidate.use) })
		result := smallest.describe()
		result.Suspects = s.suspects(scores)
		left = slices.DeleteFunc(left, func(f *failure) bool {
			same := f.Case == first.Case || len(scores) > 0 && usesForm(f.uses, scores[0].use.Form) || len(scores) == 0 && f.problem() == first.problem()
			if same && f.Case != first.Case && !slices.Contains(result.Also, f.Case.Name) {
				result.Also = append(result.Also, f.Case.Name)
			}
			return same
		})
		explained = append(explained, result)
	}
	return explained, nil
}

func usesForm(uses []lower.Use, id form.ID) bool {
	return slices.ContainsFunc(uses, func(use lower.Use) bool { return use.Form == id })
}

func simplerFirst(a, b *failure) int {
	last := func(condition bool) int {
		if condition {
			return 1
		}
		return 0
	}
	return cmp.Or(
		last(a.shared)-last(b.shared), term.Size(a.Case.Program.Entry)-term.Size(b.Case.Program.Entry),
		cmp.Compare(a.Case.Name, b.Case.Name), cmp.Compare(a.mode.ABI, b.mode.ABI), cmp.Compare(a.mode.Features, b.mode.Features), last(a.mode.NoOptimize)-last(b.mode.NoOptimize))
}

// rank scores each text by Ochiai's measure: it is high when many failures use the text and few
// passes do. Shared kernels use nearly everything, so they count only when nothing else fails.
func (s *session) rank(failures []*failure) (scores []score) {
	failed, passed := map[lower.Use]float64{}, map[lower.Use]float64{}
	for _, f := range failures {
		if !f.shared || failures[0].shared {
			for _, use := range f.uses {
				failed[use]++
			}
		}
	}
	for _, a := range s.passes {
		for _, use := range s.uses[a] {
			passed[use]++
		}
	}
	for use, count := range failed {
		// A row with no text of its own is blamed only when it stands out from those that it is built of.
		weight := map[lower.Support]float64{lower.Native: 1, lower.Expanded: 0.7}[s.table.RowOf(use).Support]
		if weight > 0 {
			scores = append(scores, score{use, weight * count / math.Sqrt(count+passed[use])})
		}
	}
	slices.SortFunc(scores, func(a, b score) int {
		return cmp.Or(cmp.Compare(b.value, a.value), cmp.Compare(s.place(a.use).String(), s.place(b.use).String()))
	})
	return scores
}

func (s *session) suspects(scores []score) (places []Place) {
	for _, candidate := range scores[:min(len(scores), maxSuspects)] {
		if candidate.value >= closeScore*scores[0].value {
			places = append(places, s.place(candidate.use))
		}
	}
	return places
}

func (s *session) place(use lower.Use) Place {
	row, info := s.table.RowOf(use), form.Describe(use.Form)
	at := cmp.Or(row.Source, info.Source)
	return Place{Form: lower.Label(use), Bare: use.Bare, File: at.File, Line: int(at.Line)}
}
