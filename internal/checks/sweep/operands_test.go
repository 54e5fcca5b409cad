package main

import (
	"math"
	"math/big"
	"testing"
)

// sampleOperands visits a few operands of every recipe, and gives their number.
func sampleOperands(p part, each int, visit func(a, b, c uint32)) int {
	var o operands
	const stride = 5
	for ordinal := 0; ordinal < recipeCount; ordinal += stride {
		p.fill(&o, ordinal)
		for i := range each {
			visit(o.a[i], o.b[i], o.c[i])
		}
	}
	return recipeCount / stride * each
}

// kindsOf says what is hard about a result, given as a float64 that is exact or nearly so.
func kindsOf(a, b uint32, result float64) map[string]bool {
	size, dropped := math.Abs(result), int(math.Float64bits(result)&(1<<29-1))
	normal := size >= 0x1p-126 && size <= math.MaxFloat32
	return map[string]bool{
		"ordinary":     size > 0x1p-30 && size < 0x1p30,
		"near a tie":   normal && max(dropped-1<<28, 1<<28-dropped) < 1<<12,
		"subnormal":    size > 0x1p-150 && size < 0x1p-126,
		"overflow":     size > math.MaxFloat32 && size < 0x1p130,
		"minus zero":   narrow(result) == signBit,
		"NaN":          result != result,
		"cancellation": normal && size < 0x1p-16*math.Abs(wide(a)) && size < 0x1p-16*math.Abs(wide(b)),
	}
}

func TestOperandsAreHard(t *testing.T) {
	// Each kind must be at least this share of the results.
	shares := map[string]float64{"ordinary": 0.3, "near a tie": 0.04, "subnormal": 0.01, "overflow": 0.001, "minus zero": 0.0005, "NaN": 0.001, "cancellation": 0.02}
	for name, exact := range map[string]func(x, y, z float64) float64{
		"add": func(x, y, _ float64) float64 { return x + y },
		"mul": func(x, y, _ float64) float64 { return x * y },
		"div": func(x, y, _ float64) float64 { return x / y },
		"fma": math.FMA,
	} {
		counts := map[string]float64{}
		total := sampleOperands(partNamed(t, name), 16, func(a, b, c uint32) {
			for kind, is := range kindsOf(a, b, exact(wide(a), wide(b), wide(c))) {
				counts[kind] += float64(truth(is))
			}
		})
		for kind, least := range shares {
			share := counts[kind] / float64(total)
			t.Logf("%s: %s: %.2f%%", name, kind, 100*share)
			if share < least && (kind != "cancellation" || name == "add" || name == "fma") {
				t.Errorf("%s: only %.4f of the results are of the kind %q", name, share, kind)
			}
		}
	}
}

func TestFusedRoundsOnce(t *testing.T) {
	roundedTwice := 0
	sampleOperands(partNamed(t, "fma"), 16, func(a, b, c uint32) {
		want := math.FMA(wide(a), wide(b), wide(c))
		if want != 0 && want-want == 0 {
			// The precision spans every exponent of a product and a sum.
			sum := new(big.Float).SetPrec(600).Mul(big.NewFloat(wide(a)), big.NewFloat(wide(b)))
			once, _ := sum.Add(sum, big.NewFloat(wide(c))).Float32()
			roundedTwice += int(truth(once != float32(want)))
			want = float64(once)
		}
		if got := fused(a, b, c); got != narrow(want) {
			t.Fatalf("fused(%#x, %#x, %#x) is %#x, want %#x", a, b, c, got, narrow(want))
		}
	})
	if roundedTwice < 100 {
		t.Errorf("only %d operands tell one rounding from two", roundedTwice)
	}
}

func TestBlocksCoverEveryIndex(t *testing.T) {
	seen := make([]bool, blocks)
	for ordinal := range blocks {
		number := firstIndex(ordinal) / blockSize
		if seen[number] {
			t.Fatalf("block %d comes twice", number)
		}
		seen[number] = true
	}
}
