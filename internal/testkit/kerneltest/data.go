package kerneltest

import (
	"encoding/binary"
	"math/rand/v2"
	"testing"
)

// Word is an element of a buffer.
type Word interface{ uint32 | int32 | uint64 }

// Pack gives the bytes of a buffer.
func Pack[W Word](words ...W) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, words) // Every Word has a fixed size.
	return data
}

// Unpack gives the whole elements of a buffer.
func Unpack[W Word](data []byte) []W {
	words := make([]W, len(data)/binary.Size(W(0)))
	_, _ = binary.Decode(data, binary.LittleEndian, words) // The data is long enough.
	return words
}

// Noise gives the same random bytes for each size. As first contents, it shows an element that is never written.
func Noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{byte(size), byte(size >> 8)}).Read(data) // It never fails.
	return data
}

// Equal fails the test at the first byte that differs.
func Equal(t testing.TB, what string, got, want []byte) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s: got %d bytes, want %d", what, len(got), len(want))
	}
	for i := range got {
		if got[i] != want[i] {
			from, to := i&^3, min(i&^3+16, len(got))
			t.Fatalf("%s: from byte %d got %x, want %x", what, from, got[from:to], want[from:to])
		}
	}
}
