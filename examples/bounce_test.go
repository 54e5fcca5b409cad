package examples

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
)

type ball struct {
	X, Y, VX, VY int32
	Bounces      uint32
	// Padding must come back as it was.
	Padding uint32
	Path    int64
}

// q16Product is exact in a float64 for the small factors here.
func q16Product(a, b int32) int32 { return int32(math.RoundToEven(float64(a) * float64(b) / 65536)) }

// q32Length rounds the root by taking it with one bit more.
func q32Length(x, y int64) int64 {
	square := big.NewInt(x*x + y*y)
	return (square.Sqrt(square.Lsh(square, 34)).Int64() + 1) / 2
}

func bounce(b ball, ticks int) ball {
	const one = 1 << 16
	for range ticks {
		b.VY -= q16Product(one*981/100, one/64)
		across, up := q16Product(b.VX, one/64), q16Product(b.VY, one/64)
		b.X, b.Y = b.X+across, b.Y+up
		b.Path += q32Length(int64(across), int64(up))
		if b.Y < 0 {
			b.Y, b.VY = 0, q16Product(-b.VY, one*3/4)
			b.Bounces++
		}
	}
	return b
}

func packBalls(balls ...ball) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, balls) // A ball has a fixed size.
	return data
}

func TestBounce(t *testing.T) {
	const ticks = 20
	random := rand.New(rand.NewPCG(1, 2))
	var before, after []ball
	for range 1001 {
		b := ball{Y: random.Int32N(1 << 17), VX: random.Int32N(1<<20) - 1<<19, VY: random.Int32N(1<<20) - 1<<19, Padding: random.Uint32()}
		before, after = append(before, b), append(after, bounce(b, ticks))
	}
	kerneltest.Everywhere(t, load(t, "bounce.iso", nil), func(t *testing.T, run kerneltest.Kernel) {
		for _, length := range lengths {
			got := run(uint32(length/64+1), kerneltest.Buffers{"balls": packBalls(before[:length]...), "ticks": kerneltest.Pack[uint32](ticks)})
			kerneltest.Equal(t, fmt.Sprint(length, " balls"), got["balls"], packBalls(after[:length]...))
		}
	})
}
