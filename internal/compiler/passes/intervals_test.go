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

func intervalOf(id form.ID, class lir.Class, operands ...interval) interval {
	return operators.Range(id, operands, everyValue(class))
}

// drawWithin gives an interval and a value in it, often at an end or near a power of two.
func drawWithin(t *rapid.T, class lir.Class) (interval, uint64) {
	nearPower := rapid.Custom(func(t *rapid.T) uint64 {
		return 1<<rapid.IntRange(0, 64).Draw(t, "bit") + uint64(rapid.IntRange(-2, 2).Draw(t, "offset"))
	})
	points := rapid.SliceOfN(rapid.OneOf(rapid.Uint64Range(0, 40), nearPower, rapid.Uint64()), 3, 3).Draw(t, "points")
	for i := range points {
		points[i] &= everyValue(class).Max
	}
	slices.Sort(points)
	return interval{Min: points[0], Max: points[2]}, rapid.SampledFrom(points).Draw(t, "value")
}

// z3 proves the rules; this holds the Go that is generated from them to the same claim.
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
			if got < bound.Min || got > bound.Max {
				t.Fatalf("%s(%#x, %#x) = %#x, outside %#x from %#x and %#x", info.Name, x, y, got, bound, a, b)
			}
		}
	})
}

func TestIntervalsAreTightForTileIndexes(t *testing.T) {
	row := intervalOf(form.MulU32, lir.Word, interval{Min: 0, Max: 63}, interval{Min: 65, Max: 65})
	if got := intervalOf(form.AddU32, lir.Word, row, interval{Min: 0, Max: 63}); got != (interval{Min: 0, Max: 63*65 + 63}) {
		t.Errorf("row*65 + column = %v", got)
	}
	if got := intervalOf(form.BitOrU32, lir.Word, interval{Min: 0, Max: 0x1FE0}, interval{Min: 0, Max: 31}); got.Max != 0x1FFF {
		t.Errorf("bin<<5 | id = %v", got)
	}
	if got := intervalOf(form.AddU32, lir.Word, interval{Min: 1, Max: math.MaxUint32}, interval{Min: 1, Max: 1}); got != everyValue(lir.Word) {
		t.Errorf("a sum that may wrap = %v", got)
	}
}
