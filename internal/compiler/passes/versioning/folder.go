package versioning

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/generated/operators"
	"github.com/isobyte/isobyte/internal/lir"
)

// folder builds operators on Words. It folds constants, so that a hopeless check shows at once.
type folder struct{ *lir.Builder }

// Apply implements bounds.Builder.
func (f folder) Apply(op form.ID, args ...*lir.Instr) *lir.Instr {
	var bits [3]uint64
	for i, arg := range args {
		if arg.Op != lir.Const {
			return f.Builder.Apply(op, args...)
		}
		bits[i] = arg.N
	}
	value := operators.Scalar(op)(bits[0], bits[1], bits[2])
	if info := form.Describe(op); info.Predicate || lir.ClassOf(info.Result) == lir.Bool {
		return f.Const(lir.Bool, value)
	}
	return f.Word(uint32(value))
}

// Select implements bounds.Builder.
func (f folder) Select(cond, x, y *lir.Instr) *lir.Instr {
	switch {
	case cond.IsConst(1):
		return x
	case cond.IsConst(0):
		return y
	}
	return f.Builder.Select(cond, x, y)
}

func (b *bounder) fold(op form.ID, x, y *lir.Instr) *lir.Instr {
	return folder{&b.Builder}.Apply(op, x, y)
}

func (b *bounder) both(x, y *lir.Instr) *lir.Instr {
	switch {
	case x.IsConst(0), y.IsConst(1), x == y:
		return x
	case y.IsConst(0), x.IsConst(1):
		return y
	}
	return b.Apply(form.Both, x, y)
}
