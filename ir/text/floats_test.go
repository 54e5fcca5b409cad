package text_test

import (
	"encoding/binary"
	"math"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/irjson"
	"github.com/isobyte/isobyte/ir/text"
	"github.com/isobyte/isobyte/reference"
)

func floatKernel(declarations, value string) []byte {
	return []byte(declarations + "\nreadwrite out []f32\nkernel workgroup_size(1) {\nx := out[0]\nout[0] = " + value + "\n}\n")
}

// Each wanted value is Go's own, with x as 3.
func TestFloats(t *testing.T) {
	x, zero := float32(3), float32(0)
	for _, c := range []struct {
		declarations, value string
		want                float32
	}{
		{"", "1.5 + 1e-3 + .25 + 2. + 1_0.0e+0_1", 1.5 + 1e-3 + .25 + 2. + 1_0.0e+0_1},
		{"", "0x1p-149", 0x1p-149},
		{"", "0x1.8p1 + 0x1e-3", 0x1.8p1 + 0x1e - 3},
		{"", "0.1 + 0.2 - 0.3", 0},
		{"", "f32(0.1) + 0.2 - 0.3", float32(x/30+0.2) - 0.3},
		{"", "1.00000005960464477539062500001", 1.00000005960464477539062500001},
		{"", "1e100 / 1e99", 10},
		{"", "1/2 + 1/2.0", 0.5},
		{"", "16777217 * x", 16777217 * x},
		{"", "-1e-60", 0},
		{"", "-f32(0)", -zero},
		{"", "-0f32", -zero},
		{"", "-(1.5f32) * -2.5f32", 3.75},
		{"", "-1 / f32(0)", -1 / zero},
		{"", "f32_from_bits(0x7F800000) + f32_from_bits(1)", 1 / zero},
		{"", "select(x > 2, 1, 0.5) / 2", 0.5},
		{"", "select(1, 1, 0.5) / 2", 0.5},
		{"", "vec2f32(select(x > 2, 3, 4)).y / 2", 1.5},
		{"", "f32(select(x > 2, 3u32, 4))", 3},
		{"", "f32(select(x > 2, -max(4, 8), 1))", -8},
		{"", "max(1, 0.5) / 2 + abs(-3) / 2", 1.5},
		{"", "sqrt(2)", math.Sqrt2},
		{"", "copy_sign(2, -1) * fma(2, x, 1)", -14},
		{"", "fma(4097, 4097, -16785408)", 1},
		{"", "f32(u32(2.0) + u32(x * 0.9) + (0.5 < 1))", 5},
		{"", "f32(-max(4, 8))", -8},
		{"", "(vec4f32(1, x, 0.5, -2) * 2 + vec4f32(x)).y", 9},
		{"const t = []f32{0.1, -f32(0), 1/f32(0), -2.5}", "t[u32(x)] * t[0]", -2.5 * (x / 30)},
		{"const k = 2.0", "f32(u32(x) * k / 4)", 1},
		{"func sqrt(a f32) f32 { return a + 1 }", "sqrt(x)", 4},
	} {
		program, err := text.Parse("floats.iso", floatKernel(c.declarations, c.value))
		if err != nil {
			t.Errorf("%s: %v", c.value, err)
			continue
		}
		out := binary.LittleEndian.AppendUint32(nil, math.Float32bits(x))
		err = reference.Run(t.Context(), program, [3]uint32{1, 1, 1}, [][]byte{out}, reference.Options{})
		if got := binary.LittleEndian.Uint32(out); err != nil || got != math.Float32bits(c.want) {
			t.Errorf("%s is %#x (%v), want %#x", c.value, got, err, math.Float32bits(c.want))
		}
		printed, _ := text.Print(program)
		reread, err := text.Parse("printed.iso", printed)
		if err != nil {
			t.Fatalf("%s: %v in\n%s", c.value, err, printed)
		}
		before, _ := irjson.Format(program)
		decoded, err := irjson.Parse("floats.json", before)
		if err != nil {
			t.Fatalf("%s: %v in\n%s", c.value, err, before)
		}
		viaText, _ := irjson.Format(reread)
		viaJSON, _ := irjson.Format(decoded)
		if string(viaText) != string(before) || string(viaJSON) != string(before) {
			t.Errorf("%s changes when it is written and read:\n%s\n%s\n%s", c.value, before, viaText, viaJSON)
		}
	}
}

func TestFaultsOfFloats(t *testing.T) {
	for value, want := range map[string]string{
		"1e39":              "does not fit in f32",
		"1e999999999":       "is not a number",
		"1.5u32":            "is not a number",
		"1.0 / 0":           "divided by 0",
		"f32(u32(1.5))":     "1.5 is no u32",
		"f32(u32(x) * 0.5)": "0.5 is no u32",
		"x % 2":             "does not take f32",
		"1.5 & 1":           "does not take f32",
		"x + u32(1)":        "does not take f32 and u32",
		"out[0.5]":          "the index is f32",
		"f32(!0.5)":         "the condition is f32",
		"fma(x, 1, u32(1))": "the third operand is u32",
	} {
		if _, err := (text.Options{}).Check("floats.iso", floatKernel("", value)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", value, err, want)
		}
	}
}

func TestAFileHasTheSpecThatItNeeds(t *testing.T) {
	for source, want := range map[string]ir.Version{
		"kernel workgroup_size(1) {}":                                           "1.1",
		"spec 1.0\nkernel workgroup_size(1) {}":                                 "1.0",
		"spec 1.2\nkernel workgroup_size(1) {}":                                 "1.2",
		"readonly x []f32\nkernel workgroup_size(1) {}":                         "1.2",
		"func half(a f32) f32 { return a / 2 }\nkernel workgroup_size(1) {}":    "1.2",
		"readwrite o []u32\nkernel workgroup_size(1) { o[0] = u32(f32(o[1])) }": "1.2",
	} {
		checked, err := text.Options{}.Check("k.iso", []byte(source))
		if err != nil {
			t.Fatalf("%s: %v", source, err)
		}
		if got := checked.Program.Spec; got != want {
			t.Errorf("%s: spec %s, want %s", source, got, want)
		}
	}
}
