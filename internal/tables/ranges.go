package tables

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/tables/bv"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

// RangesYAML holds the keys of a row that tell the passes which guards are idle. They are no part
// of its meaning, so a released row may change them.
type RangesYAML struct {
	Range    []rangeYAML   `yaml:"range"`
	Outcomes []outcomeYAML `yaml:"outcomes"`
}

type rangeYAML struct {
	Pos    source.Pos
	When   yamlx.Text `yaml:"when"`
	Min    yamlx.Text `yaml:"min"`
	Max    yamlx.Text `yaml:"max"`
	Widens yamlx.Text `yaml:"widens"`
}

// Ranges is what the passes may know of a form's values. All are read as unsigned bits.
type Ranges struct {
	Operands []bv.Param
	Result   bv.Sort
	// Rules are in order: the first one whose inputs are known is used.
	Rules []*RangeRule
	// Widens, when set, gives the same number from 64-bit operands wherever a rule's When holds.
	Widens   *Form
	Outcomes []*Outcome
}

// RangeRule says that where When holds, the result is from Min to Max. When may be nil.
type RangeRule struct {
	Pos source.Pos
	// Inputs are those that the three functions read. They share one list of parameters.
	Inputs         []RangeInput
	When, Min, Max *bv.Func
}

// RangeInput is a parameter of a rule: something that is known of one operand.
type RangeInput struct {
	bv.Param
	Operand int
	Part    RangePart
}

// RangePart is what a rule knows of an operand.
type RangePart uint8

// The parts, which for the operand b are written bMin, bMax, b and BMax.
const (
	Least RangePart = iota
	Greatest
	// Fixed is the value of an operand that has only one.
	Fixed
	// ConstantGreatest is a greatest value that is known when lowering.
	ConstantGreatest
)

func (r *Ranges) inputs() (inputs []RangeInput) {
	for i, operand := range r.Operands {
		if operand.Sort == bv.Bool {
			continue
		}
		add := func(name string, part RangePart) {
			inputs = append(inputs, RangeInput{bv.Param{Name: name, Sort: operand.Sort}, i, part})
		}
		add(operand.Name+"Min", Least)
		add(operand.Name+"Max", Greatest)
		add(operand.Name, Fixed)
		add(strings.ToUpper(operand.Name)+"Max", ConstantGreatest)
	}
	return inputs
}

// Funcs gives the rule's functions.
func (r *RangeRule) Funcs() []*bv.Func {
	if r.When == nil {
		return []*bv.Func{r.Min, r.Max}
	}
	return []*bv.Func{r.When, r.Min, r.Max}
}

// addLoweredRanges serves the forms that have no row of their own in a spec version.
func (l *specLoader) addLoweredRanges(entries yamlx.Map[RangesYAML]) {
	for _, e := range entries {
		if f := l.knownForm(e.Key, e.Pos); f != nil {
			l.addRanges(f, e.Value)
		}
	}
}

// addRanges runs once the form has its meaning.
func (l *specLoader) addRanges(f *Form, given RangesYAML) {
	if len(given.Range)+len(given.Outcomes) == 0 || len(l.faults) > 0 {
		return
	}
	r := l.registerSignature(f)
	if r == nil || f.Ranges != nil {
		l.faults.Add(f.Pos, fmt.Sprintf("`%s` cannot take these `range` or `outcomes`", f.Name),
			"give them once, to a Select, a native cast, or a form with a meaning of its own")
		return
	}
	f.Ranges = r
	for i, rule := range given.Range {
		l.addRangeRule(r, rule)
		if rule.Widens.Value != given.Range[0].Widens.Value {
			l.faults.Add(rule.Pos, fmt.Sprintf("the rules of `%s` differ in `widens`", f.Name), "give the same in each")
		} else if i == 0 && rule.Widens.Given() {
			l.addWidening(r, rule.Widens)
		}
	}
	for _, outcome := range given.Outcomes {
		l.addOutcome(r, outcome)
	}
}

// registerSignature gives nil for a form that the passes never see as a function of registers.
func (l *specLoader) registerSignature(f *Form) *Ranges {
	switch {
	case f.Meaning != nil:
		return &Ranges{Operands: f.Meaning.Params, Result: f.Meaning.Result.Sort}
	case f.NativeCast:
		return &Ranges{Operands: []bv.Param{{Name: "a", Sort: l.SortOf(f.Operands[0])}}, Result: l.SortOf(f.Result)}
	case f.Row.Name == "Select":
		sort := l.SortOf(f.Variant)
		return &Ranges{Operands: []bv.Param{{Name: "cond", Sort: bv.Bool}, {Name: "a", Sort: sort}, {Name: "b", Sort: sort}}, Result: sort}
	}
	return nil
}

func (l *specLoader) addRangeRule(r *Ranges, given rangeYAML) {
	if r.Result == bv.Bool || !given.Min.Given() && !given.Max.Given() {
		l.faults.Add(given.Pos, "a range rule bounds a number", "give `min` or `max`, or `outcomes` for a truth value")
		return
	}
	inputs := r.inputs()
	var params []bv.Param
	for _, input := range inputs {
		params = append(params, input.Param)
	}
	end := func(text yamlx.Text, otherwise uint64) *bv.Func {
		if text.Given() {
			return l.parseExpression(text, params, r.Result)
		}
		return &bv.Func{Params: params, Result: &bv.Expr{Op: bv.Const, Sort: r.Result, Value: otherwise}}
	}
	rule := &RangeRule{Pos: given.Pos, Min: end(given.Min, 0), Max: end(given.Max, math.MaxUint64>>(64-r.Result.Bits()))}
	if given.When.Given() {
		rule.When = l.parseExpression(given.When, params, bv.Bool)
	}
	if len(l.faults) > 0 {
		return
	}
	read := map[string]bool{}
	for _, f := range rule.Funcs() {
		f.Walk(func(e *bv.Expr) { read[e.Name] = true })
	}
	rule.Inputs = slices.DeleteFunc(inputs, func(input RangeInput) bool { return !read[input.Name] })
	if last := len(r.Rules) - 1; last >= 0 && !r.Rules[last].Reads(Fixed) && !r.Rules[last].Reads(ConstantGreatest) {
		l.faults.Add(given.Pos, "the rule before this one always applies", "put the rules that need a fixed operand first, and join the others with ite")
	}
	r.Rules = append(r.Rules, rule)
}

// Reads reports whether the rule needs this part of some operand.
func (r *RangeRule) Reads(part RangePart) bool {
	return slices.ContainsFunc(r.Inputs, func(input RangeInput) bool { return input.Part == part })
}

// parseExpression gives nil after reporting a fault.
func (l *specLoader) parseExpression(text yamlx.Text, params []bv.Param, want bv.Sort) *bv.Func {
	f := l.parse(text, params, "")
	if f == nil {
		return nil
	}
	if f.Result.Op == bv.Const && want == bv.Wide {
		f.Result.Sort = want
	}
	if len(f.Body) > 0 || f.Result.Sort != want {
		l.faults.Add(text.Pos, fmt.Sprintf("this is not one expression that gives %s", want), "write one")
		return nil
	}
	return f
}

func (l *specLoader) addWidening(r *Ranges, name yamlx.Text) {
	r.Widens = l.knownForm(name.Value, name.Pos)
	if r.Widens == nil {
		return
	}
	fits := r.Result == bv.Word && len(r.Widens.Operands) == len(r.Operands) && l.SortOf(r.Widens.Result) == bv.Wide
	for _, operand := range r.Widens.Operands {
		fits = fits && l.SortOf(operand) == bv.Wide
	}
	if !fits {
		l.faults.Add(name.Pos, fmt.Sprintf("`%s` is no 64-bit counterpart of this row", name.Value), "name one, or remove `widens`")
	}
}
