package floats

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// computeExactly appends the stretch with the spec's own operators, and gives the steps' results.
func (s *stretch) computeExactly(b *lir.Builder) copies {
	var operators []form.ID
	for _, step := range s.steps {
		if !slices.Contains(operators, step.Form) {
			operators = append(operators, step.Form)
		}
	}
	if len(s.steps) > len(operators) {
		return s.loopOverSteps(b, operators)
	}
	copied := copies{}
	for _, in := range s.instrs {
		copied.add(b, in)
	}
	return copied
}

// loopOverSteps takes one step in each pass of a loop. That is slower than a row of expansions, but
// they run to hundreds of instructions, and so a driver compiles each only once. Each pass repeats
// the plain operations, which are right up to its own step. It uses no array, since WGSL would zero
// that even where the loop never runs.
func (s *stretch) loopOverSteps(b *lir.Builder, operators []form.ID) copies {
	results := make([]lir.Variable, len(s.steps))
	for i := range results {
		results[i] = b.Declare("exact", b.Word(0))
	}
	read := func() copies {
		copied := copies{}
		for i, step := range s.steps {
			copied[step] = b.Get(results[i])
		}
		return copied
	}
	b.Loop(b.Word(0), b.Word(uint32(len(s.steps))), func(turn *lir.Instr) {
		turn.Name = "step"
		copied := read()
		for _, in := range s.instrs {
			if copied[in] == nil {
				copied.add(b, in)
			}
		}
		isTurn := func(i int) *lir.Instr { return b.Apply(form.EqU32, turn, b.Word(uint32(i))) }
		var operands []*lir.Instr
		for i, step := range s.steps {
			for n, operand := range copied.operands(step) {
				if n == len(operands) {
					operands = append(operands, operand)
				}
				operands[n] = b.Select(isTurn(i), operand, operands[n])
			}
		}
		result := s.takeStep(b, turn, operators, operands)
		for i, step := range s.steps {
			b.Set(results[i], b.Select(isTurn(i), result, copied[step]))
		}
	})
	return read()
}

// takeStep applies the operator of the step whose turn it is.
func (s *stretch) takeStep(b *lir.Builder, turn *lir.Instr, operators []form.ID, operands []*lir.Instr) *lir.Instr {
	apply := func(operator form.ID) *lir.Instr {
		return b.Apply(operator, operands[:len(form.Describe(operator).Operands)]...)
	}
	if len(operators) == 1 {
		return apply(operators[0])
	}
	result := b.Declare("result", b.Word(0))
	turnBit := b.Apply(form.ShlU32, b.Word(1), turn)
	for _, operator := range operators {
		var turns uint32
		for i, step := range s.steps {
			if step.Form == operator {
				turns |= 1 << i
			}
		}
		chosen := b.Apply(form.NeU32, b.Apply(form.BitAndU32, turnBit, b.Word(turns)), b.Word(0))
		b.If(chosen, func() { b.Set(result, apply(operator)) })
	}
	return b.Get(result)
}
