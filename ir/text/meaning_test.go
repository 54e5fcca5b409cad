package text_test

import (
	"testing"

	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/reference"
)

// meaning is a body that is run with in[0] = 3.
type meaning struct {
	name, declarations, body string
	want                     []uint32
}

// unchecked is the reference with accesses out of bounds allowed.
func unchecked(t *testing.T, p *ir.Program) kerneltest.Kernel {
	return func(groups uint32, buffers kerneltest.Buffers) kerneltest.Buffers {
		t.Helper()
		var data [][]byte
		for _, b := range p.HostBuffers() {
			data = append(data, buffers[b.Name])
		}
		if err := reference.Run(t.Context(), p, [3]uint32{groups, 1, 1}, data, reference.Options{DetectRaces: true}); err != nil {
			t.Fatal(err)
		}
		return buffers
	}
}

func expectMeanings(t *testing.T, list []meaning) {
	t.Helper()
	for _, m := range list {
		t.Run(m.name, func(t *testing.T) {
			source := kernelOf(m.declarations, m.body)
			p := kerneltest.Parse(t, source, nil)
			expect(t, unchecked(t, p), []uint32{3}, m.want...)
			roundTrip(t, p)
			if diff := differ(t, p, kerneltest.Parse(t, formatted(t, source), nil)); diff != "" {
				t.Errorf("after formatting: %s", diff)
			}
		})
	}
}

// The first release called these funcs, though their names are in quotes only where they are declared.
func TestQuotedFuncsHideLaterBuiltins(t *testing.T) {
	var list []meaning
	for _, name := range []string{"abs", "sqrt", "fma", "dot_bytes", "u8", "f32", "vec2i32", "clamp", "team_ballot", "uniform_load"} {
		list = append(list, meaning{name, `func $"` + name + `"(x u32) u32 { return x + 4 }`, "out[0] = " + name + "(in[0])", []uint32{7}})
	}
	expectMeanings(t, append(list, meaning{"popcount", `func $"popcount"(x u32) u32 { return x + 4 }`, "out[0] = popcount(in[0])", []uint32{2}}))
}
