package smt

import (
	"fmt"

	"github.com/isobyte/isobyte/internal/evidence/prove/term"
)

// maxDivisions bounds the pairs of divisions that a query compares.
const maxDivisions = 16

// Lemma gives a proven fact about x / y and x % y, or term.True when it has none for their width.
type Lemma func(x, y term.Term) term.Term

func isDivision(t term.Term) bool { return t.Op() == term.OpDiv || t.Op() == term.OpRem }

// withoutDivision gives a claim that implies this one. In it each quotient and remainder is a
// variable, of which only the lemmas are known, and that equal operands give equal results.
func withoutDivision(claim term.Term, lemmas []Lemma) (term.Term, bool) {
	facts := term.True
	for _, t := range term.Order(claim) {
		if isDivision(t) {
			for _, lemma := range lemmas {
				facts = term.And(facts, lemma(t.Args()[0], t.Args()[1]))
			}
		}
	}
	var divisions []term.Term
	results, consistent := map[term.Term]term.Term{}, term.True
	opaque := term.Rewrite(term.Implies(facts, claim), func(t term.Term) term.Term {
		if !isDivision(t) || len(divisions) > maxDivisions {
			return t
		}
		if _, known := results[t]; !known {
			results[t] = term.Var(fmt.Sprint("division", len(divisions)), t.Width())
			for _, other := range divisions {
				if other.Op() == t.Op() && other.Width() == t.Width() {
					same := term.And(term.Eq(t.Args()[0], other.Args()[0]), term.Eq(t.Args()[1], other.Args()[1]))
					consistent = term.And(consistent, term.Implies(same, term.Eq(results[t], results[other])))
				}
			}
			divisions = append(divisions, t)
		}
		return results[t]
	})
	return term.Implies(consistent, opaque), len(divisions) <= maxDivisions
}
