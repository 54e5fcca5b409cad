package term

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// floatEdges holds the binary32 numbers at which operations change their ways, simplest first.
var floatEdges = []uint32{
	0x3F800000, 0, 0x80000000, 0xBF800000, // 1, the zeros and -1
	0x3F000000, 0xBF000000, 0x3FC00000, 0xC0200000, 0x3F800001, 0x3F7FFFFF, 0x33800000, // ties, and the neighbours of 1
	1, 0x80000003, 0x007FFFFF, 0x00800000, // subnormals, and the least normal number
	0x4AFFFFFF, 0x4B000001, 0x4F000000, 0xCF000000, 0x4F800000, 0x5F800000, // the last fraction, and the ends of the integer types
	0x7F7FFFFF, 0x7F800000, 0xFF800000, 0x7FC00000, 0xFF800001, // the greatest number, the infinities and two NaNs
}

// FloatSamples is Samples for variables that may hold floats, or integers that are to become floats.
// After the pairs of edges come random values that are apt to tie, cancel, overflow or be subnormal.
func FloatSamples(variables []Term, count int) []Values {
	// Operands have the shortest names, and the first two variables get the pairs.
	variables = slices.Clone(variables)
	slices.SortStableFunc(variables, func(a, b Term) int { return cmp.Compare(len(a.Name()), len(b.Name())) })
	random := rand.New(rand.NewPCG(3, 4))
	samples := make([]Values, count)
	for i := range samples {
		samples[i] = Values{}
		rest, field := i, []uint32{0, 24, 64, 127, 150, 190, 254}[random.IntN(7)]
		for place, variable := range variables {
			single := randomSingle(random, field)
			if place < 2 && i < len(floatEdges)*len(floatEdges) {
				single = floatEdges[rest%len(floatEdges)]
				rest /= len(floatEdges)
			}
			samples[i][variable.Name()] = atWidth(random, single, variable.Width())
		}
	}
	return samples
}

// randomSingle gives a float of few or many digits, with an exponent near this one or near that of 1.
func randomSingle(random *rand.Rand, field uint32) uint32 {
	if random.IntN(16) == 0 {
		return floatEdges[random.IntN(len(floatEdges))]
	}
	if random.IntN(4) == 0 {
		field = 127
	}
	spread := []uint32{0, 1, 26}[random.IntN(3)]
	field = (field - spread + random.Uint32N(2*spread+1)) & 0xFF
	digits := (random.Uint32() << (random.IntN(2) * random.IntN(24))) & 0x7FFFFF
	return random.Uint32()&(1<<31) | field<<23 | digits
}

// atWidth makes a sample of another width from a binary32 one. A 64-bit one is that number, or lies
// on or beside a tie of binary32, as a binary64 number or as an integer.
func atWidth(random *rand.Rand, single uint32, width int) uint64 {
	switch width {
	case Truth:
		return random.Uint64() & 1
	case 32:
		return uint64(single)
	}
	double, beside := math.Float64bits(float64(math.Float32frombits(single))), random.Uint64N(3)-1
	switch random.IntN(4) {
	case 0:
		return double + 1<<28 + beside
	case 1:
		return uint64(single<<1&0xFFFFFF|1<<24|1)<<random.IntN(40) + beside
	}
	return double
}
