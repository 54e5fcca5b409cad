package ulp

import (
	"math"
	"testing"
)

func TestError(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	for _, c := range []struct{ got, truth, want float64 }{
		{1, 1, 0},
		{1, 1 + 0x1p-24, 0.5},
		{1, 1 - 0x1p-24, 1},
		{-3, -3 - 0x1p-21, 2},
		{0, 0x1p-151, 0.25},
		{0x1p-140, 0x1p-140 + 0x1p-149, 1},
		{inf, 0x1p200, 0},
		{inf, math.MaxFloat32, 1},
		{math.MaxFloat32, 0x1p128, 1},
		{nan, nan, 0},
		{nan, 1, inf},
		{1, nan, inf},
		{0, math.Copysign(0, -1), inf},
		{0x1p-149, 0, inf},
		{math.MaxFloat32, inf, inf},
	} {
		if got := Error(float32(c.got), c.truth); got != c.want {
			t.Errorf("Error(%x, %x) is %v, want %v", c.got, c.truth, got, c.want)
		}
	}
}
