package ir

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/base/rule"
)

// operandOf is what an expression knows of the node that holds it.
type operandOf struct {
	at    Pos
	depth int32
	// cell is non-uniform when the expression is.
	cell cell
}

// expr checks an expression and gives its type.
func (c *checker) expr(e Expr, parent operandOf) Type {
	if !c.enter(e, "an operand", parent.at) {
		return faulty
	}
	to := operandOf{at: e.Pos(), depth: parent.depth + 1, cell: parent.cell}
	if to.depth > limit.ExprDepth {
		if !c.tooDeep {
			c.fault(to.at, rule.Limit, fmt.Sprintf("an expression is more than %d deep", limit.ExprDepth), "name some of its parts with Let")
		}
		c.tooDeep = true
		return faulty
	}
	allowed := c.use(e.Variant(), e.Since(), to.at)
	switch e := e.(type) {
	case Literal:
		return e.Type()
	case *Var:
		v := c.variable(e.Name, e.At)
		c.flow.link(v.cell, to.cell)
		return v.of
	case *Load:
		return c.load(e, to)
	case *BufLen:
		c.buffer(e.Buffer, e)
		return U32
	case *InvocationId:
		c.flow.diverge(to.cell, e)
		return c.id(e, e.Axis, allowed)
	case *LocalId:
		c.flow.diverge(to.cell, e)
		return c.id(e, e.Axis, allowed)
	case *WorkgroupId:
		return c.id(e, e.Axis, allowed)
	case *NumWorkgroups:
		return c.id(e, e.Axis, allowed)
	case *BinOp:
		return c.binary(e, to)
	case *UnOp:
		return c.unary(e, to)
	case *TernOp:
		return c.ternary(e, to)
	case *Call:
		return c.call(e, to)
	case *Select:
		return c.choice(e, to)
	case *Cast:
		return c.cast(e, to)
	case *Atomic:
		return c.atomic(e, to)
	case *Vector:
		return c.vector(e, to, allowed)
	case *Lane:
		return c.lane(e, to, allowed)
	case *TeamShuffle:
		return c.shuffle(e, to, allowed)
	case *TeamBallot:
		return c.ballot(e, to, allowed)
	case *UniformLoad:
		return c.uniformLoad(e, to, allowed)
	default:
		c.reject(e)
		return faulty
	}
}

func (c *checker) want(got, wanted Type, code Code, what string, at Pos) {
	if got != wanted && got != faulty && wanted != faulty {
		c.fault(at, code, fmt.Sprintf("%s is %s, not %s", what, got, wanted), fmt.Sprintf("cast it to %s", wanted))
	}
}

func (c *checker) condition(got Type, at Pos) {
	if got != U32 && got != Bool && got != faulty {
		c.fault(at, rule.Condition, fmt.Sprintf("the condition is %s, not U32 or Bool", got), "cast it to Bool")
	}
}

func (c *checker) id(e Expr, axis uint32, allowed bool) Type {
	if allowed && c.inEntry(e) && axis > 2 {
		c.fault(e.Pos(), rule.Axis, fmt.Sprintf("%s has axis %d", e.Variant(), axis), "use 0, 1 or 2")
	}
	return U32
}

func (c *checker) binary(e *BinOp, to operandOf) Type {
	allowed := useMember(c, e.Op, "operator", e.At)
	left, right := c.expr(e.Left, to), c.expr(e.Right, to)
	if left == faulty {
		return faulty
	}
	id := form.Binary(e.Op, left)
	info := form.Describe(id)
	switch {
	case id != form.None && right == info.Operands[1]:
		if allowed {
			c.useForm(id, e.At)
		}
		return info.Result
	case !allowed:
	case id == form.None:
		c.fault(e.At, rule.Operands, fmt.Sprintf("%s does not take %s", e.Op, left), c.castTo(func(t Type) form.ID { return form.Binary(e.Op, t) }))
	case right != faulty:
		c.fault(e.At, rule.Operands, fmt.Sprintf("%s does not take %s and %s", e.Op, left, right), fmt.Sprintf("cast the right operand to %s", info.Operands[1]))
	}
	return faulty
}

func (c *checker) unary(e *UnOp, to operandOf) Type {
	allowed := useMember(c, e.Op, "operator", e.At)
	operand := c.expr(e.Operand, to)
	id := form.Unary(e.Op, operand)
	switch {
	case !allowed || operand == faulty:
	case id == form.None:
		c.fault(e.At, rule.Operands, fmt.Sprintf("%s does not take %s", e.Op, operand), c.castTo(func(t Type) form.ID { return form.Unary(e.Op, t) }))
	default:
		c.useForm(id, e.At)
	}
	return form.Describe(id).Result
}

func (c *checker) ternary(e *TernOp, to operandOf) Type {
	allowed := useMember(c, e.Op, "operator", e.At)
	first, second, third := c.expr(e.First, to), c.expr(e.Second, to), c.expr(e.Third, to)
	id := form.Ternary(e.Op, first)
	info := form.Describe(id)
	switch {
	case !allowed || first == faulty:
	case id == form.None:
		c.fault(e.At, rule.Operands, fmt.Sprintf("%s does not take %s", e.Op, first), c.castTo(func(t Type) form.ID { return form.Ternary(e.Op, t) }))
	default:
		c.useForm(id, e.At)
		c.want(second, info.Operands[1], rule.Operands, "the second operand", e.At)
		c.want(third, info.Operands[2], rule.Operands, "the third operand", e.At)
	}
	return info.Result
}

// castTo words a fix from the types at which the program's spec has a form.
func (c *checker) castTo(formAt func(Type) form.ID) string {
	var names []string
	for _, t := range variant.Types() {
		if id := formAt(t); id != form.None && c.spec.Includes(form.Describe(id).Since) {
			names = append(names, string(t))
		}
	}
	return "cast to " + strings.Join(names, " or ")
}

func (c *checker) choice(e *Select, to operandOf) Type {
	c.condition(c.expr(e.Cond, to), e.At)
	yes, no := c.expr(e.TrueVal, to), c.expr(e.FalseVal, to)
	if yes == no {
		return yes
	}
	if yes != faulty && no != faulty {
		c.fault(e.At, rule.Mismatch, fmt.Sprintf("the arms of Select are %s and %s", yes, no), "cast them to one type")
	}
	return faulty
}

func (c *checker) cast(e *Cast, to operandOf) Type {
	allowed := useMember(c, e.Target, "target type", e.At)
	from := c.expr(e.Value, to)
	switch id := form.CastOf(from, e.Target); {
	case !allowed:
		return faulty
	case e.Target.Opaque():
		c.fault(e.At, rule.CastToBytes, fmt.Sprintf("cannot cast to %s, which has no values", e.Target), "cast to U32")
		return faulty
	case e.Target.Narrow():
		c.fault(e.At, rule.CastToBytes, fmt.Sprintf("cannot cast to %s, which is for elements only", e.Target), fmt.Sprintf("cast to %s; a store narrows it", e.Target.Value()))
		return faulty
	case id != form.None:
		c.useForm(id, e.At)
	case from != faulty:
		c.fault(e.At, rule.Cast, fmt.Sprintf("cannot cast %s to %s", from, e.Target), c.castTo(func(t Type) form.ID { return form.CastOf(from, t) }))
	}
	return e.Target
}

func (c *checker) vector(e *Vector, to operandOf, allowed bool) Type {
	// The first lane decides the type of the others.
	of := U32
	for i, lane := range e.Lanes {
		got := c.expr(lane, to)
		if i == 0 && variant.VectorOf(got, 2)+variant.VectorOf(got, 4) != "" {
			of = got
		}
		if allowed {
			c.want(got, of, rule.Mismatch, "a lane", e.At)
		}
		if c.exhausted() {
			return faulty
		}
	}
	vector := variant.VectorOf(of, len(e.Lanes))
	switch {
	case !allowed:
	case vector == faulty:
		c.fault(e.At, rule.Mismatch, fmt.Sprintf("a Vector has %d lanes", len(e.Lanes)), "give it 2 or 4")
	default:
		useMember(c, vector, "type", e.At)
	}
	return vector
}

func (c *checker) lane(e *Lane, to operandOf, allowed bool) Type {
	of := c.expr(e.Value, to)
	switch {
	case !allowed || of == faulty:
	case of.Part() == "":
		c.fault(e.At, rule.Mismatch, fmt.Sprintf("%s has no lanes", of), "take a lane of a vector or a U64")
	case e.Lane >= of.Words():
		c.fault(e.At, rule.Mismatch, fmt.Sprintf("%s has no lane %d", of, e.Lane), fmt.Sprintf("use one below %d", of.Words()))
	}
	return cmp.Or(of.Part(), U32)
}
