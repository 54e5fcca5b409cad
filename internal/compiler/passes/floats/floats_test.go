package floats_test

import (
	"encoding/binary"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/reference"
)

var rounds = flag.Int("rounds", 1, "multiplies the operands and programs that are tried")

const invocations = 256

// kernel gives a body the operands a, b and c, and stores its a, b and c afterwards.
func kernel(body string) string {
	return fmt.Sprintf(`readonly in []f32
readwrite out []f32
kernel workgroup_size(%d) {
	i := 3 * local_id.x
	a, b, c := in[i], in[i+1], in[i+2]
	%s
	out[i], out[i+1], out[i+2] = a, b, c
}`, invocations, body)
}

func referenceGives(t *testing.T, program *ir.Program, buffers ...[]uint32) []uint32 {
	var raw [][]byte
	for _, words := range buffers {
		bytes, _ := binary.Append(nil, binary.LittleEndian, words)
		raw = append(raw, bytes)
	}
	if err := reference.Run(t.Context(), program, [3]uint32{1, 1, 1}, raw, reference.Options{}); err != nil {
		t.Fatal(err)
	}
	last := make([]uint32, len(buffers[len(buffers)-1]))
	if _, err := binary.Decode(raw[len(raw)-1], binary.LittleEndian, last); err != nil {
		t.Fatal(err)
	}
	return last
}

// check runs a body on some workgroups of operands, and gives the number of corrections.
func check(t *testing.T, body string, features feature.Set, groups int, draw func() [3]uint32) int {
	t.Helper()
	m, program := newMachine(t, kernel(body), features)
	for range groups {
		var in []uint32
		for range invocations {
			operands := draw()
			in = append(in, operands[:]...)
		}
		got := make([]uint32, len(in))
		want := referenceGives(t, program, in, got)
		m.run(in, got)
		for i := 0; i < len(in); i += 3 {
			if !slices.Equal(got[i:i+3], want[i:i+3]) {
				t.Fatalf("from %#x: got %#x, want %#x\n%s", in[i:i+3], got[i:i+3], want[i:i+3], body)
			}
		}
	}
	return m.corrections
}

type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 0))} }

func pick[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

// float lies near a power of two, and often has digits at which sums cancel or products end in 1.
func (d dice) float(power int) uint32 {
	field := uint32(min(max(power+127+d.IntN(5)-2, 0), 255))
	digits := pick(d, 0, 1, 0x7FFFFF, 0x7FFFFE, d.Uint32(), d.Uint32()) & 0x7FFFFF
	return d.Uint32()<<31 | field<<23 | digits
}

// hard gives operands that are often near a bound of the tests, and that often cancel.
func (d dice) hard() (operands [3]uint32) {
	power := func() int {
		return pick(d, -127, -126, -102, -78, -76, -63, -62, -40, -20, 0, 62, 126, 128, d.IntN(256)-127)
	}
	shared := power()
	for i := range operands {
		operands[i] = pick(d, d.float(shared), d.float(shared), d.float(shared), d.float(power()), d.float(0), d.Uint32()<<31)
	}
	nearly := func(bits uint32) uint32 { return bits + d.Uint32N(3) - 1 ^ d.Uint32()<<31 }
	switch d.IntN(4) {
	case 0:
		operands[1] = nearly(operands[0])
	case 1:
		operands[2] = nearly(math.Float32bits(math.Float32frombits(operands[0]) * math.Float32frombits(operands[1])))
	}
	return operands
}

func (d dice) ordinary() [3]uint32 {
	plain := func() uint32 { return math.Float32bits(0.5 + 3*d.Float32()) }
	return [3]uint32{plain(), plain(), plain()}
}

var constants = []string{"0", "-f32(0)", "1", "-3", "0.1", "0x1p-20", "0x1p-78", "0x1p-79", "0x1p-80", "0x1p-101", "0x1p-102", "0x1p-103", "0x1p-126", "0x1p-140", "0x1p100", "(1/f32(0))"}

func TestEachStepAtItsBounds(t *testing.T) {
	d := newDice(1)
	for _, step := range []string{"a + b", "a - b", "a * b", "fma(a, b, c)", "a / b", "sqrt(a)"} {
		check(t, "a = "+step, allFloats, 100**rounds, d.hard)
	}
	for _, constant := range constants {
		for _, step := range []string{"a + K", "K - a", "a * K", "fma(a, b, K)", "fma(K, a, c)", "a / K", "K / a"} {
			check(t, "a = "+strings.ReplaceAll(step, "K", "f32("+constant+")"), allFloats, 3**rounds, d.hard)
		}
	}
}

func (d dice) expression(depth int) string {
	if depth == 0 || d.IntN(5) == 0 {
		return pick(d, "a", "b", "c", "a", "b", "c", "sum", "f32("+pick(d, constants...)+")")
	}
	shape := pick(d, "(? + ?)", "(? - ?)", "(? * ?)", "fma(?, ?, ?)", "(? + ?)", "(? * ?)", "(? / ?)", "sqrt(abs(?))", "-(?)", "select(? < ?, ?, ?)")
	for strings.Contains(shape, "?") {
		shape = strings.Replace(shape, "?", d.expression(depth-1), 1)
	}
	return shape
}

func (d dice) statements(depth int) (lines string) {
	for range 1 + d.IntN(3) {
		switch choice := d.IntN(8); {
		case choice == 0 && depth > 0:
			lines += fmt.Sprintf("for k%d in 0..3 {\n%s}\n", depth, d.statements(depth-1))
		case choice == 1 && depth > 0:
			lines += fmt.Sprintf("if a < b {\n%s}\n", d.statements(depth-1))
		case choice == 2:
			lines += fmt.Sprintf("out[i] = %s\nb = out[i]\n", d.expression(1))
		case choice < 5:
			lines += pick(d, "sum += ", "sum -= ", "sum *= ") + d.expression(1) + "\n"
		default:
			lines += pick(d, "a", "b", "c") + " = " + d.expression(2) + "\n"
		}
	}
	return lines
}

func TestLongStretches(t *testing.T) {
	for seed := range uint64(10 * *rounds) {
		d := newDice(seed)
		body := fmt.Sprintf("sum := f32(0)\nunroll for k in 0..40 { a, b, sum = %s, %s, sum + c }\nc = sum", d.expression(2), d.expression(1))
		check(t, body, allFloats, 1, d.hard)
	}
}

func TestRandomPrograms(t *testing.T) {
	for seed := range uint64(150 * *rounds) {
		d := newDice(seed)
		body := "sum := f32(0)\n" + d.statements(2) + d.statements(2) + "c += sum"
		check(t, body, pick(d, allFloats, allFloats, allFloats, feature.Float32Normal), 1, d.hard)
	}
}

// The product's last digit, 48 places down, is all that is left.
func TestTheDeepestCancellation(t *testing.T) {
	operands := func() [3]uint32 { return [3]uint32{math.Float32bits(0x1.fffffep-40), math.Float32bits(0x1.fffffep-41)} }
	check(t, "a = fma(a, b, -0x1.fffffcp-80)", allFloats, 1, operands)
}

// The exact version makes the total subnormal, and then the fast one must not flush it.
func TestATrustedTotalThatTurnsSubnormal(t *testing.T) {
	operands := func() [3]uint32 { return [3]uint32{5, 0, 0} }
	check(t, "sum := f32(0)\nfor k in 0..3 { sum += in[i+k] }\na = sum", allFloats, 1, operands)
	check(t, "sum := f32(0)\nfor k in 0..3 { sum = fma(in[i+k], 1, -sum) }\na = sum", allFloats, 1, operands)
}

func TestOrdinaryValuesStayOnTheHardware(t *testing.T) {
	for _, body := range []string{
		"sum := f32(0)\nfor k in 0..9 { sum = fma(a, b, sum) + c }\na = sum",
		"a, b = a / b, sqrt(c)",
		"a, b, c = a*0 + (b - b), (b - b) / c, sqrt(c - c)",
		"a = a*(1/f32(0)) - b",
		"unroll for k in 0..50 { a = fma(a, 0.25, b) * 0.5 }",
	} {
		if corrections := check(t, body, allFloats, 1, newDice(1).ordinary); corrections != 0 {
			t.Errorf("%d corrections in\n%s", corrections, body)
		}
	}
}

// A probe whose stretches were all corrected would pass on any device.
func TestProbesFindBrokenHardware(t *testing.T) {
	type fault = func(row form.ID, operands [3]uint32, result uint32) uint32
	only := func(broken form.ID, change func(a, b, c float64, result uint32) uint32) fault {
		return func(row form.ID, operands [3]uint32, result uint32) uint32 {
			if row != broken {
				return result
			}
			return change(wide(operands[0]), wide(operands[1]), wide(operands[2]), result)
		}
	}
	towardZero := func(exact float64, result uint32) uint32 {
		if math.Abs(wide(result)) > math.Abs(exact) {
			return result - 1
		}
		return result
	}
	replacing := func(from, to uint32) func(a, b, c float64, result uint32) uint32 {
		return func(_, _, _ float64, result uint32) uint32 {
			if result == from {
				return to
			}
			return result
		}
	}
	for name, broken := range map[string]struct {
		probe feature.Set
		fault fault
	}{
		"nothing":             {allFloats, nil},
		"a truncated sum":     {feature.Float32Normal, only(form.FlushingAdd, func(a, b, _ float64, r uint32) uint32 { return towardZero(a+b, r) })},
		"a truncated product": {feature.Float32Normal, only(form.FlushingMul, func(a, b, _ float64, r uint32) uint32 { return towardZero(a*b, r) })},
		"no negative zero":    {feature.Float32Normal, only(form.FlushingMul, replacing(0x80000000, 0))},
		"no infinity":         {feature.Float32Normal, only(form.FlushingMul, replacing(0x7F800000, 0x7F7FFFFF))},
		"no NaN":              {feature.Float32Normal, only(form.FlushingMul, replacing(0x7FC00000, 0))},
		"an unfused fma":      {feature.Float32NormalFma, only(form.FlushingFma, func(a, b, c float64, _ uint32) uint32 { return math.Float32bits(float32(a*b) + float32(c)) })},
		"a useless estimate":  {feature.Float32NormalFma, only(form.RoughReciprocal, func(_, _, _ float64, r uint32) uint32 { return r &^ 0xFFF })},
	} {
		for _, row := range broken.probe.Rows() {
			m, program := newMachine(t, row.Probe, allFloats)
			m.fault = broken.fault
			got := make([]uint32, 4*m.code.Size[0])
			want := referenceGives(t, program, got)
			m.run(got)
			if passed := slices.Equal(got, want); passed != (broken.fault == nil) || passed && m.corrections > 0 {
				t.Errorf("with %s wrong, %s passed: %v, after %d corrections", name, row.Name, passed, m.corrections)
			}
		}
	}
}
