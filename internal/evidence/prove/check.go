package prove

import (
	"fmt"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/evidence/prove/smt"
	"github.com/isobyte/isobyte/internal/evidence/prove/term"
)

// check is one line of the report. It is proven when all its goals are.
type check struct {
	goals []goal
	// result has its status once the goals are decided. A reason set before that bars a proof.
	result Result
}

// goal is a claim that must hold for all values of its variables.
type goal struct {
	claim term.Term
	// steps, when set, together imply the claim and are proven in its place.
	steps []term.Term
	pos   source.Pos
	// operands are shown with a counterexample, and explain says what is wrong for it.
	operands []named
	explain  func(term.Values) string
}

type named struct {
	name  string
	value term.Term
}

func newCheck(kind Kind, name string, pos source.Pos, goals ...goal) *check {
	return &check{goals: goals, result: Result{Kind: kind, Name: name, Pos: pos}}
}

// equation is the goal that got equals want wherever given holds.
func equation(pos source.Pos, given term.Term, got, want named) goal {
	g := goal{claim: term.Implies(given, term.Eq(got.value, want.value)), pos: pos}
	g.operands = variablesOf(g.claim)
	g.explain = func(values term.Values) string {
		return fmt.Sprintf("%s gives %s, and %s %s", got.name, show(got.value, values), want.name, show(want.value, values))
	}
	return g
}

func variablesOf(claim term.Term) (operands []named) {
	for _, variable := range term.Variables(claim) {
		operands = append(operands, named{variable.Name(), variable})
	}
	slices.SortFunc(operands, func(a, b named) int { return strings.Compare(a.name, b.name) })
	return operands
}

func show(t term.Term, values term.Values) string {
	return Number(term.Eval(t, values), t.Width())
}

// Number writes a value of this width: small ones in decimal, and the rest in hex.
func Number(value uint64, width int) string {
	switch {
	case width == term.Truth:
		return fmt.Sprint(value != 0)
	case value < 256:
		return fmt.Sprint(value)
	}
	return fmt.Sprintf("0x%X", value)
}

func (g goal) obligations() []term.Term {
	if g.steps != nil {
		return g.steps
	}
	return []term.Term{g.claim}
}

// settle gives the check its status. A fault outranks a goal that is left open.
func (c *check) settle(decisions map[term.Term]smt.Decision) {
	r := &c.result
	for _, g := range c.goals {
		counterexample, open := decisions[g.claim].Counterexample, ""
		for _, obligation := range g.obligations() {
			switch decision := decisions[obligation]; {
			case decision.Counterexample != nil:
				open = "its invariant in spec/" + hintsFile + " does not carry the proof"
			case decision.Untried:
				open = "it holds on the samples, but its float arithmetic is more than z3 can finish in seconds"
			case decision.Method == "":
				open = "z3 ran out of effort"
			case !slices.Contains(r.Methods, decision.Method):
				r.Methods = append(r.Methods, decision.Method)
			}
		}
		if open != "" && g.steps != nil {
			counterexample = smt.Refute(g.claim)
		}
		if counterexample != nil {
			r.Status, r.Pos, r.Reason, r.Methods = Failed, g.pos, g.explain(counterexample), nil
			for _, operand := range g.operands {
				r.Operands = append(r.Operands, Operand{operand.name, show(operand.value, counterexample)})
			}
			return
		}
		if r.Reason == "" {
			r.Reason = open
		}
	}
	if r.Status = Proven; r.Reason != "" {
		r.Status, r.Methods = Unproven, nil
	}
}
