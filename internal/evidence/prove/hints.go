package prove

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/evidence/prove/term"
	"github.com/isobyte/isobyte/internal/tables"
	"github.com/isobyte/isobyte/internal/tables/bv"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

const hintsFile = "proofs.yaml"

type hints struct {
	lemmas []lemma
	// invariants is keyed by form.
	invariants map[string]*bv.Func
}

// lemma is a fact about x / y and x % y, parsed at each width.
type lemma struct {
	name    string
	pos     source.Pos
	byWidth map[int]*bv.Func
}

type hintsYAML struct {
	Lemmas     yamlx.Map[yamlx.Text] `yaml:"lemmas"`
	Invariants yamlx.Map[yamlx.Text] `yaml:"invariants"`
}

func loadHints(files fs.FS, spec *tables.Spec, faults *source.ErrorList) hints {
	var file hintsYAML
	if data, err := fs.ReadFile(files, hintsFile); err != nil {
		faults.Add(source.Pos{File: "spec/" + hintsFile}, err.Error(), "restore the file")
	} else {
		yamlx.File("spec/"+hintsFile, data, &file, faults)
	}
	h := hints{invariants: map[string]*bv.Func{}}
	for _, entry := range file.Lemmas {
		l := lemma{name: entry.Key, pos: entry.Pos, byWidth: map[int]*bv.Func{}}
		for _, sort := range []bv.Sort{bv.Word, bv.Wide} {
			l.byWidth[sort.Bits()] = parseFact(entry.Value, []bv.Param{{Name: "x", Sort: sort}, {Name: "y", Sort: sort}}, faults)
		}
		h.lemmas = append(h.lemmas, l)
	}
	for _, entry := range file.Invariants {
		if f := spec.Form(entry.Key); f != nil && f.Expansion != nil && onlyLoop(f.Expansion) != nil {
			h.invariants[entry.Key] = parseFact(entry.Value, slices.Concat(f.Expansion.Params, loopState(f.Expansion), []bv.Param{passParam}), faults)
		} else {
			faults.Add(entry.Pos, fmt.Sprintf("`%s` has no expansion with exactly one loop", entry.Key), "remove the invariant")
		}
	}
	return h
}

func parseFact(text yamlx.Text, params []bv.Param, faults *source.ErrorList) *bv.Func {
	fact, err := bv.Parse(text.Value, params, nil)
	if err != nil {
		faults.Add(text.Pos, err.Error(), "see the bit-vector language in docs/tables.md")
	} else if fact.Result.Sort != bv.Bool {
		faults.Add(text.Pos, "this gives no truth value", "write a comparison")
	}
	return fact
}

func (l lemma) instance(x, y term.Term) term.Term {
	if fact := l.byWidth[x.Width()]; fact != nil {
		return term.Lifter{}.Lift(fact, x, y)
	}
	return term.True
}

func (l lemma) check() *check {
	c := newCheck(Lemma, l.name, l.pos)
	for _, width := range slices.Sorted(maps.Keys(l.byWidth)) {
		holds := l.instance(term.Var("x", width), term.Var("y", width))
		c.goals = append(c.goals, goal{claim: holds, pos: l.pos, operands: variablesOf(holds), explain: func(term.Values) string {
			return fmt.Sprintf("it is false at %d bits", width)
		}})
	}
	return c
}

var passParam = bv.Param{Name: "pass", Sort: bv.Word}

func isLoop(stmt *bv.Stmt) bool { return stmt.Kind == bv.Repeat }

// onlyLoop gives nil unless f has one loop, with none inside it.
func onlyLoop(f *bv.Func) *bv.Stmt {
	first := slices.IndexFunc(f.Body, isLoop)
	if first < 0 || slices.ContainsFunc(slices.Concat(f.Body[first].Body, f.Body[first+1:]), isLoop) {
		return nil
	}
	return f.Body[first]
}

// loopState lists the variables that the only loop of f may change.
func loopState(f *bv.Func) (state []bv.Param) {
	for _, stmt := range f.Body[:slices.IndexFunc(f.Body, isLoop)] {
		if stmt.Mutable {
			state = append(state, bv.Param{Name: stmt.Name, Sort: bv.Word})
		}
	}
	return state
}

// induction gives claims that together show that f gives want: the invariant holds before the loop,
// each pass keeps it, and after the last it implies the result.
func induction(lifter term.Lifter, f, invariant *bv.Func, want term.Term) (steps []term.Term) {
	holds := func(names map[string]term.Term, pass uint32) term.Term {
		var args []term.Term
		for _, param := range invariant.Params[:len(invariant.Params)-1] {
			args = append(args, names[param.Name])
		}
		return term.Lifter{}.Lift(invariant, append(args, term.Const(32, uint64(pass)))...)
	}
	var after term.Term
	lifter.Loop = func(loop *bv.Stmt, names map[string]term.Term, run func(map[string]term.Term)) {
		steps = append(steps, holds(names, 0))
		for _, variable := range loopState(f) {
			names[variable.Name] = term.Var(variable.Name, 32)
		}
		next := maps.Clone(names)
		run(next)
		for pass := range loop.Count {
			steps = append(steps, term.Implies(holds(names, pass), holds(next, pass+1)))
		}
		after = holds(names, loop.Count)
	}
	got := lifter.Lift(f, term.Params(f)...)
	return append(steps, term.Implies(after, term.Eq(got, want)))
}
