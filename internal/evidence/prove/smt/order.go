package smt

import (
	"slices"

	"github.com/isobyte/isobyte/internal/evidence/prove/term"
)

// recallOrder serves a claim about products or quotients of bounded operands. Each comparison in it
// stays true when both sides are multiplied by a factor, divisor or quotient, which linear arithmetic
// would not know. A claim that compares no two variables bounds nothing, and is left as it is.
func (e *integers) recallOrder(claim term.Term) {
	var factors, comparisons []term.Term
	hasProduct, bounds := map[term.Term]bool{}, false
	for _, t := range term.Order(claim) {
		args := t.Args()
		hasProduct[t] = t.Op() == term.OpMul || slices.ContainsFunc(args, func(arg term.Term) bool { return hasProduct[arg] })
		switch {
		case t.Op() == term.OpMul:
			factors = append(factors, args...)
		case isDivision(t):
			factors = append(factors, args[1], t)
		case t.Op() == term.OpLess && !hasProduct[t] && args[0].Width() != term.Truth:
			comparisons = append(comparisons, t)
			bounds = bounds || args[0].Op() == term.OpVar && args[1].Op() == term.OpVar
		}
	}
	if !bounds || len(factors)*len(comparisons) > maxProducts {
		return
	}
	for _, comparison := range comparisons {
		difference := e.values[comparison.Args()[1]].minus(e.values[comparison.Args()[0]].poly)
		for _, factor := range factors {
			e.monotone(difference, e.values[factor].poly)
		}
	}
}
