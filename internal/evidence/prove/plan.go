package prove

import (
	"fmt"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/evidence/prove/read"
	"github.com/isobyte/isobyte/internal/evidence/prove/term"
	"github.com/isobyte/isobyte/internal/tables"
	"github.com/isobyte/isobyte/internal/tables/bv"
)

// plan is what the forms of one target rest on.
type plan struct {
	spec   *tables.Spec
	target *tables.Target
	// forms lists those that proofs cover and the target provides.
	forms []*tables.TargetForm
	// noModel says why none of them can be proven, or is empty.
	noModel           string
	texts, expansions map[*tables.Form]*check
	results           map[string]Result
	// tiers holds a plan for each of the target's.
	tiers []*plan
}

// covered reports whether a form is a pure function of registers, or a literal.
func covered(f *tables.Form) bool {
	switch f.Row.Kind {
	case kind.Binary, kind.Unary, kind.Ternary, kind.Cast, kind.Library, kind.Element, kind.Routine:
		return true
	case kind.Lowered:
		return f.Meaning != nil || keepsBits(f)
	}
	return f.Row.Name == selectRow || f.Row.Shape.Literal != ""
}

// Target gives the target with this name, or nil.
func (t *Tables) Target(name string) *tables.Target {
	if i := slices.IndexFunc(t.Targets, func(target *tables.Target) bool { return target.Name == name }); i >= 0 {
		return t.Targets[i]
	}
	return nil
}

// Reader gives a reader of a target's rows, or says why there is none.
func (t *Tables) Reader(targetName string) (reader *read.Reader, why string) {
	target := t.Target(targetName)
	if target == nil {
		return nil, "the tables have no such target"
	}
	switch name := target.Model.Value; {
	case name == "":
		return nil, "the target names no `model:`"
	case t.Models[name] == nil:
		return nil, "spec/models has no model " + source.Quote(name)
	}
	return &read.Reader{Target: target, Model: t.Models[target.Model.Value]}, ""
}

func (t *Tables) plan(target *tables.Target, expansions map[*tables.Form]*check) *plan {
	reader, why := t.Reader(target.Name)
	return t.planWith(target, reader, why, expansions)
}

func (t *Tables) planWith(target *tables.Target, reader *read.Reader, why string, expansions map[*tables.Form]*check) *plan {
	p := &plan{spec: t.Spec, target: target, noModel: why, texts: map[*tables.Form]*check{}, expansions: expansions, results: map[string]Result{}}
	for _, f := range target.Forms {
		if !covered(f.Form) || f.Support == kind.Unclaimed || f.Support == kind.Unsupported {
			continue
		}
		if p.forms = append(p.forms, f); reader != nil && f.Support == kind.Native && f.Row.Shape.Literal == "" {
			p.texts[f.Form] = t.textCheck(reader, f)
		}
	}
	for _, tier := range target.Tiers {
		p.tiers = append(p.tiers, t.planWith(tier.Target, reader.On(tier), why, expansions))
	}
	return p
}

func (p *plan) checks() (checks []*check) {
	for _, f := range p.forms {
		if c := p.texts[f.Form]; c != nil {
			checks = append(checks, c)
		}
	}
	for _, tier := range p.tiers {
		checks = append(checks, tier.checks()...)
	}
	return checks
}

func (p *plan) report() Target {
	report := Target{Name: p.target.Name, Model: p.target.Model.Value, Digest: p.target.Digest()}
	for _, f := range p.forms {
		report.Forms = append(report.Forms, p.result(f))
	}
	for i, tier := range p.tiers {
		for _, f := range p.target.Tiers[i].Own {
			if slices.Contains(tier.forms, f) {
				report.Forms = append(report.Forms, tier.result(f))
			}
		}
	}
	return report
}

// result ends, since the spec's loader refuses a form that is built from itself.
func (p *plan) result(f *tables.TargetForm) Result {
	r, known := p.results[f.Name]
	if known {
		return r
	}
	if c := p.texts[f.Form]; c != nil {
		r = c.result
	} else if r = (Result{Name: f.Label(), Pos: f.Pos, Status: Unproven, Reason: p.gap(f)}); r.Reason == "" {
		r.Status = Proven
	}
	r.Kind = map[kind.Kind]Kind{kind.Binary: Operator, kind.Unary: Operator, kind.Ternary: Operator, kind.Cast: Cast}[f.Row.Kind]
	if r.Kind == "" {
		r.Kind = Form
	}
	p.results[f.Name] = r
	return r
}

// gap says what is missing under a form that has no text to check, or gives "".
func (p *plan) gap(f *tables.TargetForm) string {
	if p.noModel != "" {
		return p.noModel
	}
	if c := p.expansions[f.Form]; c != nil && c.result.Status != Proven {
		return fmt.Sprintf("its expansion is not proven: %s", c.result.Reason)
	}
	for _, name := range p.under(f) {
		if part := p.target.Form(name); !slices.Contains(p.forms, part) {
			return fmt.Sprintf("it rests on %s, which the target lacks", name)
		} else if p.result(part).Status != Proven {
			return fmt.Sprintf("it rests on %s, which is not proven", name)
		}
	}
	return ""
}

// under lists the forms from which the passes build one that has no text to check.
func (p *plan) under(f *tables.TargetForm) (names []string) {
	switch literal := f.Row.Shape.Literal; {
	case f.Like != nil:
		return []string{f.Like.Name}
	case literal != "" && f.Support == kind.Native:
		// Each text is read with literals in place, and a Select gives them back as they are.
		return []string{selectRow + "." + literal}
	case f.Row.Kind == kind.Expression:
		// A U64 literal or Select that is split is the U32 one, twice.
		return []string{strings.TrimSuffix(f.Name, tables.U64) + tables.U32}
	case f.Expansion != nil:
		f.Expansion.Walk(func(e *bv.Expr) { names = append(names, p.stepForms(e)...) })
		return names
	}
	for _, word := range f.Words {
		word.Walk(func(e *bv.Expr) { names = append(names, p.stepForms(e)...) })
	}
	switch p.spec.Type(f.Operands[0]).Register {
	case tables.Bool:
		names = append(names, fromBool)
	case tables.U64:
		names = append(names, p.wide(lowWord, highWord)...)
	}
	if p.spec.SortOf(f.Result) == bv.Wide {
		names = append(names, p.wide(joinWords)...)
	}
	return names
}

// The forms by which the passes go between register types.
const (
	fromBool  = "Cast.Bool.U32"
	lowWord   = "Cast.U64.U32"
	highWord  = "High"
	joinWords = "Join"
)

// wide gives forms that a target needs only when it has U64 registers.
func (p *plan) wide(names ...string) []string {
	if p.target.Form(joinWords).Support != kind.Native {
		return nil
	}
	return names
}

// stepForms gives the forms that compute one step of an expansion.
func (p *plan) stepForms(e *bv.Expr) []string {
	switch e.Op {
	case bv.Const, bv.Name:
		return nil
	case bv.Call:
		if p.spec.Form(e.Name).Predicate() {
			return []string{e.Name, fromBool}
		}
		return []string{e.Name}
	case bv.Ite:
		return []string{selectRow + "." + read.RegisterOf(term.WidthOf(e.Sort))}
	case bv.Bit:
		return []string{fromBool}
	case bv.Lo:
		return p.wide(lowWord)
	case bv.Hi:
		return p.wide(highWord)
	case bv.Join:
		return p.wide(joinWords)
	}
	return []string{tables.Primitive(e)}
}
