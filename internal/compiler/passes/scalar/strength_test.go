package scalar

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"testing"
)

// The error grows with the dividend, so it shows first beside the greatest multiples of the divisor.
func TestReciprocalsGiveExactQuotients(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range uint32(200_000) {
		for _, by := range []uint32{i, -i, 1<<31 + i, 1<<31 - i, random.Uint32() >> (i % 32)} {
			if bits.OnesCount32(by) < 2 {
				continue
			}
			factor, shift := reciprocal(by)
			last := math.MaxUint32 / by * by
			for _, x := range []uint32{by - 1, by, last - 1, last, math.MaxUint32} {
				high, low := bits.Mul64(uint64(x), factor)
				if got := high<<(64-shift) | low>>shift; got != uint64(x/by) || factor>>33 != 0 || factor>>32 == 0 && shift > 63 {
					t.Fatalf("%d / %d is %d by the factor %#x and the shift %d", x, by, got, factor, shift)
				}
			}
		}
	}
}
