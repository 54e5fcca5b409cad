package floats

import (
	"maps"
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// stepsPerLoop bounds a loop whose time grows as its square. A set of its steps is also a word's bits.
const stepsPerLoop = 32

// computeExactly appends the stretch with the spec's own operators, and gives its results.
func (s *stretch) computeExactly(b *lir.Builder) copies {
	done, instrs := copies{}, s.instrs
	for steps := range slices.Chunk(s.steps, stepsPerLoop) {
		end := slices.Index(instrs, steps[len(steps)-1]) + 1
		p := &part{Builder: b, instrs: instrs[:end], steps: steps, done: done}
		p.compute()
		instrs = instrs[end:]
	}
	return done
}

// part is some steps of a stretch, with the plain operations before each.
type part struct {
	*lir.Builder
	instrs, steps []*lir.Instr
	operators     []form.ID
	// done holds the results of earlier parts, and then those of this one.
	done copies
}

func (p *part) compute() {
	for _, step := range p.steps {
		if !slices.Contains(p.operators, step.Form) {
			p.operators = append(p.operators, step.Form)
		}
	}
	if len(p.steps) > len(p.operators) {
		p.loopOverSteps()
	}
	p.addMissing(p.done)
}

func (p *part) addMissing(copied copies) {
	for _, in := range p.instrs {
		if copied[in] == nil {
			copied.add(p.Builder, in)
		}
	}
}

// loopOverSteps takes one step in each pass of a loop. That is slower than a row of expansions, but
// they run to hundreds of instructions, and so a driver compiles each only once. Each pass repeats
// the plain operations, which are right up to its own step. It uses no array, since WGSL would zero
// that even where the loop never runs.
func (p *part) loopOverSteps() {
	// Until its turn, a step's variable holds an operand of it, which saves a register.
	results, held := make([]lir.Variable, len(p.steps)), make([]*lir.Instr, len(p.steps))
	for i, step := range p.steps {
		held[i] = p.Word(0)
		for _, arg := range step.Args {
			if arg.Op != lir.Const && !slices.Contains(p.instrs, arg) && p.readers(arg) == 1 {
				held[i] = p.done.of(arg)
			}
		}
		results[i] = p.Declare("exact", held[i])
	}
	read := func(into copies) {
		for i, step := range p.steps {
			into[step] = p.Get(results[i])
		}
	}
	p.Loop(p.Word(0), p.Word(uint32(len(p.steps))), func(turn *lir.Instr) {
		turn.Name = "step"
		copied := maps.Clone(p.done)
		read(copied)
		p.addMissing(copied)
		isTurn := func(i int) *lir.Instr { return p.Apply(form.EqU32, turn, p.Word(uint32(i))) }
		var operands []*lir.Instr
		for i, step := range p.steps {
			for n, operand := range copied.operands(step) {
				if operand == held[i] {
					operand = copied[step]
				}
				if n == len(operands) {
					operands = append(operands, operand)
				}
				operands[n] = p.Select(isTurn(i), operand, operands[n])
			}
		}
		result := p.takeStep(turn, operands)
		for i, step := range p.steps {
			p.Set(results[i], p.Select(isTurn(i), result, copied[step]))
		}
	})
	read(p.done)
}

func (p *part) readers(value *lir.Instr) (count int) {
	for _, in := range p.instrs {
		if slices.Contains(in.Args, value) {
			count++
		}
	}
	return count
}

// takeStep applies the operator of the step whose turn it is.
func (p *part) takeStep(turn *lir.Instr, operands []*lir.Instr) *lir.Instr {
	apply := func(operator form.ID) *lir.Instr {
		return p.Apply(operator, operands[:len(form.Describe(operator).Operands)]...)
	}
	if len(p.operators) == 1 {
		return apply(p.operators[0])
	}
	result := p.Declare("result", p.Word(0))
	turnBit := p.Apply(form.ShlU32, p.Word(1), turn)
	for _, operator := range p.operators {
		var turns uint32
		for i, step := range p.steps {
			if step.Form == operator {
				turns |= 1 << i
			}
		}
		chosen := p.Apply(form.NeU32, p.Apply(form.BitAndU32, turnBit, p.Word(turns)), p.Word(0))
		p.If(chosen, func() { p.Set(result, apply(operator)) })
	}
	return p.Get(result)
}
