package flatten

import (
	"cmp"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/lir"
	"github.com/isobyte/isobyte/ir"
)

func (f *flattener) expr(expr ir.Expr) value {
	f.checkSize()
	switch e := expr.(type) {
	case ir.Literal:
		return f.literal(e)
	case *ir.Var:
		return f.read(f.locals[e.Name])
	case *ir.Load:
		return f.load(f.buffers[e.Buffer], f.word(e.Index), f.guardedLoad)
	case *ir.UniformLoad:
		return f.uniformLoad(e)
	case *ir.TeamShuffle:
		return f.shuffle(e)
	case *ir.TeamBallot:
		return f.ballot(e)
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
		return f.operate(form.Unary(e.Op, operand.of), operand)
	case *ir.TernOp:
		f.Use(form.TernOp)
		first := f.expr(e.First)
		return f.operate(form.Ternary(e.Op, first.of), first, f.expr(e.Second), f.expr(e.Third))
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
		whole := f.expr(e.Value)
		return scalar(whole.of.Part(), f.toWords(whole)[e.Lane])
	default:
		f.reject(expr)
		return scalar(ir.U32, f.Word(0))
	}
}

func (f *flattener) literal(e ir.Literal) value {
	of := e.Type()
	if of != of.Register() {
		f.Use(form.Named(e.Variant()))
	}
	f.useIfSplit(of, form.LitU64)
	return scalar(of, f.Const(lir.ClassOf(of), e.Bits()))
}

// useIfSplit notes a U64 form that the builder is about to do word by word.
func (f *flattener) useIfSplit(of ir.Type, ids ...form.ID) {
	if of.Register() == ir.U64 && f.Split() {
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

// operate applies a form lane by lane. A scalar operand serves every lane.
func (f *flattener) operate(id form.ID, operands ...value) value {
	result := value{of: form.Describe(id).Result}
	var room [3]*lir.Instr
	for lane := range result.of.Lanes() {
		args := room[:len(operands)]
		for i := range operands {
			args[i] = cmp.Or(operands[i].parts[lane], operands[i].parts[0])
		}
		result.parts[lane] = f.Call(id, args...)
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
	if !form.Describe(id).ByWords || f.Native(id) {
		return f.operate(id, v)
	}
	f.Use(id)
	return f.fromWords(to, f.Expansions(id)(&f.Builder, f.toWords(v)))
}

func (f *flattener) vector(e *ir.Vector) value {
	f.Use(form.Vector)
	var v value
	for i, lane := range e.Lanes {
		part := f.expr(lane)
		v.of, v.parts[i] = variant.VectorOf(part.of, len(e.Lanes)), part.parts[0]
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
