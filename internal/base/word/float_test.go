package word

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// The processor has no instruction for these two, so they are held to exact arithmetic.
func TestFloatsRoundOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	exactly := func(bits uint32) *big.Float { return big.NewFloat(double(bits)).SetPrec(1024) }
	// Operands with few digits put products on ties.
	draw := func(field uint32) uint32 {
		dropped := random.UintN(24)
		return random.Uint32()&0x807FFFFF>>dropped<<dropped | field%254<<23
	}
	for range 200_000 {
		left, right := 40+random.Uint32N(120), 40+random.Uint32N(120)
		x, y, z := draw(left), draw(right), draw(max(left+right+random.Uint32N(90), 200)-200)
		sum := exactly(x)
		sum.Add(sum.Mul(sum, exactly(y)), exactly(z))
		if want, _ := sum.Float32(); Ffma(x, y, z) != math.Float32bits(want) {
			t.Fatalf("Ffma(%#x, %#x, %#x) is %#x, want %#x", x, y, z, Ffma(x, y, z), math.Float32bits(want))
		}
		whole := random.Uint64()>>39<<39>>random.UintN(40) + random.Uint64N(3) - 1
		if want, _ := new(big.Float).SetUint64(whole).Float32(); Utof(whole) != math.Float32bits(want) {
			t.Fatalf("Utof(%#x) is %#x, want %#x", whole, Utof(whole), math.Float32bits(want))
		}
	}
}
