// Package exact is the arithmetic of untyped constants: integers that never wrap.
package exact

import (
	"go/constant"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// MaxBits bounds the size of a constant, and so the cost of one operation.
const MaxBits = 4096

// Int is an integer. Those that fit in 64 signed bits take no allocation.
type Int struct {
	small int64
	large *big.Int
}

// Of gives the Int of a signed value.
func Of(v int64) Int { return Int{small: v} }

// OfUnsigned gives the Int of an unsigned value.
func OfUnsigned(v uint64) Int {
	if v <= math.MaxInt64 {
		return Int{small: int64(v)}
	}
	return Int{large: new(big.Int).SetUint64(v)}
}

// OfTruth gives 1 or 0.
func OfTruth(truth bool) Int {
	if truth {
		return Of(1)
	}
	return Of(0)
}

// Parse reads a literal as Go writes it, but refuses a bare leading zero, which Go takes for octal.
func Parse(text string) (Int, bool) {
	if len(text) > 2*MaxBits || len(text) > 1 && text[0] == '0' && !strings.ContainsRune("xXbBoO", rune(text[1])) {
		return Int{}, false
	}
	if v, err := strconv.ParseInt(text, 0, 64); err == nil {
		return Of(v), true
	}
	v, ok := new(big.Int).SetString(text, 0)
	if !ok {
		return Int{}, false
	}
	return ofBig(v)
}

func ofBig(v *big.Int) (Int, bool) {
	if v.IsInt64() {
		return Of(v.Int64()), true
	}
	return Int{large: v}, v.BitLen() <= MaxBits
}

// OfConstant gives the Int of one of Go's own constants, if that is an integer within MaxBits.
func OfConstant(c constant.Value) (Int, bool) {
	switch v := constant.Val(c).(type) {
	case int64:
		return Of(v), true
	case *big.Int:
		return ofBig(v)
	}
	return Int{}, false
}

// Big gives the integer, which must not be changed.
func (a Int) Big() *big.Int {
	if a.large != nil {
		return a.large
	}
	return big.NewInt(a.small)
}

// String gives the digits, less the middle of a number that is too long for a message.
func (a Int) String() string {
	const kept = 20
	digits := a.Big().String()
	if len(digits) > 4*kept {
		return digits[:kept] + "..." + digits[len(digits)-kept:]
	}
	return digits
}

// Words gives the number of 64-bit words that a takes beyond the Int itself.
func (a Int) Words() int {
	if a.large == nil {
		return 0
	}
	return (a.large.BitLen() + 63) / 64
}

// IsNegative reports whether a is below 0.
func (a Int) IsNegative() bool { return a.small < 0 || a.large != nil && a.large.Sign() < 0 }

// IsZero reports whether a is 0.
func (a Int) IsZero() bool { return a == Int{} }

// IsSmall reports whether a fits in 64 signed bits.
func (a Int) IsSmall() bool { return a.large == nil }

// Within reports whether low <= a <= high.
func (a Int) Within(low int64, high uint64) bool {
	if a.large != nil {
		return a.large.IsUint64() && a.large.Uint64() <= high
	}
	return a.small >= low && (a.small < 0 || uint64(a.small) <= high)
}

// Bits gives the low 64 bits of the two's complement.
func (a Int) Bits() uint64 {
	switch {
	case a.large == nil:
		return uint64(a.small)
	case a.large.IsUint64():
		return a.large.Uint64()
	}
	return new(big.Int).And(a.large, new(big.Int).SetUint64(math.MaxUint64)).Uint64()
}

// Apply computes `a symbol b` as Go does for constants; a comparison gives 1 or 0. The symbol may
// also be the name of an operator whose result depends on no width. It fails on an unknown
// symbol, a division by zero, a negative shift, and a result past MaxBits.
func Apply(symbol string, a, b Int) (Int, bool) {
	switch symbol {
	case "==", "!=", "<", "<=", ">", ">=":
		return OfTruth(holds(symbol, a, b)), true
	case "min":
		least, _ := sorted(a, b)
		return least, true
	case "max":
		_, greatest := sorted(a, b)
		return greatest, true
	case "abs_diff":
		least, greatest := sorted(a, b)
		return Apply("-", greatest, least)
	case "/", "%":
		if b.IsZero() {
			return Int{}, false
		}
	case "<<", ">>":
		if !b.Within(0, MaxBits) {
			return Int{}, false
		}
	}
	if a.Within(math.MinInt32, math.MaxInt32) && b.Within(math.MinInt32, math.MaxInt32) && (symbol != "<<" || b.small < 32) {
		return applySmall(symbol, a.small, b.small)
	}
	return applyBig(symbol, a.Big(), b.Big())
}

func sorted(a, b Int) (least, greatest Int) {
	if holds("<", b, a) {
		return b, a
	}
	return a, b
}

func holds(symbol string, a, b Int) bool {
	less, equal := a.small < b.small, a.small == b.small
	if a.large != nil || b.large != nil {
		order := a.Big().Cmp(b.Big())
		less, equal = order < 0, order == 0
	}
	switch symbol {
	case "==":
		return equal
	case "!=":
		return !equal
	case "<":
		return less
	case "<=":
		return less || equal
	case ">":
		return !less && !equal
	}
	return !less
}

func applySmall(symbol string, a, b int64) (Int, bool) {
	switch symbol {
	case "+":
		return Of(a + b), true
	case "-":
		return Of(a - b), true
	case "*":
		return Of(a * b), true
	case "/":
		return Of(a / b), true
	case "%":
		return Of(a % b), true
	case "&":
		return Of(a & b), true
	case "|":
		return Of(a | b), true
	case "^":
		return Of(a ^ b), true
	case "<<":
		return Of(a << b), true
	case ">>":
		return Of(a >> b), true
	}
	return Int{}, false
}

func applyBig(symbol string, a, b *big.Int) (Int, bool) {
	result := new(big.Int)
	switch symbol {
	case "+":
		return ofBig(result.Add(a, b))
	case "-":
		return ofBig(result.Sub(a, b))
	case "*":
		return ofBig(result.Mul(a, b))
	case "/":
		return ofBig(result.Quo(a, b))
	case "%":
		return ofBig(result.Rem(a, b))
	case "&":
		return ofBig(result.And(a, b))
	case "|":
		return ofBig(result.Or(a, b))
	case "^":
		return ofBig(result.Xor(a, b))
	case "<<":
		return ofBig(result.Lsh(a, uint(b.Uint64())))
	case ">>":
		return ofBig(result.Rsh(a, uint(b.Uint64())))
	}
	return Int{}, false
}

// Knows reports whether Apply has a meaning for a symbol.
func Knows(symbol string) bool {
	_, ok := Apply(symbol, Of(1), Of(1))
	return ok
}
