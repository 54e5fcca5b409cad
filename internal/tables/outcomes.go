package tables

import (
	"slices"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/tables/bv"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

type outcomeYAML struct {
	Pos  source.Pos
	Is   bool       `yaml:"is"`
	When yamlx.Text `yaml:"when"`
	Iff  yamlx.Text `yaml:"iff"`
}

// Outcome says that a form's result is true (not 0), or false, exactly where all its facts hold.
type Outcome struct {
	Pos source.Pos
	Is  bool
	// When, unless nil, keeps the outcome to where an operand is one constant.
	When  *OperandValue
	Facts []Fact
}

// OperandValue is an operand, by its place, and a constant.
type OperandValue struct {
	Operand int
	Value   uint64
}

// Fact relates operands, by their places. Right counts only in an order.
type Fact struct {
	Relation    Relation
	Left, Right int
}

// Relation is what a fact says. Package catalog has a constant of each name.
type Relation string

// The relations.
const (
	Below   Relation = "Below"
	AtMost  Relation = "AtMost"
	IsTrue  Relation = "IsTrue"
	IsFalse Relation = "IsFalse"
)

func (l *specLoader) addOutcome(r *Ranges, given outcomeYAML) {
	if !given.Iff.Given() {
		l.faults.Add(given.Pos, "an outcome lacks `iff`", "say what holds of the operands, as in `iff: a < b`")
		return
	}
	iff := l.parseExpression(given.Iff, r.Operands, bv.Bool)
	if iff == nil {
		return
	}
	facts, plain := r.facts(iff.Result)
	if !plain {
		l.faults.Add(given.Iff.Pos, "the passes cannot use this `iff`", "join with && only `a < b`, `a <= b`, `a`, `!a`, `a != 0` and `a == 0`")
	}
	outcome := &Outcome{Pos: given.Pos, Is: given.Is, Facts: facts}
	if given.When.Given() {
		outcome.When = l.operandValue(r, given.When)
	}
	r.Outcomes = append(r.Outcomes, outcome)
}

func (l *specLoader) operandValue(r *Ranges, text yamlx.Text) *OperandValue {
	f := l.parseExpression(text, r.Operands, bv.Bool)
	if f == nil {
		return nil
	}
	e := f.Result
	if e.Op != bv.Eq || e.Args[0].Op != bv.Name || e.Args[1].Op != bv.Const {
		l.faults.Add(text.Pos, "an outcome's `when` gives an operand a constant value", "write it like `b == 0`")
		return nil
	}
	return &OperandValue{r.place(e.Args[0]), e.Args[1].Value}
}

// place gives -1 for an expression that is no operand.
func (r *Ranges) place(e *bv.Expr) int {
	return slices.IndexFunc(r.Operands, func(operand bv.Param) bool { return e.Op == bv.Name && e.Name == operand.Name })
}

func (r *Ranges) facts(e *bv.Expr) (facts []Fact, plain bool) {
	if e.Op == bv.Name {
		return []Fact{{Relation: IsTrue, Left: r.place(e)}}, true
	}
	if e.Op == bv.Both {
		left, leftPlain := r.facts(e.Args[0])
		right, rightPlain := r.facts(e.Args[1])
		return append(left, right...), leftPlain && rightPlain
	}
	fact, last := Fact{Left: r.place(e.Args[0])}, e.Args[len(e.Args)-1]
	isZero := last.Op == bv.Const && last.Value == 0
	switch {
	case e.Op == bv.Lt:
		fact.Relation, fact.Right = Below, r.place(last)
	case e.Op == bv.Le:
		fact.Relation, fact.Right = AtMost, r.place(last)
	case e.Op == bv.Ne && isZero:
		fact.Relation = IsTrue
	case e.Op == bv.Eq && isZero, e.Op == bv.Not:
		fact.Relation = IsFalse
	}
	return []Fact{fact}, fact.Relation != "" && fact.Left >= 0 && fact.Right >= 0
}
