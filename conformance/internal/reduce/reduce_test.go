package reduce_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/isobyte/isobyte/conformance/internal/reduce"
	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/ir/text"
)

const source = `
readonly in []u32
readonly unused []u32
readwrite out []u32
workgroup tile [8]u32
func twice(x u32) u32 { return x + x }
kernel workgroup_size(8) {
	i := invocation_id.x
	tile[local_id.x] = twice(in[i])
	barrier
	for k in 0..0xFFFFFFFF {
		if k == 3 { break }
		if i > 1 {
			bits := popcount(tile[7-local_id.x] + k)
			out[i] += bits
		}
	}
}`

func start(t *testing.T) reduce.Case {
	return reduce.Case{Program: kerneltest.Parse(t, source, nil), Groups: [3]uint32{2, 1, 1}, Buffers: [][]byte{kerneltest.Noise(64), nil, make([]byte, 64)}}
}

func printed(t *testing.T, c reduce.Case) []byte {
	source, err := text.Print(c.Program)
	if err != nil {
		t.Fatal(err)
	}
	return source
}

// The loop is all but endless without its Break, and the store races without its index.
func TestOnlyCasesInsideThePromiseAreTried(t *testing.T) {
	original := start(t)
	before := printed(t, original)
	smallest := reduce.Reduce(t.Context(), original, func(c reduce.Case, want [][]byte) bool {
		if _, err := c.Answer(t.Context()); err != nil {
			t.Fatalf("%v\n%s", err, printed(t, c))
		}
		return bytes.Contains(printed(t, c), []byte("popcount")) && !slices.EqualFunc(want, c.Buffers, bytes.Equal)
	})
	if reduce.Statements(smallest.Program) > 2 || len(smallest.Program.Ops) > 0 || len(smallest.Buffers) > 2 || smallest.Groups[0] != 1 {
		t.Errorf("%v workgroups of\n%s", smallest.Groups, printed(t, smallest))
	}
	if !bytes.Equal(before, printed(t, original)) {
		t.Error("the first case was changed")
	}
}

func TestACaseThatCannotShrinkComesBack(t *testing.T) {
	original := start(t)
	if smallest := reduce.Reduce(t.Context(), original, func(reduce.Case, [][]byte) bool { return false }); smallest.Program != original.Program {
		t.Errorf("got\n%s", printed(t, smallest))
	}
}
