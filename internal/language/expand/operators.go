package expand

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/generated/operators"
	"github.com/isobyte/isobyte/internal/language/exact"
	"github.com/isobyte/isobyte/internal/language/spelling"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

func (x *expander) prefix(e *syntax.Unary) value {
	v := x.expr(e.X)
	_, written := e.X.(*syntax.Number)
	switch {
	case written && v.typ == ir.F32 && e.Op.Unary == ir.Negate:
		return x.floatLiteral(v.bits()^1<<31, e.Pos)
	case v.class == fractional && e.Op.Unary == ir.Negate:
		return x.negateReal(v, e)
	case e.Op.Text == "!":
		return x.not(x.condition(v), e.Pos)
	case v.class == untyped && e.Op.Unary == ir.Negate:
		return x.arithmetic(ir.Sub, untypedValue(zero, e.Pos), v, e.Pos)
	case v.class == untyped && e.Op.Unary == ir.BitNot:
		return x.complement(v, e.Pos)
	}
	return x.unary(e.Op.Unary, v, e.Pos)
}

func (x *expander) infix(e *syntax.Binary) value {
	if e.Op.Level <= syntax.AndLevel {
		return x.logical(e)
	}
	if isType := x.typeTest(e.X); isType != nil && e.Op.Binary == ir.Eq {
		return isType(e.Y)
	} else if isType != nil && e.Op.Binary == ir.Ne {
		return x.not(isType(e.Y), e.Pos)
	}
	var operands [2]value
	x.fill(operands[:], e.X, e.Y)
	return x.applySign(e.Op, operands[0], operands[1], e.Pos)
}

func (x *expander) applySign(op *syntax.Operator, left, right value, at syntax.Pos) value {
	switch {
	case left.isString() && op.Binary == ir.Add:
		return x.concatenate(left, right, at)
	case left.class == aggregate && op.Binary == ir.Eq:
		return x.equal(left, right, "the right side", at)
	case left.class == aggregate && op.Binary == ir.Ne:
		return x.not(x.equal(left, right, "the right side", at), at)
	case left.class == aggregate:
		return x.scalar(left)
	case op.Binary != "":
		return x.binary(op.Binary, left, right, at)
	}
	// The sign is &^, which the IR lacks.
	if right.class == untyped && left.class == untyped {
		return x.binary(ir.BitAnd, left, x.complement(right, at), at)
	}
	if left.class == undecided {
		left = x.beside(left, right)
	}
	return x.binary(ir.BitAnd, left, x.unary(ir.BitNot, x.prefer(right, left.typ), at), at)
}

// binary applies an operator of the spec, by its row in the tables.
func (x *expander) binary(op ir.BinaryOp, left, right value, at syntax.Pos) value {
	if left.class == faulty || right.class == faulty {
		x.drop(left)
		x.drop(right)
		return value{at: at}
	}
	if left.class == untyped && right.class == untyped && exact.Knows(spelling.Binary(op)) {
		return x.arithmetic(op, left, right, at)
	}
	if result, applied := x.realArithmetic(op, left, right, at); applied {
		return result
	}
	defaulted := staysDefaulted(op, left, right)
	if left.flexible() && spelling.TakesCount(op) {
		left = x.concrete(left)
	} else if left.flexible() && right.flexible() {
		left = x.prefer(left, defaultType(func(t ir.Type) form.ID { return form.Binary(op, t) }, left, right))
	} else if left.flexible() {
		left = x.beside(left, right)
	}
	left = x.scalar(left)
	id := form.Binary(op, left.typ)
	info := form.Describe(id)
	var result, rightType ir.Type
	if id != form.None {
		rightType = info.Operands[1]
	}
	if right = x.prefer(right, rightType); right.typ == rightType {
		result = info.Result
	}
	folded := fold(id, result, at, left, right)
	if !folded.known || !left.isConstant() || !right.isConstant() {
		folded = x.pinned(x.binOps.put(ir.BinOp{At: x.pos(at), Op: op, Left: x.node(left), Right: x.node(right)}), result, folded, at)
	}
	folded.truth = info.Predicate
	folded.defaulted = defaulted && !info.Predicate
	return folded
}

// beside gives a flexible operand the other's type, or the default if that has none either.
func (x *expander) beside(v, other value) value {
	if other.flexible() {
		return x.concrete(v)
	}
	return x.prefer(v, other.typ)
}

// staysDefaulted reports whether no operand but a count has a type of its own, and a shift is involved.
func staysDefaulted(op ir.BinaryOp, left, right value) bool {
	switch {
	case left.class != untyped && !left.defaulted:
		return false
	case spelling.TakesCount(op):
		return true
	}
	return right.defaulted || left.defaulted && right.class == untyped
}

func (x *expander) unary(op ir.UnaryOp, operand value, at syntax.Pos) value {
	if op == ir.Abs {
		if result, ok := x.plainAbs(operand, at); ok {
			return result
		}
	}
	bitsAreWritten := op == ir.FromBits && operand.class == untyped
	operand = x.prefer(operand, defaultType(func(t ir.Type) form.ID { return form.Unary(op, t) }, operand))
	if operand.class == faulty {
		return operand
	}
	if bitsAreWritten {
		return x.floatLiteral(operand.bits(), at)
	}
	id := form.Unary(op, operand.typ)
	info := form.Describe(id)
	folded := fold(id, info.Result, at, operand)
	if !folded.known || !operand.isConstant() {
		folded = x.pinned(&ir.UnOp{At: x.pos(at), Op: op, Operand: x.node(operand)}, info.Result, folded, at)
	}
	folded.truth, folded.defaulted = info.Predicate, operand.defaulted && op.Symbol() != ""
	return folded
}

// ternary gives operands without a type that of the first which has one, or else the operator's first.
func (x *expander) ternary(op ir.TernaryOp, operands []value, at syntax.Pos) value {
	of := defaultType(func(t ir.Type) form.ID { return form.Ternary(op, t) }, operands...)
	if first := slices.IndexFunc(operands, func(v value) bool { return !v.flexible() }); first >= 0 {
		of = operands[first].typ
	}
	id, constant := form.Ternary(op, of), true
	for i := range operands {
		operands[i] = x.prefer(operands[i], of)
		constant = constant && operands[i].isConstant()
		if operands[i].typ != of {
			id = form.None
		}
	}
	result := form.Describe(id).Result
	folded := fold(id, result, at, operands...)
	if folded.known && constant {
		return folded
	}
	return x.pinned(&ir.TernOp{At: x.pos(at), Op: op, First: x.node(operands[0]), Second: x.node(operands[1]), Third: x.node(operands[2])}, result, folded, at)
}

// fold applies a form to at most three operands, when all are known.
func fold(id form.ID, result ir.Type, at syntax.Pos, operands ...value) value {
	var bits [3]uint64
	for i := range operands {
		if !operands[i].known || i >= len(bits) {
			return value{}
		}
		bits[i] = operands[i].bits()
	}
	apply := operators.Scalar(id)
	if _, _, hasConstants := bounds(result); !hasConstants || apply == nil {
		return value{}
	}
	return typedValue(apply(bits[0], bits[1], bits[2]), result, at)
}

// condition gives a U32 or an untyped constant for the operand of `!`, `&&`, `||` or `while`.
func (x *expander) condition(v value) value {
	if v.class == undecided || v.class == fractional {
		v = x.concrete(v)
	}
	switch v = x.scalar(v); v.typ {
	case ir.U32, "":
		return v
	case ir.Bool:
		v = x.cast(v.unpinned(), ir.U32, v.at)
		v.truth = true
		return v
	default:
		return x.fail(v.at, rule.Condition, "the condition is "+v.describe()+", not u32 or bool", "convert it, as in `bool(x)`")
	}
}

func (x *expander) not(condition value, at syntax.Pos) value {
	if condition.class == untyped {
		return untypedValue(exact.OfTruth(condition.num.IsZero()), at)
	}
	return x.unary(ir.LogicalNot, condition, at)
}

// truthOf gives 1 or 0 for a condition.
func (x *expander) truthOf(condition value) value {
	if condition.truth {
		return condition
	}
	return x.binary(ir.Ne, condition, untypedValue(zero, condition.at), condition.at)
}

func (x *expander) logical(e *syntax.Binary) value {
	return x.shortCircuit(e.Op.Level == syntax.AndLevel, x.condition(x.expr(e.X)), func() value { return x.condition(x.expr(e.Y)) }, e.Pos)
}

// shortCircuit is `&&` if both must hold, and otherwise `||`. Where nobody could tell, it evaluates
// both sides and spares a branch.
func (x *expander) shortCircuit(both bool, left value, second func() value, at syntax.Pos) value {
	if left.isConstant() {
		if left.num.IsZero() == both {
			return x.truthOf(left)
		}
		return x.truthOf(second())
	}
	start, live, accesses := len(x.out), len(x.live), x.accesses
	right := second()
	if len(x.out) == start && x.accesses == accesses {
		if both {
			return x.binary(ir.And, left, right, at)
		}
		return x.binary(ir.Or, left, right, at)
	}
	guarded := x.take(start)
	x.release(live)
	result := x.copyOf(x.truthOf(left))
	x.set(result.variable, x.truthOf(right), at)
	guarded = append(guarded, x.take(len(x.out)-1)...)
	undecided := result
	if !both {
		undecided = x.not(result, at)
	}
	x.emit(&ir.If{At: x.pos(at), Cond: x.node(undecided), Then: guarded})
	result.truth = true
	return result
}
