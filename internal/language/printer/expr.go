package printer

import (
	"fmt"
	"math"
	"slices"

	numbers "github.com/isobyte/isobyte/internal/base/number"
	"github.com/isobyte/isobyte/internal/language/spelling"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// atomLevel is the precedence of what never needs parentheses.
const atomLevel = syntax.UnaryLevel + 1

func prefixOf(op ir.UnaryOp) string {
	if op == ir.LogicalNot {
		return "!"
	}
	return op.Symbol()
}

func levelOf(e ir.Expr) int {
	if e, ok := e.(*ir.BinOp); ok && e.Op.Symbol() != "" {
		return syntax.LevelOf(e.Op.Symbol())
	}
	if e, ok := e.(*ir.UnOp); ok && prefixOf(e.Op) != "" {
		return syntax.UnaryLevel
	}
	if e, ok := e.(*ir.LitF32); ok && math.Signbit(float64(e.Value)) {
		return syntax.UnaryLevel
	}
	return atomLevel
}

func isWord(e ir.Expr) bool {
	_, ok := e.(*ir.LitU32)
	return ok
}

// operand writes an expression that must bind at least at a level. With pin, a U32 literal gets the
// suffix that keeps the expression around it from being folded; other literals always have theirs.
func (p *printer) operand(e ir.Expr, level int, pin bool) {
	if levelOf(e) < level {
		p.write("(")
		defer p.write(")")
	}
	if p.expr(e); pin && isWord(e) {
		p.write(spelling.Type(ir.U32))
	}
}

func (p *printer) expr(e ir.Expr) {
	switch e := e.(type) {
	case ir.Literal:
		p.literal(e)
	case *ir.Var:
		p.name(e.Name)
	case *ir.Load:
		p.element(e.Buffer, e.Index)
	case *ir.BufLen:
		p.write(spelling.Len)
		p.list(1, func(int) { p.name(e.Buffer) })
	case *ir.InvocationId:
		p.write(syntax.InvocationID, letter(e.Axis))
	case *ir.WorkgroupId:
		p.write(syntax.WorkgroupID, letter(e.Axis))
	case *ir.LocalId:
		p.write(syntax.LocalID, letter(e.Axis))
	case *ir.NumWorkgroups:
		p.write(syntax.NumWorkgroups, letter(e.Axis))
	case *ir.BinOp:
		p.binary(e)
	case *ir.UnOp:
		p.unary(e)
	case *ir.TernOp:
		p.folding(spelling.Ternary(e.Op), e.First, e.Second, e.Third)
	case *ir.Call:
		p.call(e)
	case *ir.Select:
		p.pick(e)
	case *ir.Cast:
		p.cast(e)
	case *ir.Atomic:
		p.atomic(e)
	case *ir.Vector:
		p.write(spelling.Type(p.typeOf(e, p.variables)))
		p.arguments(e.Lanes, false)
	case *ir.Lane:
		p.operand(e.Value, atomLevel, true)
		p.write(letter(e.Lane))
	case *ir.TeamShuffle:
		p.write(spelling.TeamShuffle)
		p.arguments([]ir.Expr{e.Value, e.Lane}, false)
	case *ir.TeamBallot:
		p.write(spelling.TeamBallot)
		p.arguments([]ir.Expr{e.Cond}, false)
	case *ir.UniformLoad:
		p.write(spelling.UniformLoad)
		p.list(1, func(int) { p.element(e.Buffer, e.Index) })
	default:
		p.reject(e)
	}
}

func letter(lane uint32) string { return "." + spelling.Lanes[lane:lane+1] }

// literal writes a negative integer as its bits, since a minus sign would be an operator.
func (p *printer) literal(e ir.Literal) {
	of, bits := e.Type(), e.Bits()
	switch format := of.Format(); {
	case of == ir.U32:
		p.write(number(bits))
	case of == ir.Bool:
		p.write(format.Text(bits))
	case format.Kind == numbers.Unsigned:
		p.write(number(bits), spelling.Type(of))
	case format.Kind == numbers.Float && !format.IsFinite(bits):
		p.write(floatBits(bits))
	case format.Kind == numbers.Signed && format.Int(bits) < 0:
		p.write(fmt.Sprintf("0x%X", bits), spelling.Type(of))
	default:
		p.write(format.Text(bits), spelling.Type(of))
	}
}

func floatBits(bits uint64) string { return fmt.Sprintf("%s(0x%X)", spelling.Unary(ir.FromBits), bits) }

func (p *printer) element(buffer string, index ir.Expr) {
	p.name(buffer)
	p.write("[")
	p.expr(index)
	p.write("]")
}

func (p *printer) arguments(args []ir.Expr, pinFirst bool) {
	p.list(len(args), func(i int) { p.operand(args[i], 0, pinFirst && i == 0) })
}

// folding writes a call that would be folded if all its arguments were constants.
func (p *printer) folding(name string, args ...ir.Expr) {
	p.write(name)
	p.arguments(args, !slices.ContainsFunc(args, func(e ir.Expr) bool { return !isWord(e) }))
}

func (p *printer) cast(e *ir.Cast) {
	outer := p.inFloatCast
	p.inFloatCast = e.Target.Format().Kind == numbers.Float
	p.folding(spelling.Type(e.Target), e.Value)
	p.inFloatCast = outer
}

// pick keeps a choice between plain numbers from taking the type of a float that is cast from it.
func (p *printer) pick(e *ir.Select) {
	args := []ir.Expr{e.Cond, e.TrueVal, e.FalseVal}
	if !p.inFloatCast || !isWord(e.TrueVal) || !isWord(e.FalseVal) {
		p.folding(spelling.Select, args...)
		return
	}
	p.write(spelling.Select)
	p.list(len(args), func(i int) { p.operand(args[i], 0, i < 2) })
}

func (p *printer) binary(e *ir.BinOp) {
	pin := isWord(e.Right) || spelling.TakesCount(e.Op)
	if e.Op.Symbol() == "" {
		p.write(spelling.Binary(e.Op))
		p.arguments([]ir.Expr{e.Left, e.Right}, pin)
		return
	}
	level := levelOf(e)
	p.operand(e.Left, level, pin)
	p.write(" ", e.Op.Symbol(), " ")
	p.operand(e.Right, level+1, false)
}

func (p *printer) unary(e *ir.UnOp) {
	if prefixOf(e.Op) == "" {
		p.folding(spelling.Unary(e.Op), e.Operand)
		return
	}
	p.write(prefixOf(e.Op))
	if _, isFloat := e.Operand.(*ir.LitF32); isFloat {
		// A sign that touches a float is part of it.
		p.arguments([]ir.Expr{e.Operand}, false)
		return
	}
	p.operand(e.Operand, atomLevel, true)
}

func (p *printer) call(e *ir.Call) {
	if p.ops[e.OpID] == nil {
		p.folding(e.OpID, e.Args...)
		return
	}
	p.opName(e.OpID)
	p.arguments(e.Args, false)
}

func (p *printer) atomic(e *ir.Atomic) {
	p.write(spelling.Atomic(e.Op), "(")
	p.element(e.Buffer, e.Index)
	for _, operand := range []ir.Expr{e.Expected, e.Value} {
		if operand != nil {
			p.write(", ")
			p.expr(operand)
		}
	}
	p.write(")")
}
