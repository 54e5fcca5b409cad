package flatten

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/lir"
	"github.com/isobyte/isobyte/ir"
)

func (f *flattener) findAssigned(body []ir.Stmt) {
	for _, stmt := range body {
		if assign, ok := stmt.(*ir.Assign); ok {
			f.assigned[assign.Name] = true
		}
		variant.Children(stmt, func(*ir.Expr) {}, func(inner *[]ir.Stmt) { f.findAssigned(*inner) })
	}
}

func (f *flattener) statements(body []ir.Stmt) {
	for _, stmt := range body {
		f.statement(stmt)
	}
}

func (f *flattener) statement(stmt ir.Stmt) {
	switch s := stmt.(type) {
	case *ir.Let:
		f.bind(s.Name, f.expr(s.Value))
	case *ir.Assign:
		v := f.expr(s.Value)
		for i, variable := range f.locals[s.Name].variables {
			if part := v.parts[i]; part.Name == "" && part.Op != lir.Const {
				part.Name = s.Name
			}
			f.Set(variable, v.parts[i])
		}
	case *ir.Store:
		index := f.word(s.Index)
		f.store(f.buffers[s.Buffer], index, f.expr(s.Value))
	case *ir.If:
		in := f.If(f.truth(s.Cond), func() { f.statements(s.Then) })
		in.Else = f.Nest(func() { f.statements(s.Otherwise) })
	case *ir.Loop:
		from := f.word(s.From)
		f.Loop(from, f.word(s.To), func(counter *lir.Instr) {
			counter.N = f.NewSourceLoop(s.At)
			counter.Name, f.locals[s.Var] = s.Var, &local{value: scalar(ir.U32, counter)}
			f.statements(s.Body)
		})
	case *ir.Return:
		f.Emit(lir.Return, lir.Void)
	case *ir.Block:
		f.Use(form.Block)
		f.statements(ir.TargetBody(s))
	case *ir.Barrier:
		f.Emit(lir.Barrier, lir.Void)
	case *ir.Break:
		f.Emit(lir.Exit, lir.Void).Form = form.Break
	default:
		f.reject(stmt)
	}
}
