package flatten

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
	"github.com/isobyte/isobyte/ir"
)

func (f *flattener) expr(expr ir.Expr) value {
	f.checkSize()
	switch e := expr.(type) {
	case *ir.LitU32:
		return scalar(ir.U32, f.Word(e.Value))
	case *ir.LitI32:
		f.Use(form.LitI32)
		return scalar(ir.I32, f.Word(uint32(e.Value)))
	case *ir.LitBool:
		if e.Value {
			return scalar(ir.Bool, f.Const(lir.Bool, 1))
		}
		return scalar(ir.Bool, f.Const(lir.Bool, 0))
	case *ir.LitU64:
		f.useIfSplit(ir.U64, form.LitU64)
		return scalar(ir.U64, f.Const(lir.Wide, e.Value))
	case *ir.Var:
		return f.read(f.locals[e.Name])
	case *ir.Load:
		return f.load(f.buffers[e.Buffer], f.word(e.Index))
	case *ir.BufLen:
		return scalar(ir.U32, f.length(f.buffers[e.Buffer]))
	case *ir.InvocationId:
		f.Use(form.InvocationId)
		first := f.Apply(form.MulU32, f.Input(form.WorkgroupId, uint64(e.Axis)), f.Word(f.Size[e.Axis]))
		return scalar(ir.U32, f.Apply(form.AddU32, first, f.LocalID(e.Axis)))
	case *ir.WorkgroupId:
		return scalar(ir.U32, f.Input(form.WorkgroupId, uint64(e.Axis)))
	case *ir.LocalId:
		return scalar(ir.U32, f.LocalID(e.Axis))
	case *ir.NumWorkgroups:
		return scalar(ir.U32, f.Input(form.NumWorkgroups, lir.ParameterGroups+uint64(e.Axis)))
	case *ir.BinOp:
		f.Use(form.BinOp)
		left := f.expr(e.Left)
		return f.operate(form.Binary(e.Op, left.of), left, f.expr(e.Right))
	case *ir.UnOp:
		f.Use(form.UnOp)
		operand := f.expr(e.Operand)
		return f.operate(form.Unary(e.Op, operand.of), operand, value{})
	case *ir.Call:
		return f.call(e)
	case *ir.Select:
		return f.pick(e)
	case *ir.Cast:
		return f.cast(f.expr(e.Value), e.Target)
	case *ir.Atomic:
		return f.atomic(e)
	case *ir.Vector:
		return f.vector(e)
	case *ir.Lane:
		f.Use(form.Lane)
		return scalar(ir.U32, f.toWords(f.expr(e.Value))[e.Lane])
	default:
		f.reject(expr)
		return scalar(ir.U32, f.Word(0))
	}
}

// useIfSplit notes a U64 form that the builder is about to do word by word.
func (f *flattener) useIfSplit(of ir.Type, ids ...form.ID) {
	if of == ir.U64 && f.Split() {
		for _, id := range ids {
			f.Use(id)
		}
	}
}

func (f *flattener) read(bound *local) value {
	v := bound.value
	for i, variable := range bound.variables {
		f.useIfSplit(v.of, form.LetU64, form.AssignU64, form.VarU64)
		v.parts[i] = f.Get(variable)
	}
	return v
}

// operate applies an operator lane by lane. A scalar right operand serves every lane.
func (f *flattener) operate(id form.ID, left, right value) value {
	result := value{of: form.Describe(id).Result}
	for i, part := range left.parts {
		switch {
		case part == nil:
		case right.parts[0] == nil:
			result.parts[i] = f.Call(id, part)
		case right.parts[i] == nil:
			result.parts[i] = f.Call(id, part, right.parts[0])
		default:
			result.parts[i] = f.Call(id, part, right.parts[i])
		}
	}
	return result
}

func (f *flattener) pick(e *ir.Select) value {
	cond := f.truth(e.Cond)
	result := f.expr(e.TrueVal)
	f.useIfSplit(result.of, form.SelectU64)
	for i, other := range f.expr(e.FalseVal).parts {
		if other != nil {
			result.parts[i] = f.Select(cond, result.parts[i], other)
		}
	}
	return result
}

func (f *flattener) cast(v value, to ir.Type) value {
	f.Use(form.Cast)
	id := form.CastOf(v.of, to)
	if f.Native(id) {
		return scalar(to, f.Apply(id, v.parts[0]))
	}
	f.Use(id)
	return f.fromWords(to, f.Expansions(id)(&f.Builder, f.toWords(v)))
}

func (f *flattener) vector(e *ir.Vector) value {
	f.Use(form.Vector)
	v := value{of: ir.Vec2U32}
	if len(e.Lanes) == 4 {
		v.of = ir.Vec4U32
	}
	for i, lane := range e.Lanes {
		v.parts[i] = f.word(lane)
	}
	return v
}

func (f *flattener) call(e *ir.Call) value {
	f.Use(form.Call)
	args := make([]value, len(e.Args))
	for i, arg := range e.Args {
		args[i] = f.expr(arg)
	}
	op, own := f.ops[e.OpID]
	if !own {
		id, words := form.Named(e.OpID), make([]*lir.Instr, len(args))
		for i, arg := range args {
			words[i] = arg.parts[0]
		}
		return scalar(form.Describe(id).Result, f.Call(id, words...))
	}
	caller := f.locals
	f.locals = map[string]*local{}
	defer func() { f.locals = caller }()
	for i, param := range op.Params {
		f.bind(param.Name, args[i])
	}
	f.statements(op.Body)
	return f.expr(op.Result)
}
