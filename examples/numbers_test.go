package examples

import (
	"bytes"
	"fmt"
	"math/big"
	"math/bits"
	"slices"
	"strconv"
	"testing"

	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
)

var wordCounts = []int{0, 1, 255, 256, 257, 5000}

func sumWords(data []byte) []byte {
	var sum uint32
	for _, word := range kerneltest.Unpack[uint32](data) {
		sum += word
	}
	return kerneltest.Pack(sum)
}

func TestReduce(t *testing.T) {
	kerneltest.Everywhere(t, load(t, "reduce.iso", nil), func(t *testing.T, run kerneltest.Kernel) {
		for _, words := range wordCounts {
			data := kerneltest.Noise(4 * words)
			got := run(3, kerneltest.Buffers{"data": data, "total": make([]byte, 4)})
			kerneltest.Equal(t, fmt.Sprint(words, " words"), got["total"], sumWords(data))
		}
	})
}

func countBytes(data []byte) []byte {
	counts := make([]uint32, 256)
	for _, b := range data {
		counts[b]++
	}
	return kerneltest.Pack(counts...)
}

func TestHistogram(t *testing.T) {
	files := [][]byte{nil, {0}, {7}, {0, 0}, {1, 2, 3}, {1, 2, 3, 4}, {9, 0, 9, 0, 255}, make([]byte, 5001), kerneltest.Noise(1001), kerneltest.Noise(20_002)}
	kerneltest.Everywhere(t, load(t, "histogram.iso", nil), func(t *testing.T, run kerneltest.Kernel) {
		for _, data := range files {
			got := run(3, kerneltest.Buffers{"data": data, "counts": make([]byte, 4*256)})
			kerneltest.Equal(t, fmt.Sprint(len(data), " bytes"), got["counts"], countBytes(data))
		}
	})
}

func prefixSums(data []byte) []byte {
	words := kerneltest.Unpack[uint32](data)
	for i := 1; i < len(words); i++ {
		words[i] += words[i-1]
	}
	return kerneltest.Pack(words...)
}

func TestPrefixSum(t *testing.T) {
	kerneltest.Everywhere(t, load(t, "prefix_sum.iso", nil), func(t *testing.T, run kerneltest.Kernel) {
		for _, groups := range []uint32{1, 7} {
			for _, words := range wordCounts {
				data := kerneltest.Noise(4 * words)
				buffers := kerneltest.Buffers{"data": data, "sums": kerneltest.Noise(4 * int(groups))}
				for phase := range uint32(2) {
					buffers["phase"] = kerneltest.Pack(phase)
					buffers = run(groups, buffers)
				}
				kerneltest.Equal(t, fmt.Sprint(words, " words in ", groups, " groups"), buffers["data"], prefixSums(data))
			}
		}
	})
}

func sortRuns(data []byte, length int) []byte {
	keys := kerneltest.Unpack[uint32](data)
	for run := range slices.Chunk(keys, length) {
		slices.Sort(run)
	}
	return kerneltest.Pack(keys...)
}

func TestRadixSort(t *testing.T) {
	files := [][]byte{nil, kerneltest.Noise(4), kerneltest.Noise(4 * 129), kerneltest.Noise(4 * 5000), bytes.Repeat([]byte{255, 0, 255}, 400)}
	kerneltest.Everywhere(t, load(t, "radix_sort.iso", nil), func(t *testing.T, run kerneltest.Kernel) {
		for _, keys := range files {
			got := run(2, kerneltest.Buffers{"keys": keys, "spare": kerneltest.Noise(len(keys))})
			kerneltest.Equal(t, fmt.Sprint(len(keys)/4, " keys"), got["keys"], sortRuns(keys, 4096))
		}
	})
	t.Run("whole file", func(t *testing.T) {
		keys := kerneltest.Noise(4 * 5000)
		run := kerneltest.Reference(t, load(t, "radix_sort.iso", map[string]string{"RUN": "0xFFFFFFFF"}))
		kerneltest.Equal(t, "keys", run(1, kerneltest.Buffers{"keys": keys, "spare": keys})["keys"], sortRuns(keys, len(keys)))
	})
}

// philox is Philox4x32-10 as its paper defines it.
func philox(c [4]uint32, key uint64) [4]uint32 {
	k0, k1 := uint32(key), uint32(key>>32)
	for range 10 {
		high0, low0 := bits.Mul32(0xD2511F53, c[0])
		high1, low1 := bits.Mul32(0xCD9E8D57, c[2])
		c = [4]uint32{high1 ^ c[1] ^ k0, low1, high0 ^ c[3] ^ k1, low0}
		k0, k1 = k0+0x9E3779B9, k1+0xBB67AE85
	}
	return c
}

func philoxStream(blocks uint32, key, stream uint64) (data []byte) {
	for i := range blocks {
		block := philox([4]uint32{i, 0, uint32(stream), uint32(stream >> 32)}, key)
		data = append(data, kerneltest.Pack(block[:]...)...)
	}
	return data
}

func TestPhilox(t *testing.T) {
	kerneltest.Everywhere(t, load(t, "philox.iso", nil), func(t *testing.T, run kerneltest.Kernel) {
		generate := func(key, stream uint64) []byte {
			return run(2, kerneltest.Buffers{"key": kerneltest.Pack(key), "stream": kerneltest.Pack(stream), "words": kerneltest.Noise(16 * 300)})["words"]
		}
		kerneltest.Equal(t, "the Random123 vector", generate(0, 0)[:16], kerneltest.Pack[uint32](0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8))
		const key, stream = 0xFFFFFFFF_12345678, 0x9ABCDEF0_00000007
		kerneltest.Equal(t, "a stream", generate(key, stream), philoxStream(300, key, stream))
	})
}

const prime = 1<<64 - 1<<32 + 1

// transformRuns evaluates each run as a polynomial at every power of the root, by Horner's rule.
func transformRuns(data []byte, n int) (out []byte) {
	mulAdd := func(a, b, c uint64) uint64 {
		high, low := bits.Mul64(a, b)
		low, carry := bits.Add64(low, c, 0)
		return bits.Rem64(high+carry, low, prime)
	}
	exponent := new(big.Int).SetUint64((prime - 1) / uint64(n))
	root := new(big.Int).Exp(big.NewInt(7), exponent, new(big.Int).SetUint64(prime)).Uint64()
	for run := range slices.Chunk(kerneltest.Unpack[uint64](data), n) {
		for k, point := 0, uint64(1); k < n; k, point = k+1, mulAdd(point, root, 0) {
			var sum uint64
			for _, coefficient := range slices.Backward(run) {
				sum = mulAdd(sum, point, coefficient)
			}
			out = append(out, kerneltest.Pack(sum)...)
		}
	}
	return out
}

func TestNTT(t *testing.T) {
	edges := kerneltest.Pack[uint64](0, 1, prime-1, prime, prime+1, 1<<64-1, 1<<32, 1<<32-1)
	check := func(log int) func(*testing.T, kerneltest.Kernel) {
		data := append(kerneltest.Noise(8<<log), bytes.Repeat(edges, 1<<log)[:8<<log]...)
		want := transformRuns(data, 1<<log)
		return func(t *testing.T, run kerneltest.Kernel) {
			kerneltest.Equal(t, fmt.Sprint(1<<log, " points"), run(3, kerneltest.Buffers{"data": data})["data"], want)
		}
	}
	kerneltest.Everywhere(t, load(t, "ntt.iso", nil), check(10))
	for _, log := range []int{1, 3, 11} {
		check(log)(t, kerneltest.Reference(t, load(t, "ntt.iso", map[string]string{"LOG_N": strconv.Itoa(log)})))
	}
}
