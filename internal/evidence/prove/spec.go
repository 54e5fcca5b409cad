package prove

import (
	"fmt"

	"github.com/isobyte/isobyte/internal/base/number"
	"github.com/isobyte/isobyte/internal/evidence/prove/term"
	"github.com/isobyte/isobyte/internal/tables"
	"github.com/isobyte/isobyte/internal/tables/bv"
)

// meanings reads a function as the reference does: a call is the meaning of the row that it names.
func (t *Tables) meanings() term.Lifter {
	return term.Lifter{Step: func(e *bv.Expr, args []term.Term) (term.Term, bool) {
		if e.Op != bv.Call {
			return term.Term{}, false
		}
		return term.Resize(t.meaning(t.Spec.Form(e.Name), args...), term.WidthOf(e.Sort)), true
	}}
}

// rows reads a function as the passes do: each operator, too, is the row that computes it,
// and a row that gives a float may give any NaN.
func (t *Tables) rows() term.Lifter {
	patterns := 0
	return term.Lifter{Step: func(e *bv.Expr, args []term.Term) (term.Term, bool) {
		if row := t.Spec.Form(tables.Primitive(e)); row != nil {
			return t.meaning(row, args...), true
		}
		result, isCall := t.meanings().Step(e, args)
		if isCall && t.Spec.Type(t.Spec.Form(e.Name).Result).Kind == number.Float {
			patterns++
			result = term.AnyNaN(result, term.Var(fmt.Sprint("nan", patterns), result.Width()))
		}
		return result, isCall
	}}
}

// meaning gives a scalar operator's result. A predicate's is a truth value.
func (t *Tables) meaning(f *tables.Form, args ...term.Term) term.Term {
	if f.Like != nil {
		f = f.Like
	}
	if f.Words != nil {
		// Only a cast of one word lends its meaning.
		return t.meanings().Lift(f.Words[0], args...)
	}
	return t.meanings().Lift(f.Meaning, args...)
}

// observed gives what a program can tell of a form's result: the bits that a store would write.
func (t *Tables) observed(f *tables.Form, result term.Term) term.Term {
	if encode := t.Spec.Form(tables.EncodeRow + "." + f.Result); encode != nil {
		return t.meaning(encode, result)
	}
	return result
}

// specChecks gives all checks of the spec, and by form those that its expansion rests on.
func (t *Tables) specChecks() (all []*check, expansions map[*tables.Form]*check) {
	expansions = map[*tables.Form]*check{}
	for _, f := range t.Spec.Forms {
		if f.Expansion != nil || f.Words != nil {
			expansions[f] = newCheck(Expansion, f.Name, f.Pos, t.expansionGoals(f)...)
			all = append(all, expansions[f])
		}
		for _, law := range f.Laws {
			sides := func(i int) term.Term {
				return t.meanings().Lift(&bv.Func{Params: law.Func.Params, Result: law.Func.Result.Args[i]}, term.Params(law.Func)...)
			}
			all = append(all, newCheck(Law, f.Name+": "+law.Text, law.Pos, equation(law.Pos, term.True, named{"the left side", sides(0)}, named{"the right", sides(1)})))
		}
		for i, vector := range f.Vectors {
			all = append(all, newCheck(Vector, fmt.Sprint(f.Name, " #", i+1), vector.Pos, t.vectorGoals(f, vector)...))
		}
	}
	for _, rule := range t.Spec.Rewrites {
		all = append(all, newCheck(Rewrite, rule.Text, rule.Pos, t.rewriteGoal(rule)))
	}
	return append(all, t.rangeChecks()...), expansions
}

func (t *Tables) expansionGoals(f *tables.Form) (goals []goal) {
	compare := func(expansion, meaning *bv.Func) goal {
		args := term.Params(meaning)
		return equation(f.Pos, term.True, named{"the expansion", t.observed(f, t.rows().Lift(expansion, args...))}, named{"the meaning", t.observed(f, t.meanings().Lift(meaning, args...))})
	}
	for _, word := range f.Words {
		goals = append(goals, compare(word, word))
	}
	if f.Expansion == nil {
		return goals
	}
	g := compare(f.Expansion, f.Meaning)
	if invariant := t.hints.invariants[f.Name]; invariant != nil {
		g.steps = induction(t.rows(), f.Expansion, invariant, t.meaning(f, term.Params(f.Meaning)...))
	}
	return []goal{g}
}

func (t *Tables) rewriteGoal(rule *tables.Rewrite) goal {
	args, when := term.Params(rule.Match), term.True
	if rule.When != nil {
		when = t.meanings().Lift(rule.When, args...)
	}
	match := t.meanings().Lift(rule.Match, args...)
	return equation(rule.Pos, when, named{"the replacement", term.Resize(t.rows().Lift(rule.To, args...), match.Width())}, named{"the pattern", match})
}

// vectorGoals compares a vector's result with the meaning's, a word at a time.
func (t *Tables) vectorGoals(f *tables.Form, vector tables.Vector) (goals []goal) {
	want := vector.Values[len(f.Operands)]
	for i, got := range t.resultWords(f, vector.Values) {
		goals = append(goals, equation(vector.Pos, term.True, named{fmt.Sprintf("in word %d the meaning", i), got}, named{"the vector", word(want[i])}))
	}
	return goals
}

func word(value uint32) term.Term { return term.Const(32, uint64(value)) }

func (t *Tables) resultWords(f *tables.Form, operands [][4]uint32) (words []term.Term) {
	if f.Words != nil {
		a := operands[0]
		for _, meaning := range f.Words {
			words = append(words, term.Resize(t.meanings().Lift(meaning, word(a[0]), word(a[1]), word(a[2]), word(a[3])), 32))
		}
		return words
	}
	for lane := uint32(0); len(words) < int(t.Spec.Type(f.Result).Words()); lane++ {
		var args []term.Term
		for i, typeName := range f.Operands {
			if t.Spec.SortOf(typeName) == bv.Wide {
				args = append(args, term.Join(word(operands[i][0]), word(operands[i][1])))
			} else {
				args = append(args, term.Resize(word(operands[i][lane%t.Spec.Type(typeName).Words()]), term.WidthOf(t.Spec.SortOf(typeName))))
			}
		}
		result := t.meaning(f, args...)
		if words = append(words, term.Resize(result, 32)); result.Width() == 64 {
			words = append(words, term.High(result))
		}
	}
	return words
}
