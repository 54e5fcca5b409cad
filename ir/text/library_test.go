package text_test

import (
	"crypto/sha256"
	"crypto/sha3"
	"fmt"
	"math/big"
	"slices"
	"testing"

	"golang.org/x/crypto/chacha20"

	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
)

func signedHigh(a, b uint64) uint64 {
	product := new(big.Int).Mul(big.NewInt(int64(a)), big.NewInt(int64(b)))
	return uint64(product.Rsh(product, 64).Int64())
}

func TestLibrarySHA256(t *testing.T) {
	run := compile(t, kernelOf(`import "sha256"`, `
		state, block := sha256.initial, [16]u32{}
		block[0], block[15] = 0x61626380, 24
		sha256.compress(state, block)
		unroll for i in 0..8 { out[i] = byte_swap(state[i]) }`))
	digest := sha256.Sum256([]byte("abc"))
	expect(t, run, nil, kerneltest.Unpack[uint32](digest[:])...)
}

func TestLibraryKeccak(t *testing.T) {
	run := compile(t, `import "keccak"
		readwrite out []u64
		kernel workgroup_size(1) {
			var state [25]u64
			state[0], state[20] = 0x1F636261, 1 << 63
			for block in 0..2 {
				keccak.permute(state)
				unroll for i in 0..21 { out[block*21+i] = state[i] }
			}
		}`)
	expect(t, run, nil, kerneltest.Unpack[uint64](sha3.SumSHAKE128([]byte("abc"), 2*21*8))...)
}

func TestLibraryChaCha20(t *testing.T) {
	const blocks = 3
	secret, want := kerneltest.Noise(44), make([]byte, 64*blocks)
	cipher, err := chacha20.NewUnauthenticatedCipher(secret[:32], secret[32:])
	if err != nil {
		t.Fatal(err)
	}
	cipher.XORKeyStream(want, want)
	p := kerneltest.Parse(t, kernelOf(`import "chacha20"`, `
		var key [8]u32
		unroll for i in 0..8 { key[i] = in[i] }
		stream := chacha20.block(key, workgroup_id.x, [3]u32{in[8], in[9], in[10]})
		unroll for i in 0..16 { out[workgroup_id.x*16+i] = stream[i] }`), nil)
	kerneltest.Everywhere(t, p, func(t *testing.T, run kerneltest.Kernel) {
		kerneltest.Equal(t, "key stream", run(blocks, kerneltest.Buffers{"in": secret, "out": kerneltest.Noise(len(want))})["out"], want)
	})
}

// The vectors are those of the Random123 distribution.
func TestLibraryPhilox(t *testing.T) {
	run := compile(t, kernelOf(`import "philox"`, `
		v := philox.block(vec4u32(in[0], in[1], in[2], in[3]), vec2u32(in[4], in[5]))
		unroll for i in 0..4 { out[i] = v[i] }`))
	expect(t, run, make([]uint32, 6), 0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8)
	expect(t, run, slices.Repeat([]uint32{0xffffffff}, 6), 0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd)
	expect(t, run, []uint32{0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344, 0xa4093822, 0x299f31d0}, 0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1)
}

func TestLibraryWorkgroup(t *testing.T) {
	for shape, size := range map[string]int{"1": 1, "2": 2, "7": 7, "64": 64, "65": 65, "3, 5, 2": 30, "1024": 1024} {
		run := compile(t, fmt.Sprintf(`spec 1.0
			import "workgroup"
			readonly in []u32
			readwrite out []u32
			workgroup scratch [workgroup.size]u32
			kernel workgroup_size(%s) {
				me := workgroup.index()
				for _ in 0..2 {
					out[3*me] = workgroup.sum(scratch, in[me])
					out[3*me+1], out[3*me+2] = workgroup.scan(scratch, in[me])
				}
			}`, shape))
		in := kerneltest.Unpack[uint32](kerneltest.Noise(4 * size))
		var total, before uint32
		for _, word := range in {
			total += word
		}
		var want []uint32
		for _, word := range in {
			want, before = append(want, total, before, total), before+word
		}
		expect(t, run, in, want...)
	}
}

func TestLibraryU128(t *testing.T) {
	p := kerneltest.Parse(t, `import "u128"
		readonly in []vec4u32
		readwrite out []vec4u32
		kernel workgroup_size(1) {
			i := workgroup_id.x
			a, b := in[2*i], in[2*i+1]
			results := []vec4u32{
				u128.add(a, b), u128.sub(a, b), u128.mul(a, b), u128.product(u128.high(a), u128.low(b)),
				u128.shl(a, i), u128.shr(a, i), vec4u32(u128.less(a, b), u128.equal(a, b), 0, 0),
			}
			unroll for k in 0..len(results) { out[len(results)*i+k] = results[k] }
		}`, nil)
	var numbers []*big.Int
	for i := range 27 {
		high := new(big.Int).SetUint64([]uint64{0, 1 << 63, 1<<64 - 1}[i/9])
		numbers = append(numbers, high.Lsh(high, 64).Or(high, new(big.Int).SetUint64(edges64[i%9])))
	}
	encode := func(to []byte, values ...*big.Int) []byte {
		for _, v := range values {
			word := new(big.Int).Mod(v, new(big.Int).Lsh(big.NewInt(1), 128)).FillBytes(make([]byte, 16))
			slices.Reverse(word)
			to = append(to, word...)
		}
		return to
	}
	var in, want []byte
	pairs := len(numbers) * len(numbers)
	for i := range pairs {
		a, b, n := numbers[i%len(numbers)], numbers[i/len(numbers)], func() *big.Int { return new(big.Int) }
		order := map[int]int64{-1: 1, 0: 1 << 32}[a.Cmp(b)]
		in = encode(in, a, b)
		want = encode(want, n().Add(a, b), n().Sub(a, b), n().Mul(a, b), n().Mul(n().Rsh(a, 64), n().And(b, n().SetUint64(1<<64-1))),
			n().Lsh(a, uint(i%128)), n().Rsh(a, uint(i%128)), big.NewInt(order))
	}
	kerneltest.Everywhere(t, p, func(t *testing.T, run kerneltest.Kernel) {
		kerneltest.Equal(t, "results", run(uint32(pairs), kerneltest.Buffers{"in": in, "out": kerneltest.Noise(len(want))})["out"], want)
	})
}
