package word

import (
	"math"

	"github.com/isobyte/isobyte/internal/base/number"
)

// These rest on the processor's own arithmetic, which shares nothing with the spec's expansions.
// Each conversion to float32 is written out, since Go may fuse operations that have none between them.

func float(bits uint32) float32 { return math.Float32frombits(bits) }

func double(bits uint32) float64 { return float64(float(bits)) }

func rounded(value float64) uint32 { return number.FloatBits(float32(value)) }

// Fadd adds.
func Fadd(x, y uint32) uint32 { return number.FloatBits(float32(float(x) + float(y))) }

// Fmul multiplies.
func Fmul(x, y uint32) uint32 { return number.FloatBits(float32(float(x) * float(y))) }

// Fdiv divides.
func Fdiv(x, y uint32) uint32 { return number.FloatBits(float32(float(x) / float(y))) }

// Fsqrt gives the square root. Binary64 has enough digits that rounding twice changes nothing.
func Fsqrt(x uint32) uint32 { return rounded(math.Sqrt(double(x))) }

// Ffma rounds x*y + z once. The product is exact in binary64, and the sum is rounded to odd there,
// which keeps a sum near a tie from becoming one.
func Ffma(x, y, z uint32) uint32 {
	product, addend := float64(double(x)*double(y)), double(z)
	sum := product + addend
	ofAddend := sum - product
	lost := (product - (sum - ofAddend)) + (addend - ofAddend)
	if (lost < 0 || lost > 0) && math.Float64bits(sum)&1 == 0 {
		sum = math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
	}
	return rounded(sum)
}

// Ffloor rounds down.
func Ffloor(x uint32) uint32 { return rounded(math.Floor(double(x))) }

// Fceil rounds up.
func Fceil(x uint32) uint32 { return rounded(math.Ceil(double(x))) }

// Ftrunc rounds toward zero.
func Ftrunc(x uint32) uint32 { return rounded(math.Trunc(double(x))) }

// Fnearest rounds to the nearest whole number, the even one on a tie.
func Fnearest(x uint32) uint32 { return rounded(math.RoundToEven(double(x))) }

// Feq compares for equality.
func Feq(x, y uint32) bool { return float(x) == float(y) }

// Flt compares for less.
func Flt(x, y uint32) bool { return float(x) < float(y) }

// Utof converts an unsigned integer.
func Utof(x uint64) uint32 {
	// Folding the digits that binary64 would lose into the last one leaves one rounding.
	const spare = 1<<11 - 1
	if x>>53 != 0 && x&spare != 0 {
		x = x&^spare | (spare + 1)
	}
	return rounded(float64(x))
}

// Stof converts a signed integer.
func Stof(x uint64) uint32 {
	if int64(x) < 0 {
		return Utof(-x) | 1<<31
	}
	return Utof(x)
}

// Ftou truncates to the nearest unsigned integer within range. NaN gives 0.
func Ftou(x uint32) uint64 {
	switch value := double(x); {
	case value >= 1<<64:
		return math.MaxUint64
	case value >= 1:
		return uint64(value)
	}
	return 0
}

// Ftos truncates to the nearest signed integer within range. NaN gives 0.
func Ftos(x uint32) uint64 {
	switch value := double(x); {
	case math.IsNaN(value):
		return 0
	case value >= 1<<63:
		return math.MaxInt64
	case value <= -(1 << 63):
		return 1 << 63
	default:
		return uint64(int64(value))
	}
}
