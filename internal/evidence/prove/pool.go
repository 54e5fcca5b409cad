package prove

import (
	"context"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/isobyte/isobyte/internal/evidence/prove/smt"
	"github.com/isobyte/isobyte/internal/evidence/prove/term"
)

// maxSolvers is about where the longest single query comes to set the time.
const maxSolvers = 8

// pool holds a solver for each processor.
type pool struct{ solvers []*smt.Solver }

func startPool(ctx context.Context, effort uint32) (*pool, error) {
	p := &pool{}
	for range min(runtime.GOMAXPROCS(0), maxSolvers) {
		solver, err := smt.Start(ctx, effort)
		if err != nil {
			p.close()
			return nil, err
		}
		solver.Patient = effort > DefaultEffort
		p.solvers = append(p.solvers, solver)
	}
	return p, nil
}

func (p *pool) close() {
	for _, solver := range p.solvers {
		solver.Close()
	}
}

// decide settles checks. A claim that several share, as most targets' do, is decided once.
func (p *pool) decide(ctx context.Context, checks []*check, lemmas []smt.Lemma, progress func(done, total int)) error {
	claims := distinctClaims(checks)
	total, decisions := len(claims), map[term.Term]smt.Decision{}
	var lock sync.Mutex
	workers, working := errgroup.WithContext(ctx)
	for _, solver := range p.solvers {
		workers.Go(func() error {
			for claim := range claims {
				decision, err := solver.Decide(claim, lemmas)
				if err != nil || working.Err() != nil {
					return err
				}
				lock.Lock()
				if decisions[claim] = decision; progress != nil {
					progress(len(decisions), total)
				}
				lock.Unlock()
			}
			return nil
		})
	}
	if err := workers.Wait(); ctx.Err() != nil {
		return context.Cause(ctx)
	} else if err != nil {
		return err
	}
	for _, c := range checks {
		c.settle(decisions)
	}
	return nil
}

func distinctClaims(checks []*check) <-chan term.Term {
	var list []term.Term
	seen := map[term.Term]bool{}
	for _, c := range checks {
		for _, g := range c.goals {
			for _, claim := range g.obligations() {
				if !seen[claim] {
					seen[claim], list = true, append(list, claim)
				}
			}
		}
	}
	claims := make(chan term.Term, len(list))
	for _, claim := range list {
		claims <- claim
	}
	close(claims)
	return claims
}
