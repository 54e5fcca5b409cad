// Package plainfloat has the float32 operations that Go lacks, for plain Go that must round as a kernel does.
package plainfloat

import "math"

// Fma gives a*b + c, rounded once.
func Fma(a, b, c float32) float32 {
	product := float64(float64(a) * float64(b))
	sum := product + float64(c)
	part := sum - product
	lost := (product - (sum - part)) + (float64(c) - part)
	// An inexact sum goes to its odd neighbour, where the second rounding cannot meet a false tie.
	if math.Abs(lost) > 0 && math.Float64bits(sum)&1 == 0 {
		sum = math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
	}
	return float32(sum)
}

// Sqrt rounds twice, which does no harm to a square root with so many more bits.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Exp takes the steps of the library's math.exp, whose result bits are a promise.
func Exp(x float32) float32 {
	const rounder = 0x1.8p23
	held := min(max(x, -176), 89)
	n := Fma(held, 0x1.715476p0, rounder) - rounder
	r := Fma(n, 0x1.05c61p-29, Fma(n, -0x1.62e43p-1, held))
	var power float32
	for _, coefficient := range [...]float32{0x1.6a4e6cp-10, 0x1.12397cp-7, 0x1.5558aep-5, 0x1.555492p-3, 0x1.fffffcp-2, 1, 1} {
		power = Fma(power, r, coefficient)
	}
	return float32(math.Ldexp(float64(power), int(n)))
}
