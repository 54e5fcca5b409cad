package isobyte_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/reference"
)

var lengths = []int{0, 1, 3, 5, 1001}

// checkElements runs a statement on `data[i]`, past the end too, through a slice and through a Buffer.
func checkElements[T isobyte.Element](t *testing.T, device *isobyte.Device, element, statement string, before, after func(i int) T) {
	t.Helper()
	kernel := compile(t, device, fmt.Sprintf(`readwrite data []%s
		readwrite length []u32
		kernel workgroup_size(64) {
			i := invocation_id.x
			%s
			if i == 0 { length[0] = len(data) }
		}`, element, statement))
	for _, n := range lengths {
		data, want, length := make([]T, n), make([]T, n), []uint32{9}
		for i := range n {
			data[i], want[i] = before(i), after(i)
		}
		resident := must(isobyte.Upload(device, data))
		for _, arg := range []isobyte.Arg{isobyte.Slice("data", data), resident.As("data")} {
			if err := kernel.Run(t.Context(), isobyte.Invocations(n+1), arg, isobyte.Slice("length", length)); err != nil || int(length[0]) != n {
				t.Fatalf("%d of %s: len gives %d, %v", n, element, length[0], err)
			}
		}
		if back := must(isobyte.Download[T](resident)); !slices.Equal(data, want) || !slices.Equal(back, want) {
			t.Errorf("%d of %s: got %v and %v, want %v", n, element, data, back, want)
		}
	}
}

func TestElementTypes(t *testing.T) {
	test := func(t *testing.T, device *isobyte.Device) {
		checkElements(t, device, "u8", "data[i] += 200", func(i int) uint8 { return uint8(i) }, func(i int) uint8 { return uint8(i) + 200 })
		checkElements(t, device, "i8", "data[i] /= 3", func(i int) int8 { return int8(-i) }, func(i int) int8 { return int8(-i) / 3 })
		checkElements(t, device, "u16", "data[i] *= 999", func(i int) uint16 { return uint16(i) }, func(i int) uint16 { return uint16(i) * 999 })
		checkElements(t, device, "i16", "data[i] >>= 1", func(i int) int16 { return int16(-i) }, func(i int) int16 { return int16(-i) >> 1 })
		checkElements(t, device, "i64", "data[i] /= 7", func(i int) int64 { return int64(-i) << 40 }, func(i int) int64 { return int64(-i) << 40 / 7 })
		// Doubling adds 1 to the exponent.
		checkElements(t, device, "f16", "data[i] *= 2", func(i int) uint16 { return 0x3C00 + uint16(i) }, func(i int) uint16 { return 0x4000 + uint16(i) })
		checkElements(t, device, "bf16", "data[i] *= 2", func(i int) uint16 { return 0x3F80 + uint16(i) }, func(i int) uint16 { return 0x4000 + uint16(i) })
		checkElements(t, device, "vec4i32", "data[i] = min(data[i], vec4i32(0))",
			func(i int) [4]int32 { return [4]int32{int32(i), int32(-i), 1, -1} }, func(i int) [4]int32 { return [4]int32{0, int32(-i), 0, -1} })
	}
	onBoth(t, test)
	t.Run("races", func(t *testing.T) { test(t, isobyte.OpenReference(reference.Options{DetectRaces: true})) })
}

func TestEachByteIsAnElementForTheChecks(t *testing.T) {
	device := isobyte.OpenReference(reference.Options{DetectRaces: true, CheckBounds: true})
	run := func(index string) error {
		kernel := compile(t, device, "readwrite data []u8\nkernel workgroup_size(2) { data["+index+"] = 1 }")
		return kernel.Run(t.Context(), isobyte.Groups(1), isobyte.Slice("data", make([]byte, 5)))
	}
	expect[*reference.RaceError](t, run("3"), "element 3 of")
	expect[*reference.BoundsError](t, run("4 + local_id.x"), "index 5", "has 5 elements")
}

type (
	link struct {
		ID     int64
		Weight float32
	}
	body struct {
		InvMass, Charge float32
		Pos             [2]float32
		Kind            uint32
		Link            link
	}
)

// bodyKernel adds 1 to word 6 of each struct of 10, which is the low one of link.id.
func bodyKernel(t *testing.T, device *isobyte.Device) *isobyte.Kernel {
	p := must(isobyte.Parse("k.iso", []byte("readwrite bodies []u32\nkernel workgroup_size(1) { bodies[10*workgroup_id.x+6]++ }")))
	p.Buffers[0].Struct = &ir.Struct{Name: "Body", Fields: []ir.Field{
		{Name: "inv_mass", Type: ir.F32}, {Name: "charge", Type: ir.F32}, {Name: "pos", Type: ir.Vec2F32}, {Name: "kind", Type: ir.U32},
		{Name: "link", Struct: &ir.Struct{Name: "Link", Fields: []ir.Field{{Name: "id", Type: ir.I64}, {Name: "weight", Type: ir.F32}}}},
	}}
	kernel := must(device.Compile(t.Context(), p))
	p.Buffers[0].Struct.Fields[0].Type = ir.U64 // This must not reach the kernel.
	return kernel
}

func TestStructs(t *testing.T) {
	onBoth(t, func(t *testing.T, device *isobyte.Device) {
		kernel := bodyKernel(t, device)
		for _, n := range lengths {
			bodies, want := make([]body, n), make([]body, n)
			for i := range n {
				bodies[i], want[i] = body{Kind: 3, Link: link{int64(i), 2}}, body{Kind: 3, Link: link{int64(i) + 1, 2}}
			}
			resident := must(isobyte.Upload(device, bodies))
			for _, arg := range []isobyte.Arg{isobyte.Slice("bodies", bodies), resident.As("bodies")} {
				if err := kernel.Run(t.Context(), isobyte.Groups(n), arg); err != nil {
					t.Fatal(err)
				}
			}
			if back := must(isobyte.Download[body](resident)); !slices.Equal(bodies, want) || !slices.Equal(back, want) {
				t.Errorf("got %v and %v, want %v", bodies, back, want)
			}
		}
		type renamed struct {
			A, B, X, Y float32
			_          [8]byte
			Link       link
		}
		if err := kernel.Run(t.Context(), isobyte.Groups(1), isobyte.Slice("bodies", []renamed{{}})); err != nil {
			t.Error(err)
		}
		err := kernel.Run(t.Context(), isobyte.Groups(1), must(device.NewBuffer(44)).As("bodies"))
		expect[*isobyte.InputError](t, err, "no whole number of struct `Body`, of 40 bytes")
	})
}

// refused expects T to be refused in a slice, in an upload or the run after it, and in a download.
func refused[T isobyte.Element](t *testing.T, want string) {
	t.Helper()
	device := isobyte.OpenReference(reference.Options{})
	kernel, parts := bodyKernel(t, device), strings.Split(want, "|")
	expect[*isobyte.InputError](t, kernel.Run(t.Context(), isobyte.Groups(1), isobyte.Slice("bodies", make([]T, 5))), parts...)
	resident, err := isobyte.Upload(device, make([]T, 5))
	if err == nil {
		err = kernel.Run(t.Context(), isobyte.Groups(1), resident.As("bodies"))
	}
	expect[*isobyte.InputError](t, err, parts...)
	resident = must(device.NewBuffer(0))
	if err := kernel.Run(t.Context(), isobyte.Groups(1), resident.As("bodies")); err != nil {
		t.Fatal(err)
	}
	_, err = isobyte.Download[T](resident)
	expect[*isobyte.InputError](t, err, parts...)
}

func TestStructsThatDisagreeAreRefusedByField(t *testing.T) {
	type front struct{ A, B, X, Y float32 }
	refused[struct{ Charge, InvMass float32 }](t, "`inv_mass` (f32 at offset 0)|`InvMass` (float32 at offset 4)|Kind uint32; Link struct{ Id int64; Weight float32 } }")
	refused[struct{ InvMass uint32 }](t, "`inv_mass` (f32 at offset 0)|`InvMass` (uint32 at offset 0)")
	refused[front](t, "`kind` (u32 at offset 16), and no Go field starts there")
	refused[struct {
		front
		Kind uint32
		Link struct{ ID int32 }
	}](t, "`link.id` (i64 at offset 24)|`Link.ID` (int32 at offset 20)")
	refused[struct {
		body
		More uint32
	}](t, "40 bytes in the kernel and 48 in Go|`More` (uint32 at offset 40) is extra")
	refused[struct{ Next [2]*body }](t, "field `Next`|*isobyte_test.body")
	refused[struct{ In struct{ Alive bool } }](t, "field `In.Alive`|use a uint32")
	refused[struct{ Name string }](t, "field `Name`|is string")
	refused[struct{ N int }](t, "field `N`|stated size")
	refused[float64](t, "cannot hold float64|use float32")
	refused[struct{}](t, "has no bytes")
}

func TestAStructCanStandForAVector(t *testing.T) {
	type point struct{ X, Y int32 }
	kernel := compile(t, isobyte.OpenReference(reference.Options{}), "readwrite p []vec2i32\nkernel workgroup_size(1) { p[0].y = -p[0].x }")
	points := []point{{X: 4}}
	if err := kernel.Run(t.Context(), isobyte.Groups(1), isobyte.Slice("p", points)); err != nil || points[0] != (point{4, -4}) {
		t.Errorf("got %v, %v", points, err)
	}
	err := kernel.Run(t.Context(), isobyte.Groups(1), isobyte.Slice("p", []link{{}}))
	expect[*isobyte.InputError](t, err, "`ID` (int64 at offset 0)", "use [][2]int32")
}
