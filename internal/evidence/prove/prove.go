// Package prove shows that the tables are right for all operands, or finds operands for which they are not.
//
// Each thing to show becomes a check: a few claims over symbolic operands, which package smt decides.
// The spec's checks are its vectors, laws, expansions and rewrites. A target's are its own texts, which
// package read runs by the rules of the target's model. A form that a target builds from others has
// no check of its own there: it is proven when its expansion and every form under it are.
package prove

import (
	"cmp"
	"context"
	"io/fs"
	"slices"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/evidence/prove/model"
	"github.com/isobyte/isobyte/internal/evidence/prove/smt"
	"github.com/isobyte/isobyte/internal/tables"
)

// DefaultEffort is several times the steps of z3 that the hardest query of the tables takes.
const DefaultEffort = 50_000_000

// Tables is all that proofs are made from.
type Tables struct {
	Spec    *tables.Spec
	Targets []*tables.Target
	Models  map[string]*model.Model
	hints   hints
}

// Load reads a spec folder and a templates folder.
func Load(spec, templates fs.FS) (t *Tables, err error) {
	t = &Tables{}
	if t.Spec, t.Targets, err = tables.Load(spec, templates); err != nil {
		return nil, err
	}
	if t.Models, err = model.Load(spec); err != nil {
		return nil, err
	}
	var faults source.ErrorList
	t.hints = loadHints(spec, t.Spec, &faults)
	return t, faults.Err()
}

// Options changes what is proven, and how hard.
type Options struct {
	// Targets names those to prove; none means all. The spec is always proven.
	Targets []string
	// Effort is the most steps that z3 may spend on a query; 0 means DefaultEffort.
	// With more than that, z3 also gets the claims that it is known not to finish soon.
	Effort uint32
	// Progress, when set, is told how many of the distinct claims are decided.
	Progress func(done, total int)
}

// Run proves the tables. Without z3 it gives a *toolchain.MissingError.
func Run(ctx context.Context, t *Tables, options Options) (*Report, error) {
	pool, err := startPool(ctx, cmp.Or(options.Effort, DefaultEffort))
	if err != nil {
		return nil, err
	}
	defer pool.close()
	lemmaChecks, lemmas, err := t.proveLemmas(ctx, pool)
	if err != nil {
		return nil, err
	}
	spec, expansions := t.specChecks()
	all, plans := slices.Clone(spec), []*plan(nil)
	for _, target := range t.Targets {
		if len(options.Targets) == 0 || slices.Contains(options.Targets, target.Name) {
			p := t.plan(target, expansions)
			all, plans = append(all, p.checks()...), append(plans, p)
		}
	}
	if err := pool.decide(ctx, all, lemmas, options.Progress); err != nil {
		return nil, err
	}
	report := &Report{Solver: pool.solvers[0].Version}
	for _, c := range slices.Concat(lemmaChecks, spec) {
		report.Spec = append(report.Spec, c.result)
	}
	for _, p := range plans {
		report.Targets = append(report.Targets, p.report())
	}
	return report, nil
}

// proveLemmas gives the lemmas that hold, which are all that later proofs may use.
func (t *Tables) proveLemmas(ctx context.Context, pool *pool) (checks []*check, proven []smt.Lemma, err error) {
	for _, lemma := range t.hints.lemmas {
		checks = append(checks, lemma.check())
	}
	if err := pool.decide(ctx, checks, nil, nil); err != nil {
		return nil, nil, err
	}
	for i, lemma := range t.hints.lemmas {
		if checks[i].result.Status == Proven {
			proven = append(proven, lemma.instance)
		}
	}
	return checks, proven, nil
}
