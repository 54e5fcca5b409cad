package files

import (
	"bytes"
	"io"
	"math/rand/v2"
	"os"
	"testing"
)

func TestAFailedMoveUndoesTheEarlierOnes(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("old", []byte("before"), 0o666); err != nil {
		t.Fatal(err)
	}
	// A folder takes the last output's place after the paths have been checked.
	last := Output{Path: "last", Write: func(io.Writer) error { return os.Mkdir("last", 0o777) }}
	if Write(t.Context(), Bytes("old", []byte("after")), Bytes("new", nil), last) == nil {
		t.Fatal("a file replaced a folder")
	}
	old, _ := os.ReadFile("old")
	if entries, _ := os.ReadDir("."); string(old) != "before" || len(entries) != 2 {
		t.Errorf("old holds %q, among %v", old, entries)
	}
}

func TestHeldInputAcrossChunks(t *testing.T) {
	for _, size := range []int{0, 5, chunkBytes, 2*chunkBytes + 5} {
		want := make([]byte, size)
		_, _ = rand.NewChaCha8([32]byte{}).Read(want)
		var in Input
		if err := in.hold(t.Context(), bytes.NewReader(want), 3*chunkBytes); err != nil {
			t.Fatal(err)
		}
		if got, err := io.ReadAll(io.NewSectionReader(&in, 0, in.Size+1)); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%d bytes came back as %d, with %v", size, len(got), err)
		}
	}
}
