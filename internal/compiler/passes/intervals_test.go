package passes

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/generated/operators"
	"github.com/isobyte/isobyte/internal/lir"
)

// drawWithin gives an interval and a value in it, often at an end or near a power of two.
func drawWithin(t *rapid.T, class lir.Class) (interval, uint64) {
	nearPower := rapid.Custom(func(t *rapid.T) uint64 {
		return 1<<rapid.IntRange(0, 64).Draw(t, "bit") + uint64(rapid.IntRange(-2, 2).Draw(t, "offset"))
	})
	points := rapid.SliceOfN(rapid.OneOf(rapid.Uint64Range(0, 40), nearPower, rapid.Uint64()), 3, 3).Draw(t, "points")
	for i := range points {
		points[i] &= everyValue(class).hi
	}
	slices.Sort(points)
	return interval{points[0], points[2]}, rapid.SampledFrom(points).Draw(t, "value")
}

func TestIntervalsHoldEveryResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for id := form.ID(1); id < form.Count; id++ {
			info := form.Describe(id)
			if info.Kind != kind.Binary && info.Kind != kind.Unary || info.Like != form.None {
				continue
			}
			a, x := drawWithin(t, lir.ClassOf(info.Operands[0]))
			b, y := drawWithin(t, lir.ClassOf(info.Operands[len(info.Operands)-1]))
			bound, got := intervalOf(id, lir.ClassOf(info.Result), a, b), operators.Scalar(id)(x, y, 0)
			if got < bound.lo || got > bound.hi {
				t.Fatalf("%s(%#x, %#x) = %#x, outside %#x from %#x and %#x", info.Name, x, y, got, bound, a, b)
			}
		}
	})
}

func TestIntervalsAreTightForTileIndexes(t *testing.T) {
	row := intervalOf(form.MulU32, lir.Word, interval{0, 63}, interval{65, 65})
	if got := intervalOf(form.AddU32, lir.Word, row, interval{0, 63}); got != (interval{0, 63*65 + 63}) {
		t.Errorf("row*65 + column = %v", got)
	}
	if got := intervalOf(form.BitOrU32, lir.Word, interval{0, 0x1FE0}, interval{0, 31}); got.hi != 0x1FFF {
		t.Errorf("bin<<5 | lane = %v", got)
	}
	if got := intervalOf(form.AddU32, lir.Word, interval{1, math.MaxUint32}, interval{1, 1}); got != everyValue(lir.Word) {
		t.Errorf("a sum that may wrap = %v", got)
	}
}
