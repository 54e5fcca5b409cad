package examples

import (
	"crypto/sha256"
	"crypto/sha3"
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/cespare/xxhash/v2"

	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/ir"
)

func read(t testing.TB, name string) string {
	t.Helper()
	source, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}

func load(t testing.TB, name string, defines map[string]string) *ir.Program {
	t.Helper()
	return kerneltest.Parse(t, read(t, name), defines)
}

const piece = 4096

// fileSizes lie around the edges of an element, a block, its padding, a piece and a workgroup.
var fileSizes = []int{
	0, 1, 3, 4, 5, 7, 8, 12, 15, 16, 17, 31, 32, 33, 55, 56, 63, 64, 65, 119, 120, 135, 136, 137, 271, 272,
	piece - 17, piece - 16, piece - 9, piece - 8, piece - 1, piece, piece + 1, 2*piece + 100, 65*piece + 5,
}

// hashPieces gives the digests of a file's pieces. An empty file is one empty piece.
func hashPieces(data []byte, hash func([]byte) []byte) (digests []byte, pieces uint32) {
	if len(data) == 0 {
		return hash(nil), 1
	}
	for chunk := range slices.Chunk(data, piece) {
		digests, pieces = append(digests, hash(chunk)...), pieces+1
	}
	return digests, pieces
}

func checkHash(t *testing.T, file, output string, seed uint64, hash func([]byte) []byte) {
	kerneltest.Everywhere(t, load(t, file, nil), func(t *testing.T, run kerneltest.Kernel) {
		for _, size := range fileSizes {
			data := kerneltest.Noise(size)
			want, pieces := hashPieces(data, hash)
			got := run((pieces+63)/64, kerneltest.Buffers{"data": data, output: kerneltest.Noise(len(want)), "seed": kerneltest.Pack(seed)})
			kerneltest.Equal(t, fmt.Sprint(size, " bytes"), got[output], want)
		}
	})
}

func sumSHA256(data []byte) []byte {
	digest := sha256.Sum256(data)
	return digest[:]
}

func sumSHA3(data []byte) []byte {
	digest := sha3.Sum256(data)
	return digest[:]
}

func sumXXH64(seed uint64) func([]byte) []byte {
	return func(data []byte) []byte {
		hash := xxhash.NewWithSeed(seed)
		_, _ = hash.Write(data) // A hash never fails.
		return kerneltest.Pack(hash.Sum64())
	}
}

func TestSHA256(t *testing.T) { checkHash(t, "sha256.iso", "digests", 0, sumSHA256) }

func TestSHA3(t *testing.T) { checkHash(t, "sha3.iso", "digests", 0, sumSHA3) }

func TestXXH64(t *testing.T) {
	const seed = 0xFEDCBA9876543210
	checkHash(t, "xxh64.iso", "hashes", seed, sumXXH64(seed))
}
