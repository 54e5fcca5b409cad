package floats

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// floor says that a float is 0, infinite, NaN, or at least 2 to this power in magnitude.
type floor int

const (
	// anyFloat holds of every float, and normal of each that is not subnormal.
	anyFloat floor = -149
	normal   floor = -126
	// never is the floor of a float that is only ever 0, infinite or NaN.
	never floor = 128

	signBit       = 0x80000000
	magnitudeBits = 0x7FFFFFFF
	fractionWidth = 23
	exponentBias  = 127
)

// power gives the bits of the float that a floor from normal to never names.
func (f floor) power() uint32 { return uint32(f+exponentBias) << fractionWidth }

func floorOfConstant(bits uint64) floor {
	magnitude := bits & magnitudeBits
	switch field := floor(magnitude >> fractionWidth); {
	case magnitude == 0:
		return never
	case field == 0:
		return anyFloat
	default:
		return field - exponentBias
	}
}

// unsigned gives the value whose magnitude another has, past any negation or abs.
func unsigned(value *lir.Instr) *lir.Instr {
	for {
		negates := value.Form == form.BitXorU32 && value.Args[1].IsConst(signBit)
		clears := value.Form == form.BitAndU32 && value.Args[1].IsConst(magnitudeBits)
		if !negates && !clears {
			return value
		}
		value = value.Args[0]
	}
}

// lowered doubles a float's bits, which drops the sign, and takes 1 off, which sends 0 to the top.
func lowered(b *lir.Builder, value *lir.Instr) *lir.Instr {
	return b.Apply(form.SubU32, b.Apply(form.ShlU32, value, b.Word(1)), b.Word(1))
}

func hasFloor(b *lir.Builder, value *lir.Instr, least floor) *lir.Instr {
	return b.Apply(form.GeU32, lowered(b, value), b.Word(least.power()<<1-1))
}

func isSubnormal(b *lir.Builder, value *lir.Instr) *lir.Instr {
	return b.Apply(form.LtU32, lowered(b, value), b.Word(normal.power()<<1-1))
}

// isWithin tests that a magnitude is at least 2^least and below 2^limit.
func isWithin(b *lir.Builder, value *lir.Instr, least, limit floor) *lir.Instr {
	above := b.Apply(form.SubU32, b.Apply(form.ShlU32, value, b.Word(1)), b.Word(least.power()<<1))
	return b.Apply(form.LtU32, above, b.Word((limit.power()-least.power())<<1))
}
