package gangs

import (
	"math"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// A Bool that varies is held as a mask, since compilers vectorize logic on Words far more surely. Where
// a mask says which lanes run, nil stands for all.

func (s *scheduler) asMask(value *lir.Instr) *lir.Instr {
	if value.Class != lir.Bool {
		return value
	}
	return s.apply(form.NegateU32, s.apply(form.CastBoolU32, value))
}

func (s *scheduler) asTruth(value *lir.Instr) *lir.Instr {
	if value.Class == lir.Bool {
		return value
	}
	return s.apply(form.NeU32, value, s.Word(0))
}

func (s *scheduler) and(mask, value *lir.Instr) *lir.Instr {
	if mask == nil {
		return value
	}
	return s.apply(form.BitAndU32, mask, value)
}

func (s *scheduler) not(mask *lir.Instr) *lir.Instr {
	if mask.Form == form.BitNotU32 {
		return mask.Args[0]
	}
	return s.apply(form.BitNotU32, mask)
}

// spelled gives a mask as a value.
func (s *scheduler) spelled(mask *lir.Instr) *lir.Instr {
	if mask == nil {
		return s.Word(math.MaxUint32)
	}
	return mask
}

// blend gives x in the lanes of a mask, and y in the others.
func (s *scheduler) blend(mask, x, y *lir.Instr) *lir.Instr {
	switch {
	case mask == nil, x == y:
		return x
	case x.Class == lir.Wide:
		both := s.compute(s.NewPure(form.Join, lir.Wide, mask, mask))
		return s.apply(form.BitXorU64, y, s.apply(form.BitAndU64, s.apply(form.BitXorU64, x, y), both))
	case y.IsConst(0):
		return s.and(mask, x)
	case x.IsConst(0):
		return s.and(s.not(mask), y)
	case (x.Form == form.AddU32 || x.Form == form.SubU32 || x.Form == form.BitXorU32) && x.Args[0] == y:
		return s.apply(x.Form, y, s.and(mask, x.Args[1]))
	}
	return s.apply(form.BitXorU32, y, s.and(mask, s.apply(form.BitXorU32, x, y)))
}

// logic computes on masks an operator that takes a Bool, or gives nil for any other.
func (s *scheduler) logic(op form.ID, args []*lir.Instr) *lir.Instr {
	mask := func(i int) *lir.Instr { return s.asMask(args[i]) }
	switch op {
	case form.Not:
		return s.not(mask(0))
	case form.Both:
		return s.and(mask(0), mask(1))
	case form.Either:
		return s.apply(form.BitOrU32, mask(0), mask(1))
	case form.SelectU32, form.SelectU64, form.SelectBool:
		return s.blend(mask(0), mask(1), mask(2))
	case form.CastBoolU32:
		return s.and(mask(0), s.Word(1))
	}
	return nil
}

var divisions = map[form.ID]struct{ signed, remainder bool }{
	form.DivU32: {}, form.ModU32: {remainder: true}, form.DivI32: {signed: true}, form.ModI32: {signed: true, remainder: true},
}

// divide builds one of the divisions from Quotient, which has vector instructions.
func (s *scheduler) divide(op form.ID, a, b *lir.Instr) *lir.Instr {
	how := divisions[op]
	if !how.signed {
		return s.divideUnsigned(a, b, how.remainder)
	}
	negate := func(x, sign *lir.Instr) *lir.Instr {
		return s.apply(form.SubU32, s.apply(form.BitXorU32, x, sign), sign)
	}
	sign, divisorSign := s.apply(form.ShrI32, a, s.Word(31)), s.apply(form.ShrI32, b, s.Word(31))
	magnitude := s.divideUnsigned(negate(a, sign), negate(b, divisorSign), how.remainder)
	if !how.remainder {
		sign = s.apply(form.BitXorU32, sign, divisorSign)
	}
	return negate(magnitude, sign)
}

func (s *scheduler) divideUnsigned(a, b *lir.Instr, remainder bool) *lir.Instr {
	divisor := s.apply(form.MaxU32, b, s.Word(2))
	quotient := s.compute(s.NewPure(form.Quotient, lir.Word, a, divisor))
	isUsual := s.asMask(s.apply(form.EqU32, b, divisor))
	if remainder {
		return s.and(isUsual, s.apply(form.SubU32, a, s.apply(form.MulU32, quotient, divisor)))
	}
	return s.blend(isUsual, quotient, s.and(s.apply(form.NegateU32, b), a))
}
