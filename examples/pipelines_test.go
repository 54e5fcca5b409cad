package examples

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/internal/testkit/pipelinetest"
	"github.com/isobyte/isobyte/ir"
)

var longest = flag.Int("words", 0, "also run sort, scan and select on so many words, on every target but the reference")

func loadPipeline(t *testing.T, name string, defines ...isobyte.Define) *ir.Pipeline {
	t.Helper()
	p, err := isobyte.ParsePipelineFS(Files, name, defines...)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// sorted is a radix sort too, as slices.Sort would take half a minute for 2^28 words. It checks its own order.
func sorted(words []uint32) []uint32 {
	from, to := slices.Clone(words), make([]uint32, len(words))
	for shift := 0; shift < 32; shift += 11 {
		var starts [1<<11 + 1]int
		for _, word := range from {
			starts[word>>shift%(1<<11)+1]++
		}
		for digit := range 1 << 11 {
			starts[digit+1] += starts[digit]
		}
		for _, word := range from {
			to[starts[word>>shift%(1<<11)]] = word
			starts[word>>shift%(1<<11)]++
		}
		from, to = to, from
	}
	if !slices.IsSorted(from) {
		panic("the expected words are out of order")
	}
	return from
}

func summed(words []uint32) []uint32 {
	sums := slices.Clone(words)
	for i := 1; i < len(sums); i++ {
		sums[i] += sums[i-1]
	}
	return sums
}

// oddFirst leaves zeros after the odd words.
func oddFirst(words []uint32) []uint32 {
	return slices.DeleteFunc(slices.Clone(words), func(word uint32) bool { return word%2 == 0 })[:len(words)]
}

func merkleRoot(message []byte, size int) []byte {
	var digests []byte
	for start := 0; start == 0 || start < len(message); start += size {
		digest := sha256.Sum256(message[start:min(start+size, len(message))])
		digests = append(digests, digest[:]...)
	}
	if len(digests) == sha256.Size {
		return digests
	}
	return merkleRoot(digests, 2*sha256.Size)
}

func TestSortScanAndSelect(t *testing.T) {
	for _, job := range []struct {
		name string
		tile int
		want func([]uint32) []uint32
	}{{"sort", 5632, sorted}, {"scan", 7680, summed}, {"select", 7680, oddFirst}} {
		t.Run(job.name, func(t *testing.T) {
			random := kerneltest.Unpack[uint32](kerneltest.Noise(4 * (2*job.tile + 77)))
			ascending := slices.Sorted(slices.Values(random))
			descending := slices.Clone(ascending)
			slices.Reverse(descending)
			inputs := map[string][]uint32{
				"none": {}, "one": {7}, "a tile": random[:job.tile], "one past a tile": random[:job.tile+1], "random": random,
				"sorted": ascending, "reversed": descending, "equal": slices.Repeat([]uint32{0xFFFFFFFF}, job.tile+33),
			}
			long := kerneltest.Unpack[uint32](kerneltest.Noise(4 * *longest))
			wantLong := kerneltest.Pack(job.want(long)...)
			pipelinetest.Everywhere(t, loadPipeline(t, job.name+".iso"), func(t *testing.T, on pipelinetest.Subject) {
				check := func(name string, data []uint32, want []byte) {
					out := make([]byte, 4*len(data))
					on.Run(t, kerneltest.Pack(data...), out)
					kerneltest.Equal(t, name, out, want)
				}
				for name, data := range inputs {
					check(name, data, kerneltest.Pack(job.want(data)...))
				}
				if *longest > 0 && !on.Interpreted {
					check(fmt.Sprint(*longest, " words"), long, wantLong)
				}
			})
		})
	}
}

func TestMerkleRoot(t *testing.T) {
	const size = 64
	pipelinetest.OnHost(t, loadPipeline(t, "merkle.iso", isobyte.Define{Name: "PIECE", Value: fmt.Sprint(size)}), func(t *testing.T, on pipelinetest.Subject) {
		for _, length := range []int{0, 1, size, size + 1, 3 * size, 4 * size, 37*size + 5} {
			message, root := kerneltest.Noise(length), make([]byte, sha256.Size)
			padded := append(slices.Clone(message), make([]byte, -length&15)...)
			on.Run(t, padded, root, kerneltest.Pack(uint64(length)))
			kerneltest.Equal(t, fmt.Sprint("the root of ", length, " bytes"), root, merkleRoot(message, size))
		}
	})
}
