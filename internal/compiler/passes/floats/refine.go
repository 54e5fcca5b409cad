package floats

import (
	"math"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/generated/operators"
	"github.com/isobyte/isobyte/internal/lir"
)

// margin covers the 4 ULP that a rough row may be off. The APIs promise 2.5.
const margin = 0x1p-20

// quotient divides by a rough reciprocal, and refines that. Within these bounds no part of it
// overflows or is subnormal.
func (f *fastBuilder) quotient(a, b *lir.Instr) (*lir.Instr, floor) {
	const least, limit floor = -62, 62
	f.demand(a, least)
	f.require(f.Apply(form.LtU32, f.Apply(form.ShlU32, a, f.Word(1)), f.Word(limit.power()<<1)))
	f.require(isWithin(&f.Builder, b, least, limit))
	reciprocal := f.reciprocal(b)
	guess := f.exactly(form.FlushingMul, form.MulF32, a, reciprocal)
	f.unknown[guess] = f.isUnknown(a) || f.isUnknown(b)
	rest := f.fused(f.negated(b), guess, a)
	refined := f.refine(guess, rest, reciprocal, 1)
	// Refining turns -0 into 0.
	return f.Apply(form.BitOrU32, refined, f.Apply(form.BitAndU32, guess, f.Word(signBit))), least - limit
}

func (f *fastBuilder) reciprocal(b *lir.Instr) *lir.Instr {
	if b.Op == lir.Const {
		return f.Const(lir.Word, operators.Scalar(form.DivF32)(f.float(1).N, b.N, 0))
	}
	return f.Apply(form.RoughReciprocal, b)
}

// root does the same for the square root of 0 or of a positive number.
func (f *fastBuilder) root(a *lir.Instr) (*lir.Instr, floor) {
	const least, limit floor = -76, 126
	f.demand(a, least)
	f.require(f.Apply(form.LtU32, a, f.Word(limit.power())))
	inverse := f.Apply(form.RoughInverseRoot, f.Apply(form.MaxU32, a, f.Word(least.power())))
	guess := f.Apply(form.FlushingMul, a, inverse)
	f.unknown[guess] = f.isUnknown(a)
	rest := f.fused(f.negated(guess), guess, a)
	return f.refine(guess, rest, inverse, 0.5), least / 2
}

// refine gives the rounding of a true value that is guess + rest*slope*scale, but for the slope's
// error. It rounds one sum on each side of that value. They nearly always agree, and then it rounds alike.
func (f *fastBuilder) refine(guess, rest, slope *lir.Instr, scale float32) *lir.Instr {
	bound := func(factor float32) *lir.Instr {
		return f.fused(rest, f.exactly(form.FlushingMul, form.MulF32, slope, f.float(factor)), guess)
	}
	near := bound(scale * (1 - margin))
	far := bound(scale * (1 + margin))
	f.require(f.Apply(form.EqU32, near, far))
	return near
}

func (f *fastBuilder) float(value float32) *lir.Instr { return f.Word(math.Float32bits(value)) }

func (f *fastBuilder) negated(value *lir.Instr) *lir.Instr {
	return f.Apply(form.BitXorU32, value, f.Word(signBit))
}
