package prove

import (
	"crypto/sha256"
	"fmt"

	"github.com/isobyte/isobyte/internal/evidence/proofs"
	"github.com/isobyte/isobyte/internal/evidence/prove/term"
	"github.com/isobyte/isobyte/internal/tables"
	"github.com/isobyte/isobyte/internal/tables/bv"
)

// rangeChecks gives one check for each form with a `range` or `outcomes`.
func (t *Tables) rangeChecks() (checks []*check) {
	for _, f := range t.Spec.Forms {
		if f.Ranges == nil {
			continue
		}
		var operands, least, greatest []term.Term
		for _, operand := range f.Ranges.Operands {
			width := term.WidthOf(operand.Sort)
			operands = append(operands, term.Var(operand.Name, width))
			least = append(least, term.Var(operand.Name+"Min", width))
			greatest = append(greatest, term.Var(operand.Name+"Max", width))
		}
		c := newCheck(Range, f.Name, f.Pos)
		// Bounds that are the operands themselves come first, as their counterexamples are the plainest.
		for _, within := range []box{{operands, operands, operands}, {least, operands, greatest}} {
			for _, rule := range f.Ranges.Rules {
				c.goals = append(c.goals, t.ruleGoals(f, rule, within)...)
			}
		}
		for _, outcome := range f.Ranges.Outcomes {
			c.goals = append(c.goals, t.outcomeGoal(f, outcome, operands))
		}
		checks = append(checks, c)
	}
	return checks
}

// rangeStatements gives a digest of each form's claims, with no z3.
func (t *Tables) rangeStatements() proofs.Statements {
	s := &stater{terms: map[term.Term][sha256.Size]byte{}}
	statements := proofs.Statements{}
	for _, c := range t.rangeChecks() {
		sum := sha256.Sum256(s.check(c))
		statements[c.result.Name] = fmt.Sprintf("%x", sum[:12])
	}
	return statements
}

func (t *Tables) provenRanges(r *Report) proofs.Statements {
	statements := t.rangeStatements()
	for _, result := range r.Spec {
		if result.Kind == Range && result.Status != Proven {
			delete(statements, result.Name)
		}
	}
	return statements
}

// box holds operands and their bounds.
type box struct{ least, values, greatest []term.Term }

func atMost(x, y term.Term) term.Term { return term.Not(term.Less(y, x)) }

// inputs gives the arguments of a rule's functions, and what the passes know of them.
func (b box) inputs(rule *tables.RangeRule) (args []term.Term, known term.Term) {
	known = term.True
	byName := map[string]term.Term{}
	for _, input := range rule.Inputs {
		value := b.values[input.Operand]
		switch input.Part {
		case tables.Least:
			byName[input.Name] = b.least[input.Operand]
			known = term.And(known, atMost(byName[input.Name], value))
		case tables.Greatest, tables.ConstantGreatest:
			byName[input.Name] = b.greatest[input.Operand]
			known = term.And(known, atMost(value, byName[input.Name]))
		case tables.Fixed:
			byName[input.Name] = value
		}
	}
	for _, param := range rule.Max.Params {
		args = append(args, byName[param.Name])
	}
	return args, known
}

func (t *Tables) ruleGoals(f *tables.Form, rule *tables.RangeRule, within box) []goal {
	args, given := within.inputs(rule)
	if rule.When != nil {
		given = term.And(given, t.rows().Lift(rule.When, args...))
	}
	result := t.registerResult(f, within.values)
	least, greatest := t.rows().Lift(rule.Min, args...), t.rows().Lift(rule.Max, args...)
	inside := goal{claim: term.Implies(given, term.And(atMost(least, result), atMost(result, greatest))), pos: rule.Pos}
	inside.operands = variablesOf(inside.claim)
	inside.explain = func(values term.Values) string {
		return fmt.Sprintf("the meaning gives %s, and the rule %s to %s", show(result, values), show(least, values), show(greatest, values))
	}
	wide := f.Ranges.Widens
	if wide == nil {
		return []goal{inside}
	}
	var widened []term.Term
	for _, value := range within.values {
		widened = append(widened, term.Resize(value, bv.Wide.Bits()))
	}
	same := equation(rule.Pos, given, named{wide.Name, t.meaning(wide, widened...)}, named{"the meaning", term.Resize(result, bv.Wide.Bits())})
	return []goal{inside, same}
}

func (t *Tables) outcomeGoal(f *tables.Form, outcome *tables.Outcome, operands []term.Term) goal {
	given, facts := term.True, term.True
	if when := outcome.When; when != nil {
		given = term.Eq(operands[when.Operand], term.Const(operands[when.Operand].Width(), when.Value))
	}
	for _, fact := range outcome.Facts {
		facts = term.And(facts, factTerm(fact, operands))
	}
	has := term.Resize(t.registerResult(f, operands), term.Truth)
	if !outcome.Is {
		has = term.Not(has)
	}
	return equation(outcome.Pos, given, named{"`iff`", facts}, named{fmt.Sprintf("`is: %t`", outcome.Is), has})
}

func factTerm(fact tables.Fact, operands []term.Term) term.Term {
	left, right := operands[fact.Left], operands[fact.Right]
	switch fact.Relation {
	case tables.Below:
		return term.Less(left, right)
	case tables.AtMost:
		return atMost(left, right)
	case tables.IsTrue:
		return term.Resize(left, term.Truth)
	case tables.IsFalse:
		return term.Not(term.Resize(left, term.Truth))
	}
	panic("prove: no relation " + fact.Relation)
}

// registerResult gives the result of an operator, a Select or a native cast.
func (t *Tables) registerResult(f *tables.Form, operands []term.Term) term.Term {
	if f.Meaning != nil {
		return t.meaning(f, operands...)
	}
	if f.Row.Name == selectRow {
		return term.Ite(operands[0], operands[1], operands[2])
	}
	whole := term.Resize(operands[0], 64)
	var words []term.Term
	for _, meaning := range f.Words {
		words = append(words, t.meanings().Lift(meaning, term.Resize(whole, 32), term.High(whole)))
	}
	if len(words) == 2 {
		return term.Join(words[0], words[1])
	}
	return words[0]
}
