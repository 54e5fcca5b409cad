// Package read works out what a target's row computes, from the text that the target emits for it.
//
// It fills in the row's placeholders as the lowerer does, and then runs that text on symbolic
// operands by the rules of the target's model. Whatever it does not know, it refuses.
package read

import (
	"fmt"
	"slices"

	"github.com/isobyte/isobyte/internal/evidence/prove/model"
	"github.com/isobyte/isobyte/internal/evidence/prove/term"
	"github.com/isobyte/isobyte/internal/tables"
)

// Operand is a name or a literal. Its value's width gives its register type.
type Operand struct {
	Placeholder string
	Value       term.Term
	// Literal, when set, makes the operand a constant that is spelled and typed like this one.
	Literal *uint64
	// Float is set for one that the target holds in a float register.
	Float bool
}

// Row is one use of a row's text.
type Row struct {
	Text     *tables.Template
	Operands []Operand
	// Width and Float are the result's.
	Width int
	Float bool
}

// Hazard is a condition under which the language does not say what a text does.
type Hazard struct {
	When term.Term
	What string
}

// Reading is what a row computes.
type Reading struct {
	Result  term.Term
	Hazards []Hazard
}

// Defined is true for the operands that reach no hazard.
func (r Reading) Defined() term.Term {
	reached := term.False
	for _, hazard := range r.Hazards {
		reached = term.Or(reached, hazard.When)
	}
	return term.Not(reached)
}

// Reader reads the rows of one target.
type Reader struct {
	Target *tables.Target
	Model  *model.Model
	// Features names the device features that the rows may rest on.
	Features []string

	prelude *prelude
}

// On gives a reader of the same model for one of the target's tiers. A nil reader gives nil.
func (r *Reader) On(tier *tables.Tier) *Reader {
	if r == nil {
		return nil
	}
	return &Reader{Target: tier.Target, Model: r.Model, Features: tier.Features}
}

// Lacks gives a feature that the rows may not rest on and one of these types or operations needs, or "".
func (r *Reader) Lacks(subjects ...fmt.Stringer) string {
	for _, subject := range subjects {
		if feature := r.Model.Needs[subject.String()]; feature != "" && !slices.Contains(r.Features, feature) {
			return feature
		}
	}
	return ""
}

// Subjects lists an operation and its types, for Lacks.
func Subjects(operation *model.Operation) []fmt.Stringer {
	subjects := []fmt.Stringer{operation}
	for _, t := range slices.Concat(operation.Params, operation.Results) {
		subjects = append(subjects, t)
	}
	return subjects
}

func (r *Reader) need(subjects ...fmt.Stringer) {
	if feature := r.Lacks(subjects...); feature != "" {
		refuse("no model of `%s` without the feature %s", subjects[0], feature)
	}
}

// refusal says what a reader has no model of. It unwinds the reader as a panic.
type refusal string

func (r refusal) Error() string { return string(r) }

func refuse(format string, args ...any) { panic(refusal(fmt.Sprintf(format, args...))) }

func recoverRefusal(err *error) {
	switch caught := recover().(type) {
	case nil:
	case refusal:
		*err = caught
	default:
		panic(caught)
	}
}

// Read gives an error when the text holds something that has no model.
func (r *Reader) Read(row Row) (reading Reading, err error) {
	defer recoverRefusal(&err)
	u := &use{Reader: r, Row: row}
	switch r.Model.Syntax {
	case model.PTX:
		reading.Result = u.readPTX()
	case model.SPIRV:
		reading.Result = u.readSPIRV()
	case model.Stack:
		reading.Result = u.readStack()
	case model.C, model.Go, model.WGSL:
		reading.Result = u.readSource()
	default:
		refuse("the model %s has no syntax", r.Model.Name)
	}
	reading.Hazards = u.hazards
	return reading, nil
}

// maxSteps bounds the work on one row, since helpers may call each other.
const maxSteps = 100_000

// use is the state of reading one row.
type use struct {
	*Reader
	Row
	hazards      []Hazard
	steps, depth int
	unknowns     int
}

// unknown gives a new variable for something that the language leaves open but harmless.
func (u *use) unknown(name string, width int) term.Term {
	u.unknowns++
	return term.Var(fmt.Sprint(name, u.unknowns), width)
}

// computed leaves open the pattern of a NaN that arithmetic gives. A copy keeps its bits.
func (u *use) computed(t model.Type, result, operand term.Term) term.Term {
	if !t.Float || result == operand {
		return result
	}
	return term.AnyNaN(result, u.unknown("nan", t.Bits))
}

func (u *use) hazard(when term.Term, what string) {
	if when != term.False {
		u.hazards = append(u.hazards, Hazard{when, what})
	}
}

// apply runs an operation of the model where live holds.
func (u *use) apply(operation *model.Operation, live term.Term, args []term.Term) []term.Term {
	u.need(Subjects(operation)...)
	results, undefined := operation.Apply(args...)
	for i, result := range results {
		results[i] = u.computed(operation.Results[i], result, args[0])
	}
	u.hazard(term.And(live, undefined), fmt.Sprintf("`%s` is undefined (%s)", operation, operation.Pos))
	return results
}

// byWidth finds an instruction of a language whose registers have widths but no signs.
func (u *use) byWidth(name string, args []term.Term) *model.Operation {
	for _, operation := range u.Model.Named(name) {
		if slices.EqualFunc(operation.Params, args, func(t model.Type, arg term.Term) bool { return t.Bits == arg.Width() }) {
			return operation
		}
	}
	refuse("no model of `%s` for these operands", name)
	return nil
}

// variable is a place that holds a value.
type variable struct {
	value
	// set is true once the variable has been given a value.
	set   term.Term
	fixed bool
}

type value struct {
	model.Type
	term term.Term
	// pending, when set, computes a shift of an untyped constant once its use gives it a type.
	pending func(model.Type) value
}

func typed(t model.Type, bits term.Term) value { return value{Type: t, term: bits} }

func unset(t model.Type) *variable {
	return &variable{value: typed(t, term.Const(t.Bits, 0)), set: term.False}
}

func (u *use) load(name string, v *variable, live term.Term) value {
	u.hazard(term.And(live, term.Not(v.set)), fmt.Sprintf("`%s` is read before it is set", name))
	return v.value
}

func (v *variable) store(name string, stored, live term.Term) {
	if v.fixed {
		refuse("the text changes its operand `%s`", name)
	}
	v.term, v.set = term.Ite(live, stored, v.term), term.Or(v.set, live)
}

// RegisterOf gives the register type that holds a value of this width.
func RegisterOf(width int) string {
	return map[int]string{term.Truth: tables.Bool, 32: tables.U32, 64: tables.U64}[width]
}

func registerOf(width int, float bool) string {
	if float {
		return tables.F32
	}
	return RegisterOf(width)
}

// maxDepth bounds the nesting of brackets, blocks and helpers.
const maxDepth = 200

// descend counts a step and a level of nesting, until what it returns is called.
func (u *use) descend() (ascend func()) {
	if u.steps, u.depth = u.steps+1, u.depth+1; u.steps > maxSteps || u.depth > maxDepth {
		refuse("the text is too long, too deep or recursive")
	}
	return func() { u.depth-- }
}
