package code

import (
	"cmp"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	bits "github.com/isobyte/isobyte/internal/base/word"
	"github.com/isobyte/isobyte/internal/generated/operators"
	"github.com/isobyte/isobyte/ir"
)

// expr emits an expression's steps. Go calls functions left to right, which is the spec's order.
func (c *compiler) expr(e ir.Expr) value {
	switch e := e.(type) {
	case ir.Literal:
		return c.literal(e)
	case *ir.Var:
		return c.read(e.Name)
	case *ir.BufLen:
		return word(ir.U32, c.input(BufLen, uint32(c.buffers[e.Buffer])))
	case *ir.InvocationId:
		return word(ir.U32, c.input(InvocationID, e.Axis))
	case *ir.WorkgroupId:
		return word(ir.U32, c.input(WorkgroupID, e.Axis))
	case *ir.LocalId:
		return word(ir.U32, c.input(LocalID, e.Axis))
	case *ir.NumWorkgroups:
		return word(ir.U32, c.input(NumWorkgroups, e.Axis))
	case *ir.Load:
		return c.load(e, e.Buffer, c.expr(e.Index))
	case *ir.UniformLoad:
		return c.uniformLoad(e)
	case *ir.TeamShuffle:
		return c.shuffle(e)
	case *ir.TeamBallot:
		return c.ballot(e)
	case *ir.Atomic:
		return c.atomic(e)
	case *ir.BinOp:
		left, right := c.expr(e.Left), c.expr(e.Right)
		return c.compute(form.Binary(e.Op, left.of), left, right)
	case *ir.UnOp:
		operand := c.expr(e.Operand)
		return c.compute(form.Unary(e.Op, operand.of), operand)
	case *ir.TernOp:
		first, second, third := c.expr(e.First), c.expr(e.Second), c.expr(e.Third)
		return c.compute(form.Ternary(e.Op, first.of), first, second, third)
	case *ir.Cast:
		operand := c.expr(e.Value)
		return c.compute(form.CastOf(operand.of, e.Target), operand)
	case *ir.Call:
		return c.call(e)
	case *ir.Select:
		return c.choose(c.expr(e.Cond), c.expr(e.TrueVal), c.expr(e.FalseVal))
	case *ir.Vector:
		return c.vector(e)
	case *ir.Lane:
		return c.lane(c.expr(e.Value), int(e.Lane))
	default:
		c.reject(e)
		return value{}
	}
}

func (c *compiler) literal(e ir.Literal) value {
	v, words := value{of: e.Type()}, []uint32{bits.Lo(e.Bits()), bits.Hi(e.Bits())}
	for i := range v.registers() {
		v.words[i] = c.input(Literal, words[i])
	}
	return v
}

func (c *compiler) compute(id form.ID, operands ...value) value {
	info := form.Describe(id)
	return c.computeLanes(cmp.Or(info.Like, id), info.Result, info.Like != form.None, operands...)
}

// computeLanes applies a form to whole operands, or when it is borrowed to each lane of a vector.
func (c *compiler) computeLanes(id form.ID, of ir.Type, borrowed bool, operands ...value) value {
	result := c.allocate(of)
	if !borrowed || of.Lanes() == 1 {
		c.emit(Step{Compute: operators.Columns(id)}, append(operands, result)...)
	} else {
		for lane, register := range result.registers() {
			var words []value
			for _, operand := range operands {
				// A shift count is one word for all lanes.
				words = append(words, word(ir.U32, operand.words[lane%len(operand.registers())]))
			}
			c.emit(Step{Compute: operators.Columns(id)}, append(words, word(ir.U32, register))...)
		}
	}
	c.release(operands...)
	return result
}

// convert applies the form of a load or a store, if the element has one.
func (c *compiler) convert(id form.ID, v value) value {
	if id == form.None {
		return v
	}
	return c.computeLanes(id, v.of, true, v)
}

func (c *compiler) load(e ir.Expr, name string, index value) value {
	buffer := c.buffers[name]
	element := c.program.Buffers[buffer].Element
	result := c.allocate(element.Value())
	c.access(Step{Action: Load, Node: e, Buffer: buffer}, index, result)
	c.release(index)
	if element.Register() == ir.Bool {
		result = c.compute(form.CastU32Bool, result)
		result.of = element
	}
	return c.convert(form.DecodeOf(element), result)
}

func (c *compiler) atomic(e *ir.Atomic) value {
	buffer, index, expected := c.buffers[e.Buffer], c.expr(e.Index), word(ir.U32, c.input(Literal, 0))
	if e.Expected != nil {
		expected = c.expr(e.Expected)
	}
	declared := &c.program.Buffers[buffer]
	operand, result := c.expr(e.Value), c.allocate(declared.Element)
	update := operators.Scalar(form.AtomicOn(e.Op, declared.Access, declared.Element))
	c.access(Step{Action: Atomic, Node: e, Buffer: buffer, Update: update}, index, operand, expected, result)
	c.release(index, operand, expected)
	c.finish(Jump) // Lets a schedule switch invocations between any two atomics.
	return result
}

func (c *compiler) call(e *ir.Call) value {
	args := make([]value, len(e.Args))
	for i, arg := range e.Args {
		args[i] = c.expr(arg)
	}
	op := c.ops[e.OpID]
	if op == nil {
		return c.compute(form.Named(e.OpID), args...)
	}
	caller, height := c.variables, len(c.live)
	c.variables = map[string]variable{}
	for i, param := range op.Params {
		c.variables[param.Name] = variable{value: c.hold(args[i])}
	}
	for _, s := range op.Body {
		c.stmt(s)
	}
	result := c.own(c.expr(op.Result))
	c.leave(height)
	c.variables = caller
	return result
}

func (c *compiler) choose(cond, yes, no value) value {
	result := c.allocate(yes.of)
	for i, register := range result.registers() {
		c.emit(Step{Action: Choose}, cond, word(ir.U32, yes.words[i]), word(ir.U32, no.words[i]), word(ir.U32, register))
	}
	c.release(cond, yes, no)
	return result
}

func (c *compiler) vector(e *ir.Vector) value {
	var result value
	for i, lane := range e.Lanes {
		v := c.expr(lane)
		result.of, result.words[i] = variant.VectorOf(v.of, len(e.Lanes)), v.words[0]
	}
	return result
}

func (c *compiler) lane(v value, lane int) value {
	for i, register := range v.registers() {
		if i != lane {
			c.release(word(ir.U32, register))
		}
	}
	return word(v.of.Part(), v.words[lane])
}
