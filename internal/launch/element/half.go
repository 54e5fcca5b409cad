package element

import (
	"math"
	"math/big"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/number"
	"github.com/isobyte/isobyte/internal/generated/operators"
	"github.com/isobyte/isobyte/ir"
)

// isHalf reports a float of less than 32 bits. It is written as the F32 that a load gives.
func isHalf(t ir.Type) bool { return t.Narrow() && t.Format().Kind == number.Float }

func widenHalf(t ir.Type, bits uint64) uint64 { return operators.Scalar(form.DecodeOf(t))(bits, 0, 0) }

// parseHalf rounds a number once, and as for an F32 never to an infinity.
func parseHalf(t ir.Type, text string) (bits uint64, ok bool) {
	single := ir.F32.Format()
	nearest, ok := single.Parse(text)
	if !ok {
		return 0, false
	}
	bits = operators.Scalar(form.EncodeOf(t))(roundToOdd(nearest, text), 0, 0) & t.Format().Mask()
	return bits, single.IsFinite(widenHalf(t, bits)) == single.IsFinite(nearest)
}

// roundToOdd makes the last bit of an inexact F32 odd, so that it cannot pass for a tie when it is
// rounded again.
func roundToOdd(nearest uint64, text string) uint64 {
	value := math.Abs(float64(math.Float32frombits(uint32(nearest))))
	if nearest&1 == 1 || value == 0 || !ir.F32.Format().IsFinite(nearest) {
		return nearest
	}
	exact, ok := new(big.Rat).SetString(text)
	if !ok {
		return nearest
	}
	return uint64(int64(nearest) + int64(exact.Abs(exact).Cmp(new(big.Rat).SetFloat64(value))))
}
