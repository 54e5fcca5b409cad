package element_test

import (
	"encoding/binary"
	"encoding/hex"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/internal/launch/element"
	"github.com/isobyte/isobyte/ir"
)

func TestHalvesAreRoundedOnce(t *testing.T) {
	for of, cases := range map[ir.Type]map[string]uint16{
		ir.F16: {
			"1.5": 0x3E00, "-0": 0x8000, "65519": 0x7BFF, "inf": 0x7C00, "nan": 0x7E00, "0x1p-24": 1, "0x1p-25": 0, "1e-999999999": 0,
			// 1 + 2^-11 and 1 + 3*2^-11 are ties.
			"1.00048828125": 0x3C00, "1.00048828125000000000000001": 0x3C01, "1.00146484375": 0x3C02, "-1.00146484374999999999": 0xBC01,
		},
		ir.BF16: {"1.5": 0x3FC0, "1.00390625": 0x3F80, "1.0039062500001": 0x3F81, "nan": 0x7FC0, "0x1p-133": 1},
	} {
		for text, want := range cases {
			if data, err := element.Parse(of, text); err != nil || binary.LittleEndian.Uint16(data) != want {
				t.Errorf("%s as %s: got %x, %v, want %#x", text, of, data, err, want)
			}
		}
	}
	if data, err := element.Parse(ir.F16, "65520"); err == nil {
		t.Errorf("a number that rounds to infinity gives %x", data)
	}
}

func TestEveryFiniteHalfReadsBack(t *testing.T) {
	for bits := uint16(0); bits < 0x7C00; bits += 7 {
		text := element.Format(ir.F16, binary.LittleEndian.AppendUint16(nil, bits))
		if data, err := element.Parse(ir.F16, text); err != nil || binary.LittleEndian.Uint16(data) != bits {
			t.Fatalf("%#x prints as %s, which gives %x, %v", bits, text, data, err)
		}
	}
}

var nested = &ir.Buffer{Element: ir.U32, Struct: &ir.Struct{Name: "S", Fields: []ir.Field{
	{Name: "x", Type: ir.F32},
	{Name: "in", Struct: &ir.Struct{Name: "In", Fields: []ir.Field{{Name: "id", Type: ir.I64}}}},
	{Name: "m", Type: ir.Vec2U32, Lengths: []uint32{2, 1}},
}}}

func TestStructsAsText(t *testing.T) {
	const (
		text  = "{x:1.5,in:{id:-2},m:[[[1,2]],[[3,4]]]}"
		bytes = "0000c03f" + "00000000" + "feffffffffffffff" + "01000000020000000300000004000000"
	)
	for _, list := range []string{text, "1.5,-2,1,2,3,4", "{ x: 1.5 {-2} m: [1 2 3 4] }"} {
		if data, err := element.ParseStructs(nested, list+" "+list); err != nil || hex.EncodeToString(data) != bytes+bytes {
			t.Errorf("%s gives %x, %v", list, data, err)
		}
	}
	data, _ := hex.DecodeString(bytes)
	if got := element.FormatStruct(nested.Struct, data); got != text {
		t.Errorf("got %s", got)
	}
	if got := element.FormatStructJSON(nested.Struct, data); got != `{"x":1.5,"in":{"id":"-2"},"m":[[[1,2]],[[3,4]]]}` {
		t.Errorf("got %s", got)
	}
	for list, want := range map[string]string{
		"1 2 3":           "3 numbers make no whole number of S, which has 6",
		"{1 2 3} {4 5 6}": "element 0 has 3 numbers",
		"1 {2 3 4 5 6}":   "1 numbers make no whole number",
		"{id:1 x:2}":      "`id:` stands where field `x` belongs",
		"1 2.5 3 4 5 6":   "`2.5` is no i64, which field `in.id` is",
		"{1 2 3 4 5 6":    "never closed",
		"1 2 3 4 5 6 }":   "closes nothing",
		"1 2 3 4 5 -6":    "field `m[1][0][1]`",
		"1 : 2 3 4 5 6":   "`:` stands where",
	} {
		if _, err := element.ParseStructs(nested, list); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", list, err, want)
		}
	}
}
