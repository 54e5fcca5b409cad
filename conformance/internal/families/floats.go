package families

import (
	"math"

	"github.com/isobyte/isobyte/conformance/internal/term"
	"github.com/isobyte/isobyte/internal/base/number"
	"github.com/isobyte/isobyte/ir"
)

func isFloat(of ir.Type) bool { return of.Format().Kind == number.Float }

// floatEdges has both zeros and infinities, a NaN that is not the settled one, the ends of the
// subnormals and of the finite numbers, and neighbours that tie when added to 1 or halved.
var floatEdges = [len(wordEdges)]uint32{
	0, 0x80000000, 1, 0x80000003, 0x007FFFFF, 0x00800000, 0x80800001, 0x33800000, 0x3F000000,
	0x3F800000, 0x3F800001, 0xBFC00000, 0x7F7FFFFF, 0xFF7FFFFF, 0x7F800000, 0xFF800000, 0xFFA00001,
}

// floatLiterals are those that a compiler may be tempted to fold away, or to turn into another operation.
func floatLiterals() (literals []uint64) {
	for _, value := range []float64{0, math.Copysign(0, -1), 1, 3, math.SmallestNonzeroFloat32, math.Inf(1), math.NaN()} {
		literals = append(literals, uint64(number.FloatBits(float32(value))))
	}
	return literals
}

// floatNoise mostly stays near 1, where operands overlap, and often has few digits, where results tie.
func floatNoise(seed string) uint32 {
	words := term.Noise(seed, 3)
	const sign, digits = 0x80000000, 0x007FFFFF
	field := []uint32{words[1] % 256, words[1] % 3, 115 + words[1]%24, 126 + words[1]%3}[words[2]%4]
	dropped := words[2] >> 2 % 2 * (words[2] >> 3 % 24)
	return words[0]&sign | field<<23 | words[0]&digits>>dropped<<dropped
}
