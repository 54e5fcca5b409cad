// Package ulp says what the functions of the math library should give, and how far a result is from that.
package ulp

import "math"

// Function is a function of the math library.
type Function struct {
	Name string
	// Operands is 1 or 2.
	Operands int
	// Limit is the promised error, in ULP.
	Limit float64
	// True is right to a few ULP of a float64, which is 2^-29 of a float32's.
	True func(x, y float64) float64
}

// Functions lists the whole library.
var Functions = []Function{
	{"exp", 1, 1, func(x, _ float64) float64 { return math.Exp(x) }},
	{"exp2", 1, 1, func(x, _ float64) float64 { return math.Exp(x * math.Ln2) }},
	{"log", 1, 1, func(x, _ float64) float64 { return math.Log(x) }},
	// Go's Log2 loses digits just above 1.
	{"log2", 1, 1, func(x, _ float64) float64 { return math.Log(x) * math.Log2E }},
	{"sin", 1, 1, func(x, _ float64) float64 { return math.Sin(x) }},
	{"cos", 1, 1, func(x, _ float64) float64 { return math.Cos(x) }},
	{"tan", 1, 1, func(x, _ float64) float64 { return math.Tan(x) }},
	{"tanh", 1, 1, func(x, _ float64) float64 { return math.Tanh(x) }},
	{"atan", 1, 1, func(x, _ float64) float64 { return math.Atan(x) }},
	{"asin", 1, 1, func(x, _ float64) float64 { return math.Asin(x) }},
	{"acos", 1, 1, func(x, _ float64) float64 { return math.Acos(x) }},
	{"rsqrt", 1, 1, func(x, _ float64) float64 { return 1 / math.Sqrt(x) }},
	{"pow", 2, 2, pow},
	{"atan2", 2, 2, math.Atan2},
}

// Call gives the function's call in the text form, on x and y.
func (f Function) Call() string {
	if f.Operands == 2 {
		return "math." + f.Name + "(x, y)"
	}
	return "math." + f.Name + "(x)"
}

// pow leaves only the special values to Go's Pow, which squares repeatedly and so loses digits when y is large.
func pow(x, y float64) float64 {
	if x == 0 || y == 0 || x*y-x*y != 0 {
		return math.Pow(x, y)
	}
	if x < 0 && y != math.Trunc(y) {
		return math.NaN()
	}
	magnitude := math.Exp(y * math.Log(math.Abs(x)))
	if x < 0 && y/2 != math.Trunc(y/2) {
		return -magnitude
	}
	return magnitude
}

// Error gives the distance of a result from the true value, in units of the last place of a float32
// of the true value's size. An infinity stands for 2^128 and all beyond it. A wrong sign, or a miss
// of a true value that is 0, infinite or NaN, is an infinite error.
func Error(got float32, want float64) float64 {
	result := float64(got)
	exponent := int(math.Float64bits(want)>>52&0x7FF) - 1023
	// A sweep spends its time here.
	if exponent >= -126 && exponent < 127 && result*want > 0 && math.Abs(result) <= math.MaxFloat32 {
		return math.Abs(result-want) * perUnit(exponent)
	}
	switch {
	case want != want && got != got:
		return 0
	case want != want || got != got || math.Signbit(result) != math.Signbit(want):
		return math.Inf(1)
	case result == want:
		return 0
	case want == 0 || math.IsInf(want, 0):
		return math.Inf(1)
	}
	result, want = math.Abs(result), math.Abs(want)
	if result > math.MaxFloat32 {
		result = max(want, 0x1p128)
	}
	return math.Abs(result-want) * perUnit(min(max(exponent, -126), 127))
}

// perUnit gives the reciprocal of a float32's last place.
func perUnit(exponent int) float64 { return math.Float64frombits(uint64(1023+23-exponent) << 52) }
