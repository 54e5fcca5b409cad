package families_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"testing"

	"github.com/isobyte/isobyte/ir/text"
	"github.com/isobyte/isobyte/reference"
)

// The suite holds the targets to the reference, and this holds the reference to IEEE 754's definition:
// each 16-bit pattern, and both sides of each tie.
func TestEverySixteenBitFloat(t *testing.T) {
	for name, digits := range map[string]int{"f16": 10, "bf16": 7} {
		infinity, bias := uint16(0x7FFF>>digits<<digits), 0x3FFF>>digits
		valueOf := func(bits uint16) float64 {
			field, fraction := int(bits>>digits), float64(bits&(1<<digits-1))
			if field == 0 {
				return math.Ldexp(fraction, 1-bias-digits)
			}
			return math.Ldexp(fraction+float64(int(1)<<digits), field-bias-digits)
		}
		var patterns, rounded []uint16
		var loaded, stored []float32
		for bits := range infinity {
			value, tie := float32(valueOf(bits)), float32((valueOf(bits)+valueOf(bits+1))/2)
			patterns, loaded = append(patterns, bits, bits|0x8000), append(loaded, value, -value)
			stored = append(stored, -value, math.Nextafter32(tie, 0), tie, -math.Nextafter32(tie, math.MaxFloat32))
			rounded = append(rounded, bits|0x8000, bits, bits+bits&1, (bits+1)|0x8000)
		}
		checkMove(t, name, "f32", patterns, loaded)
		checkMove(t, "f32", name, stored, rounded)
	}
}

func checkMove[From, To uint16 | float32](t *testing.T, from, to string, inputs []From, want []To) {
	source := fmt.Sprintf("readonly a []%s\nreadwrite b []%s\nkernel workgroup_size(64) { b[invocation_id.x] = a[invocation_id.x] }", from, to)
	program, err := text.Parse("move.iso", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	kernel, err := reference.Compile(program)
	if err != nil {
		t.Fatal(err)
	}
	input, _ := binary.Append(nil, binary.LittleEndian, inputs)
	expected, _ := binary.Append(nil, binary.LittleEndian, want)
	output := make([]byte, len(expected))
	if err := kernel.Run(t.Context(), [3]uint32{uint32(len(inputs)/64 + 1), 1, 1}, [][]byte{input, output}, reference.Options{}); err != nil {
		t.Fatal(err)
	}
	for i, size := 0, len(output)/len(want); i < len(want); i++ {
		if got := output[i*size:][:size]; string(got) != string(expected[i*size:][:size]) {
			t.Fatalf("the %s %v as %s has the bytes %x, want %v", from, inputs[i], to, got, want[i])
		}
	}
}
