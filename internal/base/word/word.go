// Package word implements the bit-vector language's built-ins for the Go that is generated from it.
package word

import "math/bits"

// Bits is a value of either width.
type Bits interface{ uint32 | uint64 }

func width[T Bits]() int { return bits.Len64(uint64(^T(0))) }

func signed[T Bits](x T) int64 {
	spare := 64 - width[T]()
	return int64(uint64(x)<<spare) >> spare
}

// Of hides a constant from the Go compiler, which would refuse to let it wrap.
func Of[T Bits](x T) T { return x }

// Ite gives x when c holds, else y.
func Ite[T Bits](c bool, x, y T) T {
	if c {
		return x
	}
	return y
}

// Bit gives 1 or 0.
func Bit(c bool) uint32 { return Ite[uint32](c, 1, 0) }

// Lo gives the low word.
func Lo(x uint64) uint32 { return uint32(x) }

// Hi gives the high word.
func Hi(x uint64) uint32 { return uint32(x >> 32) }

// Join builds a value from its words.
func Join(low, high uint32) uint64 { return uint64(high)<<32 | uint64(low) }

// Div gives all ones for a divisor of 0.
func Div[T Bits](x, y T) T {
	if y == 0 {
		return ^T(0)
	}
	return x / y
}

// Rem gives x for a divisor of 0.
func Rem[T Bits](x, y T) T {
	if y == 0 {
		return x
	}
	return x % y
}

// Sdiv truncates. For a divisor of 0 it gives 1 when x is negative, else -1.
func Sdiv[T Bits](x, y T) T {
	if y == 0 {
		return Ite(signed(x) < 0, 1, ^T(0))
	}
	return T(signed(x) / signed(y))
}

// Srem has the sign of x, and gives x for a divisor of 0.
func Srem[T Bits](x, y T) T {
	if y == 0 {
		return x
	}
	return T(signed(x) % signed(y))
}

// Sar shifts right, copying the sign.
func Sar[T Bits](x T, count uint32) T { return T(signed(x) >> count) }

// Slt compares as signed.
func Slt[T Bits](x, y T) bool { return signed(x) < signed(y) }

// Mulhi gives the upper half of the unsigned product.
func Mulhi[T Bits](x, y T) T {
	high, _ := bits.Mul64(uint64(x)<<(64-width[T]()), uint64(y))
	return T(high)
}

// Popcount counts set bits.
func Popcount[T Bits](x T) uint32 { return uint32(bits.OnesCount64(uint64(x))) }

// Clz counts leading zeros.
func Clz[T Bits](x T) uint32 { return uint32(width[T]() - bits.Len64(uint64(x))) }

// Ctz counts trailing zeros.
func Ctz[T Bits](x T) uint32 { return uint32(min(bits.TrailingZeros64(uint64(x)), width[T]())) }

// Reverse reverses the order of the bits.
func Reverse[T Bits](x T) T { return T(bits.Reverse64(uint64(x)) >> (64 - width[T]())) }
