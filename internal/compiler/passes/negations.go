package passes

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/lir"
)

// negationRounds bounds the search through variables and memory. Past it, every value counts as negated.
const negationRounds = 6

// hideNegations works round NVIDIA's assembler, which fuses an integer minimum or maximum with the
// addition or other such choice before it, and may then drop a negation: max(max(a, -a), b) gives max(a, b).
// So an operand that a compiler could find to be negated passes through a word that the host leaves 0:
//
//	Max(a, n)  =>  Max(a, n | zero)
//
// A compiler also makes such choices of a comparison and a Select or an If, and of a loop's bounds.
func hideNegations(k *lir.Kernel, _ *Options) {
	n := &negations{negated: make([]bool, k.Count()), chosen: make([]bool, k.Count()), buffers: map[*lir.Buffer]bool{}}
	n.find(k.Body)
	b := &lir.Builder{Kernel: k}
	atRisk := func(in *lir.Instr) bool { return slices.ContainsFunc(n.ordered(in), n.isNegated) }
	k.Body = replaceEach(b, k.Body, atRisk, func(in *lir.Instr) {
		operands := n.ordered(in)
		for i, operand := range operands {
			if n.isNegated(operand) {
				operands[i] = b.Apply(form.BitOrU32, operand, b.Input(form.BufLen, lir.ParameterZero))
			}
		}
		b.Add(in)
	})
}

type negations struct {
	// negated marks, by ID, the values and variables that may come from a negation, and chosen the
	// values that a Select or a variable takes.
	negated, chosen []bool
	buffers         map[*lir.Buffer]bool
	// spreading is set when a variable or a buffer has just been found to hold such a value.
	spreading bool
}

func (n *negations) find(body []*lir.Instr) {
	for range negationRounds {
		n.spreading = false
		lir.Walk(body, n.visit)
		if !n.spreading {
			return
		}
	}
}

func (n *negations) isNegated(in *lir.Instr) bool {
	return in.Op != lir.Const && (n.spreading || n.negated[in.ID])
}

func (n *negations) visit(in *lir.Instr) {
	switch in.Op {
	case lir.Let:
		n.chosen[in.Args[0].ID] = true
		n.negated[in.ID] = n.negated[in.ID] || n.negated[in.Args[0].ID]
	case lir.Assign:
		variable, value := in.Args[0].ID, in.Args[1].ID
		n.chosen[value] = true
		if n.negated[value] && !n.negated[variable] {
			n.negated[variable], n.spreading = true, true
		}
	case lir.Store:
		if n.negated[in.Args[1].ID] && !n.buffers[in.Buffer] {
			n.buffers[in.Buffer], n.spreading = true, true
		}
	case lir.Load:
		n.negated[in.ID] = n.buffers[in.Buffer]
	case lir.Var, lir.Loop:
		n.negated[in.ID] = n.negated[in.Args[0].ID]
	case lir.Pure:
		if in.Form == form.SelectU32 {
			n.chosen[in.Args[1].ID], n.chosen[in.Args[2].ID] = true, true
		}
		inherits := slices.ContainsFunc(in.Args, func(arg *lir.Instr) bool { return n.negated[arg.ID] })
		n.negated[in.ID] = mayNegate(in) || inherits && in.Class != lir.Bool && !roundsAFloat(in.Form)
	default:
	}
}

// mayNegate reports whether a compiler could turn an instruction into a negation, once it knows more of the operands.
func mayNegate(in *lir.Instr) bool {
	mayBe := func(test func(low int32) bool) bool {
		last := in.Args[len(in.Args)-1]
		return last.Op != lir.Const || test(int32(last.N))
	}
	switch in.Form {
	case form.NegateU32, form.NegateU64, form.BitNotU32, form.BitNotU64:
		return true
	case form.SubU32, form.SubU64:
		return in.Args[1].Op != lir.Const
	case form.MulU32, form.MulU64:
		return mayBe(func(factor int32) bool { return factor < 0 })
	case form.BitXorU32, form.BitXorU64:
		return mayBe(func(mask int32) bool { return mask == -1 })
	}
	return false
}

// roundsAFloat reports whether a form is the hardware's float arithmetic, through which no integer is traced.
func roundsAFloat(id form.ID) bool {
	switch id {
	case form.FlushingAdd, form.FlushingSub, form.FlushingMul, form.FlushingFma, form.RoughReciprocal, form.RoughInverseRoot:
		return true
	}
	return form.Describe(id).Result == variant.F32
}

// ordered gives the operands of which an instruction may take the lesser or the greater.
func (n *negations) ordered(in *lir.Instr) []*lir.Instr {
	switch in.Form {
	case form.MinU32, form.MaxU32, form.MinI32, form.MaxI32, form.AbsDiffU32, form.SaturatingAddU32, form.SaturatingSubU32:
		return in.Args
	case form.LtU32, form.GtU32, form.LeU32, form.GeU32, form.LtI32, form.GtI32, form.LeI32, form.GeI32:
		if slices.ContainsFunc(in.Args, func(arg *lir.Instr) bool { return arg.Op != lir.Const && n.chosen[arg.ID] }) {
			return in.Args
		}
	case form.DivU32, form.ModU32:
		// The guard raises the divisor to 1.
		if !in.Bare {
			return in.Args[1:]
		}
	}
	if in.Op == lir.Loop {
		return in.Args
	}
	return nil
}
