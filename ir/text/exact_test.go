package text_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/reference"
)

const (
	accumulatorWords = 12
	minusZero        = 0x80000000
	plusInfinity     = 0x7F800000
	minusInfinity    = 0xFF800000
	theNaN           = 0x7FC00000
	largestFloat     = 0x7F7FFFFF
	one              = 0x3F800000
)

// trueSum adds floats, given as bits, with enough precision to lose nothing, and then rounds.
func trueSum(addends []uint32) uint32 {
	sum := big.NewFloat(math.Copysign(0, -1)).SetPrec(400)
	for _, bits := range addends {
		x := float64(math.Float32frombits(bits))
		if math.IsNaN(x) || sum.IsInf() && math.IsInf(x, -sum.Sign()) {
			return theNaN
		}
		sum.Add(sum, big.NewFloat(x))
	}
	rounded, _ := sum.Float32()
	return math.Float32bits(rounded)
}

// hardSums gives lists of addends of one length, filled up with -0, which changes no sum.
func hardSums(length, random int) (sums [][]uint32) {
	const half = one - 24<<23 // of the gap above one
	for _, few := range [][]uint32{
		{}, {0}, {one, minusZero | one}, {1}, {minusZero | 1}, {0x7FFFFF, 1}, {0x800000, minusZero | 1}, {0xFFFFFF, 2}, {0xFFFFFF, 4},
		{plusInfinity, minusZero | largestFloat}, {minusInfinity, one}, {plusInfinity, minusInfinity}, {plusInfinity, plusInfinity},
		{0xFF800001}, {theNaN, plusInfinity}, {one, half}, {one + 1, half}, {one, half, 1}, {one + 1, half, minusZero | 1},
		{minusZero | one, minusZero | half, minusZero | 1}, {largestFloat, largestFloat}, {largestFloat, largestFloat, minusZero | largestFloat},
		{largestFloat, 0x73000000}, {largestFloat, 0x73000000, minusZero | 1}, {largestFloat, 1, minusZero | largestFloat},
		// Just below 2^24, each 2.25 rounds down, and with a last place of 4 it rounds up past that.
		append([]uint32{0x4B7FFFE0}, slices.Repeat([]uint32{0, 0x40100000}, 15)...),
	} {
		if len(few) <= length {
			sums = append(sums, append(few, slices.Repeat([]uint32{minusZero}, length-len(few))...))
		}
	}
	for _, each := range []uint32{largestFloat, minusZero | largestFloat, 0x3FFFFFFF, 0xBFFFFFFF, 1, 0} {
		sums = append(sums, slices.Repeat([]uint32{each}, length))
	}
	r := rand.New(rand.NewPCG(uint64(length), 1))
	for i := range random {
		// Exponents at both ends of a window about as wide as gather's, or anywhere.
		spread := []int{0, 1, 3, 10, 12, 14, 16, 18, 20, 24, 25, 26, 27, 28, 29, 30, 31, 32, 254}[i%19]
		bottom, signs := r.IntN(255-spread), []uint32{0, minusZero}[r.IntN(2)]
		addends := make([]uint32, length)
		for j := range addends {
			exponent := bottom + []int{0, 0, spread, r.IntN(spread + 1)}[r.IntN(4)]
			digits := []uint32{0, 1, 0x7FFFFF, r.Uint32() >> 9}[r.IntN(4)]
			addends[j] = uint32(exponent)<<23 | digits | signs
			if i%3 > 0 {
				addends[j] ^= r.Uint32() & minusZero
			}
			// All but two cancel, so that low bits show in the result.
			if i%3 == 2 && j > length/2 {
				addends[j] = addends[j-length/2] ^ minusZero
			}
		}
		r.Shuffle(length, func(a, b int) { addends[a], addends[b] = addends[b], addends[a] })
		sums = append(sums, addends)
	}
	return sums
}

// A workgroup sums one list in four ways, and keeps the accumulators and their values.
const fourSums = `import "exact"
	define SIZE = 8
	define EACH = 4
	readonly in []f32
	readwrite sums []u32
	readwrite out []f32
	workgroup near [3*exact.words]u32
	kernel workgroup_size(SIZE) {
		list := workgroup_id.x
		var partial [exact.words]u32
		var values [EACH]f32
		unroll for i in 0..EACH { values[i] = in[invocation_id.x*EACH+i] }
		exact.gather(partial, values)
		exact.merge(near, 1, partial, 0)
		var close [exact.words]u32
		exact.gather_close(close, values)
		exact.merge(near, 2, close, 0)
		for i in 0..EACH {
			x := in[invocation_id.x*EACH+i]
			exact.add(sums, 4*list, x)
			exact.add(near, 0, x)
		}
		barrier
		if local_id.x == 0 {
			for k in 0..3 { exact.merge(sums, 4*list+1+k, near, k) }
			for k in 4*list..4*list+4 { out[k] = exact.value(sums, k) }
		}
	}`

func checkFourSums(t *testing.T, run kerneltest.Kernel, lists [][]uint32) {
	t.Helper()
	after := run(uint32(len(lists)), kerneltest.Buffers{
		"in": kerneltest.Pack(slices.Concat(lists...)...), "sums": make([]byte, 4*4*accumulatorWords*len(lists)), "out": kerneltest.Noise(4 * 4 * len(lists)),
	})
	values := kerneltest.Unpack[uint32](after["out"])
	accumulators := slices.Collect(slices.Chunk(kerneltest.Unpack[uint32](after["sums"]), accumulatorWords))
	for k, got := range values {
		if want := trueSum(lists[k/4]); got != want || !slices.Equal(accumulators[k], accumulators[k-k%4]) {
			t.Fatalf("way %d: got %#x, want %#x, for %#x\nthe accumulators are %x", k%4, got, want, lists[k/4], accumulators[k-k%4:][:4])
		}
	}
}

func TestExactSums(t *testing.T) {
	lists := hardSums(32, 600)
	kerneltest.Everywhere(t, kerneltest.Parse(t, fourSums, nil), func(t *testing.T, run kerneltest.Kernel) { checkFourSums(t, run, lists) })
}

func TestExactGathersAnyCount(t *testing.T) {
	for _, count := range []int{1, 2, 3, 32, 33, 128, 129} {
		t.Run(strconv.Itoa(count), func(t *testing.T) {
			p := kerneltest.Parse(t, fourSums, map[string]string{"SIZE": "1", "EACH": strconv.Itoa(count)})
			checkFourSums(t, kerneltest.Reference(t, p), hardSums(count, 500))
		})
	}
}

// Many workgroups add to one cell, whose sum keeps crossing zero. Float atomics would give a new result for each order.
func TestExactSumDoesNotDependOnOrder(t *testing.T) {
	p := kerneltest.Parse(t, `import "exact"
		readonly in []f32
		readwrite sum []u32
		readwrite out []f32
		kernel workgroup_size(64) {
			if invocation_id.x < len(in) { exact.add(sum, 0, in[invocation_id.x]) }
			if len(in) == 0 && invocation_id.x == 0 { out[0] = exact.value(sum, 0) }
		}`, nil)
	r := rand.New(rand.NewPCG(2, 3))
	var addends []uint32
	for range 8000 {
		large := math.Float32bits(float32(math.Ldexp(r.NormFloat64(), r.IntN(100))))
		addends = append(addends, large, large^minusZero, math.Float32bits(float32(r.NormFloat64())))
	}
	kerneltest.Everywhere(t, p, func(t *testing.T, run kerneltest.Kernel) {
		for order := range 3 {
			r.Shuffle(len(addends), func(a, b int) { addends[a], addends[b] = addends[b], addends[a] })
			added := run(uint32(len(addends)/64), kerneltest.Buffers{"in": kerneltest.Pack(addends...), "sum": make([]byte, 4*accumulatorWords)})
			got := run(1, kerneltest.Buffers{"sum": added["sum"], "out": kerneltest.Noise(4)})
			kerneltest.Equal(t, fmt.Sprint("order ", order), got["out"], kerneltest.Pack(trueSum(addends)))
		}
	})
}

// Doubling 73 times stands for 2^73 additions. The other accumulator then takes them all back.
func TestExactHoldsTwoToThe73(t *testing.T) {
	run := compile(t, kernelOf(`import "exact"
		workgroup sums [3*exact.words]u32`, `
		out[0] = f32_bits(exact.value(sums, 0))
		for k in 0..2 {
			exact.add(sums, k, f32_from_bits(in[0] ^ k<<31))
			for doubling in 0..73 {
				var twin [exact.words]u32
				unroll for i in 0..exact.words { twin[i] = sums[k*exact.words+i] }
				exact.merge(sums, k, twin, 0)
			}
			out[1+k] = f32_bits(exact.value(sums, k))
			exact.merge(sums, 2, sums, k)
		}
		exact.add(sums, 2, 1)
		out[3] = f32_bits(exact.value(sums, 2))`))
	expect(t, run, []uint32{largestFloat}, 0, plusInfinity, minusInfinity, one)
	expect(t, run, []uint32{one}, 0, one+73<<23, minusZero|(one+73<<23), one)
}

// This k times the words of an accumulator is 8 modulo 2^32.
func TestExactIgnoresAnAccumulatorOutOfBounds(t *testing.T) {
	p := kerneltest.Parse(t, kernelOf(`import "exact"`, "exact.add(out, in[0], -0x1p-149)"), nil)
	compiled, err := reference.Compile(p)
	if err != nil {
		t.Fatal(err)
	}
	out := make([]byte, 8*accumulatorWords)
	if err := compiled.Run(t.Context(), [3]uint32{1, 1, 1}, [][]byte{kerneltest.Pack[uint32](0x15555556), out}, reference.Options{}); err != nil {
		t.Fatal(err)
	}
	kerneltest.Equal(t, "out", out, make([]byte, len(out)))
}
