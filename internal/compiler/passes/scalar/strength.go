package scalar

import (
	"math"
	"math/bits"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// IsCostly reports whether an instruction multiplies or divides by a constant, and has a cheaper equal.
func IsCostly(in *lir.Instr) bool {
	if in.Op != lir.Pure || len(in.Args) != 2 || in.Args[1].Op != lir.Const || in.Args[1].N < 2 {
		return false
	}
	switch by := in.Args[1].N; in.Form {
	case form.MulU32:
		return bits.OnesCount64(by) == 1
	case form.DivU32, form.ModU32:
		return true
	case form.DivI32, form.ModI32:
		return by <= math.MaxInt32
	}
	return false
}

// Cheapen appends the equal of a costly instruction, whose last instruction gives the result.
func Cheapen(b *lir.Builder, in *lir.Instr) *lir.Instr {
	x, by := in.Args[0], in.Args[1]
	var quotient *lir.Instr
	switch in.Form {
	case form.MulU32:
		return b.Apply(form.ShlU32, x, b.Word(uint32(bits.TrailingZeros64(by.N))))
	case form.DivU32, form.ModU32:
		quotient = divide(b, x, uint32(by.N))
	default:
		sign := b.Apply(form.ShrI32, x, b.Word(31))
		negated := func(y *lir.Instr) *lir.Instr { return b.Apply(form.SubU32, b.Apply(form.BitXorU32, y, sign), sign) }
		quotient = negated(divide(b, negated(x), uint32(by.N)))
	}
	if in.Form == form.DivU32 || in.Form == form.DivI32 {
		return quotient
	}
	return b.Apply(form.SubU32, x, b.Apply(form.MulU32, quotient, by))
}

func divide(b *lir.Builder, x *lir.Instr, by uint32) *lir.Instr {
	if bits.OnesCount32(by) == 1 {
		return b.Apply(form.ShrU32, x, b.Word(uint32(bits.TrailingZeros32(by))))
	}
	factor, shift := reciprocal(by)
	wide := b.Apply(form.CastU32U64, x)
	product := b.Apply(form.MulU64, wide, b.Const(lir.Wide, factor&math.MaxUint32))
	if factor > math.MaxUint32 {
		// The whole product would take 65 bits.
		product, shift = b.Apply(form.AddU64, b.Apply(form.ShrU64, product, b.Word(32)), wide), shift-32
	}
	return b.Low(b.Apply(form.ShrU64, product, b.Word(shift)))
}

// reciprocal gives a factor of up to 33 bits and a shift such that x*factor >> shift is x/by for each
// 32-bit x. The divisor is no power of two.
//
// The factor is 2^shift/by, rounded up. If factor*by exceeds 2^shift by at most 2^(shift-32), then
// x*factor/2^shift exceeds x/by by less than 1/by, and so has the same whole part. That holds at the
// latest once 2^(shift-32) is above by.
func reciprocal(by uint32) (factor uint64, shift uint32) {
	for extra := uint32(0); ; extra++ {
		// This divides 2^(32+extra) - 1, which fits 64 bits.
		below, rest := bits.Div64(0, math.MaxUint64>>(32-extra), uint64(by))
		if uint64(by)-1-rest <= 1<<extra {
			return below + 1, 32 + extra
		}
	}
}
