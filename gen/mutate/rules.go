package main

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/gen/internal/emit"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/tables"
	"github.com/isobyte/isobyte/internal/tables/bv"
)

// ruleEdit is a form's `range` and `outcomes`, with one change.
type ruleEdit struct {
	what   string
	pos    source.Pos
	ranges tables.Ranges
}

// ruleMutants make each rule claim more than it does. One that claimed less would only keep a guard.
func (t *tree) ruleMutants() (mutants []*mutant, err error) {
	for _, f := range t.library.Spec.Forms {
		if f.Ranges == nil {
			continue
		}
		for _, e := range slices.Concat(rangeEdits(*f.Ranges), outcomeEdits(*f.Ranges)) {
			m := &mutant{Name: f.Name + " " + e.what, Place: fmt.Sprintf("%s:%d", e.pos.File, e.pos.Line), Forms: []string{"range." + f.Name}}
			if m.patches, err = t.rulePatches(*f, e.ranges); err != nil {
				return nil, fmt.Errorf("%s: %w", m.Name, err)
			}
			mutants = append(mutants, m)
		}
	}
	return mutants, nil
}

func rangeEdits(original tables.Ranges) (edits []ruleEdit) {
	for i, rule := range original.Rules {
		add := func(what string, change func(*tables.RangeRule)) {
			changed, ranges := *rule, original
			change(&changed)
			ranges.Rules = slices.Clone(original.Rules)
			ranges.Rules[i] = &changed
			edits = append(edits, ruleEdit{fmt.Sprintf("range %d: %s", i+1, what), rule.Pos, ranges})
		}
		add("min + 1", func(r *tables.RangeRule) { r.Min = byOne(bv.Add, r.Min) })
		add("max - 1", func(r *tables.RangeRule) { r.Max = byOne(bv.Sub, r.Max) })
		if rule.When != nil {
			add("no when", func(r *tables.RangeRule) { r.When = alwaysTrue(r.When) })
		}
	}
	return edits
}

func byOne(op bv.Op, f *bv.Func) *bv.Func {
	one := &bv.Expr{Op: bv.Const, Sort: f.Result.Sort, Value: 1}
	return &bv.Func{Params: f.Params, Result: &bv.Expr{Op: op, Sort: f.Result.Sort, Args: []*bv.Expr{f.Result, one}}}
}

// alwaysTrue still reads the inputs that f does, which Go asks for.
func alwaysTrue(f *bv.Func) *bv.Func {
	not := &bv.Expr{Op: bv.Not, Sort: bv.Bool, Args: []*bv.Expr{f.Result}}
	return &bv.Func{Params: f.Params, Result: &bv.Expr{Op: bv.Either, Sort: bv.Bool, Args: []*bv.Expr{f.Result, not}}}
}

var otherRelation = map[tables.Relation]tables.Relation{
	tables.Below: tables.AtMost, tables.AtMost: tables.Below, tables.IsTrue: tables.IsFalse, tables.IsFalse: tables.IsTrue,
}

func outcomeEdits(original tables.Ranges) (edits []ruleEdit) {
	for i, outcome := range original.Outcomes {
		add := func(what string, change func(*tables.Outcome)) {
			changed, ranges := *outcome, original
			changed.Facts = slices.Clone(outcome.Facts)
			change(&changed)
			ranges.Outcomes = slices.Clone(original.Outcomes)
			ranges.Outcomes[i] = &changed
			edits = append(edits, ruleEdit{fmt.Sprintf("is %t: %s", outcome.Is, what), outcome.Pos, ranges})
		}
		for n, fact := range outcome.Facts {
			other := otherRelation[fact.Relation]
			add(fmt.Sprintf("fact %d to %s", n+1, other), func(o *tables.Outcome) { o.Facts[n].Relation = other })
		}
		if outcome.When != nil {
			add("no when", func(o *tables.Outcome) { o.When = nil })
		}
	}
	return edits
}

// rulePatches has the real generator write the Go of this one form.
func (t *tree) rulePatches(f tables.Form, ranges tables.Ranges) (patches []patch, err error) {
	spec := *t.library.Spec
	f.Ranges = &ranges
	spec.Forms = []*tables.Form{&f}
	for _, emitter := range emit.RangeEmitters {
		generated, err := emitter(&emit.Input{Spec: &spec})
		if err != nil {
			return nil, err
		}
		file, err := parseGo(generated.Path, generated.Content)
		if err != nil {
			return nil, err
		}
		for _, function := range file.functions() {
			also := fmt.Sprintf(" && id == form.Named(%q)", f.Name)
			patches = append(patches, patch{generated.Path, function.Name.Name, also, file.withVariables(file.text(function.Body))})
		}
	}
	return patches, nil
}

// withVariables puts before a body the file's variables that it names, where they hide the originals.
func (f *goFile) withVariables(body string) string {
	for _, declaration := range f.Decls {
		general, ok := declaration.(*ast.GenDecl)
		if ok && general.Tok == token.VAR && strings.Contains(body, general.Specs[0].(*ast.ValueSpec).Names[0].Name) {
			body = f.text(general) + "\n" + body
		}
	}
	return body
}
