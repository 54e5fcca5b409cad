package text_test

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/internal/testkit/ulp"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/text"
)

const mathGroup = 64

// mathProgram gives each function's result for each pair of `in`, one function after another.
func mathProgram(t *testing.T, functions ...ulp.Function) *ir.Program {
	var stores strings.Builder
	for k, f := range functions {
		fmt.Fprintf(&stores, "out[%d*len(in)+i] = %s\n", k, f.Call())
	}
	return kerneltest.Parse(t, fmt.Sprintf(`import "math"
		readonly in []vec2f32
		readwrite out []f32
		kernel workgroup_size(%d) {
			i := invocation_id.x
			if i >= len(in) { return }
			x, y := in[i].x, in[i].y
			%s
		}`, mathGroup, &stores), nil)
}

func runMath(run kerneltest.Kernel, functions int, pairs [][2]float32) []uint32 {
	var in []uint32
	for _, pair := range pairs {
		in = append(in, math.Float32bits(pair[0]), math.Float32bits(pair[1]))
	}
	buffers := kerneltest.Buffers{"in": kerneltest.Pack(in...), "out": kerneltest.Noise(4 * functions * len(pairs))}
	return kerneltest.Unpack[uint32](run(uint32(len(pairs)+mathGroup-1)/mathGroup, buffers)["out"])
}

// mathSample gives all pairs of special values, the hard arguments with their neighbours, and random ones.
func mathSample() (pairs [][2]float32) {
	special := []float32{0, 0x1p-149, 0x1p-126, 0.5, 1, 1.5, 2, 3, 0x1p24 - 1, 0x1p24, math.MaxFloat32, float32(math.Inf(1)), float32(math.NaN())}
	for _, x := range special {
		for _, y := range special {
			pairs = append(pairs, [2]float32{x, y}, [2]float32{-x, y}, [2]float32{x, -y}, [2]float32{-x, -y})
		}
	}
	for _, x := range []float32{
		// The edges of overflow and underflow, and where a function changes its method.
		88.72284, 87.33655, 103.97208, 176, 126, 128, 149, 150, 254, 0.5, 1, math.Sqrt2, math.Sqrt2 / 2, 9.0109, 10, 0x1p17, 0x1p30, 0x1p-126,
		// Floats that are very near a multiple of pi/2.
		math.Pi / 2, math.Pi, 3 * math.Pi / 2, 252.8982, 505.7964, 16367173 * 0x1p72,
		// Errors that are, or that small changes make, the worst.
		0x1.154284p+3, 0x1.e9e172p+37, 0x1.74acacp+120, 0x1.bd6ec4p+127, 0x1.fe2b78p-1, 0x1.ffa152p-1, 0x1.76502p+2, 0x1.906b3p+0, 0x1.69c3c4p-1,
	} {
		for step := range uint32(5) {
			near := math.Float32frombits(math.Float32bits(x) + step - 2)
			pairs = append(pairs, [2]float32{near, 0x1.f69444p+7}, [2]float32{-near, -251})
		}
	}
	random := rand.NewPCG(17, 17)
	between := func(low, high float32) float32 {
		first, last := math.Float32bits(low), math.Float32bits(high)
		word := random.Uint64()
		return math.Float32frombits(first + uint32(word>>32)%(last-first) | uint32(word&1)<<31)
	}
	for range 1000 {
		pairs = append(pairs,
			[2]float32{between(0, math.MaxFloat32), between(0x1p-4, 1)},
			[2]float32{between(0x1p-8, 256), between(0x1p-8, 256)},
			[2]float32{between(0.99, 1.01), between(1, 0x1p20)})
	}
	return pairs
}

func TestMathIsAccurate(t *testing.T) {
	pairs := mathSample()
	for _, f := range ulp.Functions {
		for i, word := range runMath(kerneltest.Reference(t, mathProgram(t, f)), 1, pairs) {
			x, y, got := pairs[i][0], pairs[i][1], math.Float32frombits(word)
			if want := f.True(float64(x), float64(y)); ulp.Error(got, want) >= f.Limit {
				t.Errorf("%s for x = %x, y = %x gives %x, want %x", f.Call(), x, y, got, want)
				break
			}
		}
	}
}

// The digest stands for the promised bits, whose accuracy the test above shows.
func TestMathBitsNeverChange(t *testing.T) {
	const promised = "4e1ca6bcd5c7aa51"
	results := runMath(kerneltest.Reference(t, mathProgram(t, ulp.Functions...)), len(ulp.Functions), mathSample())
	if hash := sha256.Sum256(kerneltest.Pack(results...)); hex.EncodeToString(hash[:8]) != promised {
		t.Errorf("the results have the digest %x, and %s is promised", hash[:8], promised)
	}
}

// The drivers would take too long to compile the whole library, which `make sweep` gives them.
func TestMathOnTargets(t *testing.T) {
	some := slices.DeleteFunc(slices.Clone(ulp.Functions), func(f ulp.Function) bool { return f.Name != "exp" && f.Name != "sin" })
	pairs, p := mathSample(), mathProgram(t, some...)
	want := runMath(kerneltest.Reference(t, p), len(some), pairs)
	kerneltest.Everywhere(t, p, func(t *testing.T, run kerneltest.Kernel) {
		for i, got := range runMath(run, len(some), pairs) {
			if got != want[i] {
				t.Fatalf("%s(%x) gives %#x, want %#x", some[i/len(pairs)].Name, pairs[i%len(pairs)][0], got, want[i])
			}
		}
	})
}

// These are the cases that C's Annex F lists, and results that a float holds exactly.
func TestMathSpecialValues(t *testing.T) {
	inf, nan, minusZero := float32(math.Inf(1)), math.Float32frombits(0x7FC00000), math.Float32frombits(1<<31)
	const pi = math.Pi
	// Each case is x, y and the result; a function of one operand has no y.
	cases := map[string][][]float32{
		"exp":   {{0, 1}, {minusZero, 1}, {-inf, 0}, {inf, inf}, {nan, nan}},
		"exp2":  {{0, 1}, {minusZero, 1}, {-inf, 0}, {inf, inf}, {-149, 0x1p-149}, {127, 0x1p127}, {128, inf}},
		"log":   {{0, -inf}, {minusZero, -inf}, {1, 0}, {-1, nan}, {-inf, nan}, {inf, inf}},
		"log2":  {{0, -inf}, {minusZero, -inf}, {1, 0}, {-1, nan}, {inf, inf}, {0x1p-149, -149}, {1024, 10}},
		"sin":   {{0, 0}, {minusZero, minusZero}, {inf, nan}, {-inf, nan}},
		"cos":   {{0, 1}, {minusZero, 1}, {inf, nan}, {-inf, nan}},
		"tan":   {{0, 0}, {minusZero, minusZero}, {inf, nan}, {-inf, nan}},
		"tanh":  {{0, 0}, {minusZero, minusZero}, {inf, 1}, {-inf, -1}},
		"atan":  {{0, 0}, {minusZero, minusZero}, {1, pi / 4}, {inf, pi / 2}, {-inf, -pi / 2}},
		"asin":  {{0, 0}, {minusZero, minusZero}, {1, pi / 2}, {1.0000001, nan}, {-inf, nan}},
		"acos":  {{1, 0}, {0, pi / 2}, {-1, pi}, {-1.0000001, nan}, {inf, nan}},
		"rsqrt": {{0, inf}, {minusZero, -inf}, {inf, 0}, {-1, nan}, {4, 0.5}, {0x1p-148, 0x1p74}},
		"pow": {
			{0, -3, inf}, {minusZero, -3, -inf}, {minusZero, -2, inf}, {minusZero, -0.5, inf}, {minusZero, -inf, inf},
			{minusZero, 3, minusZero}, {minusZero, 2, 0}, {minusZero, 0.5, 0}, {-1, inf, 1}, {-1, -inf, 1},
			{1, nan, 1}, {nan, 0, 1}, {nan, minusZero, 1}, {-1, nan, nan}, {-8, 0.5, nan},
			{0.5, -inf, inf}, {-2, -inf, 0}, {-0.5, inf, 0}, {2, inf, inf},
			{-inf, -3, minusZero}, {-inf, -0.5, 0}, {-inf, 3, -inf}, {-inf, 0.5, inf}, {inf, -1, 0}, {inf, 1, inf},
			{10, 2, 100}, {-3, 15, -14348907}, {49, 0.5, 7}, {0.1, 1, 0.1}, {2, -149, 0x1p-149},
		},
		"atan2": {
			{0, minusZero, pi}, {minusZero, minusZero, -pi}, {0, 0, 0}, {minusZero, 0, minusZero}, {minusZero, -1, -pi}, {minusZero, 1, minusZero},
			{-1, 0, -pi / 2}, {1, minusZero, pi / 2}, {-1, -inf, -pi}, {-1, inf, minusZero}, {inf, -1, pi / 2},
			{-inf, -inf, -3 * pi / 4}, {inf, inf, pi / 4}, {nan, 0, nan}, {0, nan, nan},
		},
	}
	for _, f := range ulp.Functions {
		var pairs [][2]float32
		for _, c := range cases[f.Name] {
			pairs = append(pairs, [2]float32(c))
		}
		if len(pairs) == 0 {
			t.Fatalf("%s has no cases", f.Name)
		}
		for i, got := range runMath(kerneltest.Reference(t, mathProgram(t, f)), 1, pairs) {
			if c := cases[f.Name][i]; got != math.Float32bits(c[f.Operands]) {
				t.Errorf("%s%v gives %v, want %v", f.Name, c[:f.Operands], math.Float32frombits(got), c[f.Operands])
			}
		}
	}
}

func TestOwnMathKeepsItsMeaning(t *testing.T) {
	files := fstest.MapFS{"math.iso": {Data: []byte("func exp(x u32) u32 { return x + 7 }")}}
	one := math.Float32bits(1)
	for _, c := range []struct {
		declarations, body string
		want               []uint32
	}{
		{"spec 1.0\nimport \"math.iso\"", "out[0] = math.exp(in[0])", []uint32{7}},
		{"func math(x u32) u32 { return x + 1 }", "math := math(in[0]); out[0] = primitive.math.add(math, 2)", []uint32{3}},
		{"import \"math.iso\"\nimport floats \"math\"", "out[0], out[1] = math.exp(in[0]), f32_bits(floats.exp(f32(in[0])))", []uint32{7, one}},
		{"import \"math\"\nfunc exp(x f32) f32 { return math.cos(x) }", "out[0] = f32_bits(exp(f32(in[0])))", []uint32{one}},
	} {
		source := kernelOf(c.declarations, c.body)
		p, err := text.Options{ReadFile: text.FromFS(files)}.Parse("k.iso", []byte(source))
		if err != nil {
			t.Fatalf("%v\n%s", err, source)
		}
		if got := compute(kerneltest.Reference(t, p), len(c.want), uint32(0)); !slices.Equal(got, c.want) {
			t.Errorf("got %#x, want %#x from\n%s", got, c.want, source)
		}
	}
}
