// Package floats runs float arithmetic on hardware that may flush subnormals, and keeps the spec's bits.
//
// It works on stretches: runs of float operations, its steps, with the plain operations between them.
// A few tests show that no subnormal takes part, and then the hardware computes the stretch. Where
// one fails, the integer expansions do.
//
//	                          If %a or %b is below 2^-63, and not 0 {
//	%p = Mul.F32 %a %b          Assign %s (the expansions)
//	%s = Add.F32 %p 1.0  =>   } else {
//	                            Assign %s (FlushingAdd (FlushingMul %a %b) 1.0)
//	                          }
//
// docs/floats.md gives the tests and why they are enough.
package floats

import (
	"cmp"
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// needs lists the rows that each step is built from.
var needs = map[form.ID][]form.ID{
	form.AddF32:  {form.FlushingAdd},
	form.SubF32:  {form.FlushingSub},
	form.MulF32:  {form.FlushingMul},
	form.FmaF32:  {form.FlushingFma},
	form.DivF32:  {form.FlushingMul, form.FlushingFma, form.RoughReciprocal},
	form.SqrtF32: {form.FlushingMul, form.FlushingFma, form.RoughInverseRoot},
}

// Postponed gives the forms that flattening must leave whole for Run. There are none unless the
// target has hardware for one of them.
func Postponed(target *lir.Target) (postponed []form.ID) {
	useful := false
	for id := range needs {
		if !target.Native(id) && target.Supports(id) {
			postponed = append(postponed, id)
			useful = useful || hasHardware(target, id)
		}
	}
	if !useful {
		return nil
	}
	return postponed
}

func hasHardware(target *lir.Target, id form.ID) bool {
	lacks := func(row form.ID) bool { return !target.Native(row) }
	return needs[id] != nil && !slices.ContainsFunc(needs[id], lacks)
}

// Run replaces the steps of each stretch. It leaves the other postponed forms, and those that it
// adds, to be expanded. The instructions marked in uniform join no stretch, since its tests may
// differ between invocations.
func Run(k *lir.Kernel, uniform []bool) {
	stretches := findStretches(k, uniform)
	trust := newTrust(k, stretches)
	for _, s := range stretches {
		s.fast = buildFast(k, s, trust)
	}
	b := &lir.Builder{Kernel: k}
	trust.declareFlag(b)
	starting := map[*lir.Instr]*stretch{}
	for _, s := range stretches {
		starting[s.instrs[0]] = s
	}
	var splice func(block []*lir.Instr)
	splice = func(block []*lir.Instr) {
		for i := 0; i < len(block); i++ {
			in := block[i]
			if s := starting[in]; s != nil {
				s.emit(b, trust)
				i += len(s.instrs) - 1
				continue
			}
			b.Add(in)
			if in.IsNest() {
				in.Body = b.Nest(func() { splice(in.Body) })
				in.Else = b.Nest(func() { splice(in.Else) })
			}
		}
	}
	splice(k.Body)
	k.Body = b.Block
}

// emit appends the tests, the two versions that they choose between, and then the stretch with each
// step reading its result.
func (s *stretch) emit(b *lir.Builder, trust *trust) {
	rest := s.fast.addTests(b)
	results := map[*lir.Instr]lir.Variable{}
	for _, step := range s.steps {
		results[step] = b.Declare(step.Name, b.Word(0))
	}
	fast := func() {
		copied := copies{}
		for _, in := range rest {
			copied.add(b, in)
		}
		for _, step := range s.steps {
			b.Set(results[step], copied.of(s.fast.copies[step]))
		}
	}
	exact := func() {
		computed := s.computeExactly(b)
		for _, step := range s.steps {
			b.Set(results[step], computed[step])
			trust.watch(b, step, computed[step])
		}
	}
	choose := func(doubt *lir.Instr, inDoubt func()) {
		choice := b.If(doubt, inDoubt)
		choice.Else = b.Nest(fast)
	}
	doubt := b.Apply(form.Not, s.fast.sure)
	doubt.Name = "doubt"
	if len(s.fast.trusted) == 0 {
		choose(doubt, exact)
	} else {
		choose(b.Apply(form.Either, doubt, trust.broken(b)), func() {
			for _, value := range s.fast.trusted {
				doubt = b.Apply(form.Either, doubt, isSubnormal(b, value))
			}
			choose(doubt, exact)
		})
	}
	for _, in := range s.instrs {
		if result, isStep := results[in]; isStep {
			b.GetAs(in, result)
		} else {
			b.Add(in)
		}
	}
}

// copies maps a stretch's instructions to their stand-ins in one version of it.
type copies map[*lir.Instr]*lir.Instr

func (c copies) of(value *lir.Instr) *lir.Instr { return cmp.Or(c[value], value) }

func (c copies) operands(in *lir.Instr) []*lir.Instr {
	operands := make([]*lir.Instr, len(in.Args))
	for i, arg := range in.Args {
		operands[i] = c.of(arg)
	}
	return operands
}

// add appends a copy of an instruction.
func (c copies) add(b *lir.Builder, in *lir.Instr) {
	copied := b.Copy(in)
	copy(copied.Args, c.operands(in))
	c[in] = b.Add(copied)
}
