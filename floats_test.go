package isobyte_test

import (
	"math"
	"slices"
	"testing"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/internal/testkit/skip"
)

func TestFloatArguments(t *testing.T) {
	p, err := isobyte.Parse("floats.iso", []byte(`readonly quads []vec4f32
		readwrite y []f32
		param a f32
		param pair vec2f32
		kernel workgroup_size(1) {
			y[0], y[1], y[2] = fma(a, quads[0].w, y[0]), y[1]*pair.y, y[2]
		}`))
	noError(t, err)
	const oddNaN = 0xFF800001
	for _, target := range []string{isobyte.Reference, "c", "spirv"} {
		t.Run(target, func(t *testing.T) {
			d, err := isobyte.Open(t.Context(), target)
			skip.IfMissing(t, err)
			defer d.Close()
			kernel, err := d.Compile(t.Context(), p)
			noError(t, err)
			y := []float32{-16785408, 0x1p-148, math.Float32frombits(oddNaN), math.Float32frombits(oddNaN)}
			run := func(y isobyte.Arg) error {
				return kernel.Run(t.Context(), isobyte.Groups(1), y, isobyte.Slice("quads", [][4]float32{{3: 4097}}),
					isobyte.Param("a", float32(4097)), isobyte.Param("pair", [2]float32{0, -0.5}))
			}
			noError(t, run(isobyte.Slice("y", y)))
			var got []uint32
			for _, value := range y {
				got = append(got, math.Float32bits(value))
			}
			if want := []uint32{0x3F800000, 0x80000001, 0x7FC00000, oddNaN}; !slices.Equal(got, want) {
				t.Errorf("got %#x, want %#x", got, want)
			}
			if run(isobyte.Slice("y", make([]uint32, 4))) == nil {
				t.Error("words are taken for floats")
			}
		})
	}
}
