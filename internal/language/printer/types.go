package printer

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/ir"
)

// resultOf finds the type of an op's result, which a func states and the IR does not.
func (p *printer) resultOf(op *ir.Op) ir.Type {
	if result, found := p.results[op.ID]; found {
		return result
	}
	variables := map[string]ir.Type{}
	for _, param := range op.Params {
		variables[param.Name] = param.Type
	}
	for _, s := range op.Body {
		if let, ok := s.(*ir.Let); ok {
			variables[let.Name] = p.typeOf(let.Value, variables)
		}
	}
	p.results[op.ID] = p.typeOf(op.Result, variables)
	return p.results[op.ID]
}

// typeOf gives the type of an expression of a valid program.
func (p *printer) typeOf(e ir.Expr, variables map[string]ir.Type) ir.Type {
	switch e := e.(type) {
	case ir.Literal:
		return e.Type()
	case *ir.BufLen, *ir.InvocationId, *ir.WorkgroupId, *ir.LocalId, *ir.NumWorkgroups, *ir.TeamBallot:
		return ir.U32
	case *ir.Load:
		return p.elements[e.Buffer].Value()
	case *ir.UniformLoad:
		return p.elements[e.Buffer].Value()
	case *ir.TeamShuffle:
		return p.typeOf(e.Value, variables)
	case *ir.Atomic:
		return p.elements[e.Buffer]
	case *ir.Lane:
		return p.typeOf(e.Value, variables).Part()
	case *ir.Var:
		return variables[e.Name]
	case *ir.BinOp:
		return form.Describe(form.Binary(e.Op, p.typeOf(e.Left, variables))).Result
	case *ir.UnOp:
		return form.Describe(form.Unary(e.Op, p.typeOf(e.Operand, variables))).Result
	case *ir.TernOp:
		return form.Describe(form.Ternary(e.Op, p.typeOf(e.First, variables))).Result
	case *ir.Call:
		if op := p.ops[e.OpID]; op != nil {
			return p.resultOf(op)
		}
		return form.Describe(form.Named(e.OpID)).Result
	case *ir.Select:
		return p.typeOf(e.TrueVal, variables)
	case *ir.Cast:
		return e.Target
	case *ir.Vector:
		return variant.VectorOf(p.typeOf(e.Lanes[0], variables), len(e.Lanes))
	default:
		p.reject(e)
		return ""
	}
}
