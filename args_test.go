package isobyte_test

import (
	"testing"

	"github.com/isobyte/isobyte"
)

type (
	fix    int32
	pair   [2]uint32
	toggle bool
)

func (fix) String() string    { return "1.5" }
func (pair) String() string   { return "9 9" }
func (toggle) String() string { return "off" }

func TestNamedTypes(t *testing.T) {
	onBoth(t, func(t *testing.T, device *isobyte.Device) {
		kernel := compile(t, device, `
readonly pairs []vec2u32
readwrite out []i32
param shift i32
param both vec2u32
param on bool
kernel workgroup_size(1) { out[0] += shift + i32(pairs[0].y+both.y+u32(on)) }`)
		out := []fix{-1000}
		args := []isobyte.Arg{
			isobyte.Param("shift", fix(-300)), isobyte.Param("both", pair{0, 20}), isobyte.Param("on", toggle(true)),
			isobyte.Slice("pairs", []pair{{0, 4}}),
		}
		if err := kernel.Run(t.Context(), isobyte.Groups(1), append(args, isobyte.Slice("out", out))...); err != nil || out[0] != -1275 {
			t.Errorf("got %d, %v", out[0], err)
		}
		if back := must(isobyte.Download[fix](must(isobyte.Upload(device, out)))); back[0] != -1275 {
			t.Errorf("got %d back", back[0])
		}
		err := kernel.Run(t.Context(), isobyte.Groups(1), append(args, isobyte.Slice("out", []pair{{}}))...)
		expect[*isobyte.InputError](t, err, "pass []int32")
	})
}
