package runner

import (
	"slices"

	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/lower"
)

// task is the cases of one kernel, and the modes in which it runs.
type task struct {
	cases []*suite.Case
	modes []lower.Options
}

func (s *session) plan(groups [][]*suite.Case) []task {
	tasks := make([]task, len(groups))
	for i, group := range groups {
		tasks[i] = task{group, modesOf(group[0], s.modes)}
	}
	if s.Brief {
		s.shorten(tasks)
	}
	return tasks
}

// shorten keeps the modes in which a user's kernel runs: optimized, with every feature. It keeps
// another only for the first kernel that reaches a text by it, so the run still covers them all.
func (s *session) shorten(tasks []task) {
	var all feature.Set
	for _, mode := range s.modes {
		all |= mode.Features
	}
	isUsual := func(mode lower.Options) bool { return !mode.NoOptimize && mode.Features == all }
	reached := map[lower.Use]bool{}
	for _, t := range tasks {
		for _, mode := range t.modes {
			if isUsual(mode) {
				s.reach(t.cases, mode, reached)
			}
		}
	}
	for i, t := range tasks {
		tasks[i].modes = slices.DeleteFunc(t.modes, func(mode lower.Options) bool {
			return !isUsual(mode) && !s.reach(t.cases, mode, reached)
		})
	}
}

// reach adds the texts of a kernel, and reports whether it is worth running: it has a new one, or
// cannot be lowered.
func (s *session) reach(cases []*suite.Case, mode lower.Options, reached map[lower.Use]bool) bool {
	lowered, err := lower.Lower(s.Packer.Kernel(cases).Program, s.Target, mode)
	if err != nil {
		return true
	}
	before := len(reached)
	for _, use := range lowered.Used {
		reached[use] = true
	}
	return len(reached) > before
}
