package passes

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/lir"
)

// holdFloats gives floats their own class on a target that has one. All other passes see them as
// Words, and some compilers would really move each between two kinds of register.
//
//	%x = Load @in %i           %x = Load @in %i; %0:Float = AsFloat %x
//	%y = Mul.F32 %x %x         %y:Float = Mul.F32 %0 %0; %1 = AsBits %y
//	Store @out %i %y           Store @out %i %1
//
// A Select stays in Words, where it needs no branch.
func holdFloats(k *lir.Kernel, _ *Options) {
	if !k.Native(form.AsFloat) {
		return
	}
	h := &floatHolder{Builder: lir.Builder{Kernel: k}, converted: make([]*lir.Instr, k.Count())}
	h.classify()
	lir.Walk(k.Body, func(in *lir.Instr) {
		for i, arg := range in.Args {
			if arg.Op != lir.Const && needsConversion(in, i) {
				in.Args[i] = h.conversionOf(arg)
			}
		}
	})
	k.Body = h.Nest(func() { h.place(k.Body) })
}

type floatHolder struct {
	lir.Builder
	// converted holds, by ID, each result in the other class.
	converted []*lir.Instr
}

// classify makes a Float of each result of float arithmetic, and of each variable that may be given one.
func (h *floatHolder) classify() {
	copies := map[*lir.Instr][]*lir.Instr{}
	var floats []*lir.Instr
	lir.Walk(h.Body, func(in *lir.Instr) {
		switch in.Op {
		case lir.Let, lir.Var:
			copies[in.Args[0]] = append(copies[in.Args[0]], in)
		case lir.Assign:
			copies[in.Args[1]] = append(copies[in.Args[1]], in.Args[0])
		case lir.Pure:
			if in.Class == lir.Word && form.Describe(in.Form).Result == variant.F32 {
				floats = append(floats, in)
			}
		default:
		}
	})
	for len(floats) > 0 {
		in := floats[0]
		floats = floats[1:]
		if in.Class != lir.Float {
			in.Class = lir.Float
			floats = append(floats, copies[in]...)
		}
	}
}

func needsConversion(in *lir.Instr, operand int) bool {
	return takesFloat(in, operand) != (in.Args[operand].Class == lir.Float)
}

func takesFloat(in *lir.Instr, operand int) bool {
	switch in.Op {
	case lir.Let, lir.Var:
		return in.Class == lir.Float
	case lir.Assign:
		return in.Args[0].Class == lir.Float
	case lir.Pure:
		types := form.Describe(in.Form).Operands
		return operand < len(types) && types[operand] == variant.F32
	default:
		return false
	}
}

func (h *floatHolder) conversionOf(value *lir.Instr) *lir.Instr {
	if h.converted[value.ID] == nil {
		h.converted[value.ID] = h.convert(value)
	}
	return h.converted[value.ID]
}

func (h *floatHolder) convert(value *lir.Instr) *lir.Instr {
	if value.Class == lir.Float {
		return h.NewPure(form.AsBits, lir.Word, value)
	}
	return h.NewPure(form.AsFloat, lir.Float, value)
}

// place converts a result where it is made, and so outside the loops that only read it. A constant
// is converted where it is read.
func (h *floatHolder) place(block []*lir.Instr) {
	for _, in := range block {
		for i, arg := range in.Args {
			if arg.Op == lir.Const && needsConversion(in, i) {
				in.Args[i] = h.Add(h.convert(arg))
			}
		}
		h.Add(in)
		if !in.IsNest() {
			h.placeConversion(in)
			continue
		}
		in.Body = h.Nest(func() {
			h.placeConversion(in)
			h.place(in.Body)
		})
		in.Else = h.Nest(func() { h.place(in.Else) })
	}
}

func (h *floatHolder) placeConversion(value *lir.Instr) {
	if conversion := h.converted[value.ID]; conversion != nil {
		h.Add(conversion)
	}
}
