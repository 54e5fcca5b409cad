package main

import "math"

// What follows is Go's arithmetic with the spec's edges. It shares nothing with the reference or the tables.

func float(word uint32) float32 { return math.Float32frombits(word) }

func wide(word uint32) float64 { return float64(float(word)) }

func bits(x float32) uint32 {
	if x != x {
		return 0x7FC00000
	}
	return math.Float32bits(x)
}

func narrow(x float64) uint32 { return bits(float32(x)) }

func truth(holds bool) uint32 {
	if holds {
		return 1
	}
	return 0
}

func toUint64(x float32) uint64 {
	switch {
	case x >= 0x1p64:
		return math.MaxUint64
	case x > 0:
		return uint64(x)
	}
	return 0
}

func toInt32(x float32) int32 {
	switch {
	case x >= 0x1p31:
		return math.MaxInt32
	case x <= -0x1p31:
		return math.MinInt32
	case x != x:
		return 0
	}
	return int32(x)
}

// fused rounds a*b + c once. The product is exact in a float64, but the sum may be rounded onto a
// tie of float32. So an inexact sum is replaced by its odd neighbour on the true side, which is no tie.
func fused(a, b, c uint32) uint32 {
	large, small := wide(a)*wide(b), wide(c)
	if math.Abs(large) < math.Abs(small) {
		large, small = small, large
	}
	sum := large + small
	lost := large - sum + small
	if lost == 0 || lost != lost || math.Float64bits(sum)&1 == 1 {
		return narrow(sum)
	}
	return narrow(math.Nextafter(sum, math.Copysign(math.Inf(1), lost)))
}
