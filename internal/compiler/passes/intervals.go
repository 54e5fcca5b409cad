package passes

import (
	"math"
	"math/bits"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// interval holds every value, read as unsigned, that a result can have.
type interval struct{ lo, hi uint64 }

func everyValue(class lir.Class) interval {
	if class == lir.Wide {
		return interval{0, math.MaxUint64}
	}
	return interval{0, math.MaxUint32}
}

// smear sets every bit below the highest.
func smear(x uint64) uint64 { return 1<<bits.Len64(x) - 1 }

// intervalOf bounds a form's result, given its first two operands' bounds. For a Select those are
// the two arms. A form that is not here can have any value.
func intervalOf(id form.ID, class lir.Class, a, b interval) interval {
	all, result := everyValue(class), everyValue(class)
	switch id {
	case form.AddU32:
		result = interval{a.lo + b.lo, a.hi + b.hi}
	case form.MulU32:
		result = interval{a.lo * b.lo, a.hi * b.hi}
	case form.SubU32:
		if a.lo >= b.hi {
			result = interval{a.lo - b.hi, a.hi - b.lo}
		}
	case form.DivU32:
		result = interval{0, a.hi / max(b.lo, 1)}
	case form.ModU32:
		result = interval{0, min(a.hi, max(b.hi, 1)-1)}
	case form.BitAndU32, form.BitAndU64:
		result = interval{0, min(a.hi, b.hi)}
	case form.BitOrU32, form.BitOrU64:
		result = interval{max(a.lo, b.lo), orBound(a.hi, b.hi)}
	case form.BitXorU32:
		result = interval{0, orBound(a.hi, b.hi)}
	case form.ShlU32:
		if b.hi < 32 {
			result = interval{a.lo << b.lo, a.hi << b.hi}
		}
	case form.ShrU32:
		if result = (interval{0, a.hi}); b.hi < 32 {
			result = interval{a.lo >> b.hi, a.hi >> b.lo}
		}
	case form.MinU32:
		result = interval{min(a.lo, b.lo), min(a.hi, b.hi)}
	case form.MaxU32:
		result = interval{max(a.lo, b.lo), max(a.hi, b.hi)}
	case form.MulHighU32:
		result = interval{a.lo * b.lo >> 32, a.hi * b.hi >> 32}
	case form.SelectU32, form.SelectU64:
		result = interval{min(a.lo, b.lo), max(a.hi, b.hi)}
	case form.PopcountU32, form.ClzU32, form.CtzU32:
		result = interval{0, 32}
	case form.CastBoolU32:
		result = interval{0, 1}
	case form.CastU32U64, form.CastU64U32:
		result = a
	}
	if result.hi > all.hi {
		return all // it may wrap
	}
	return result
}

// orBound bounds x|y and x^y, for x and y up to these values.
func orBound(x, y uint64) uint64 { return x | y | smear(x&y) }
