package text_test

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/ir"
)

var (
	edges32 = []uint32{0, 1, 2, 0x7FFFFFFF, 0x80000000, 0x80000001, 0x12345678, 0xFFFFFFFE, 0xFFFFFFFF}
	edges64 = []uint64{0, 1, 0xFFFFFFFF, 1 << 32, 1<<63 - 1, 1 << 63, 0x0123456789ABCDEF, 1<<64 - 2, 1<<64 - 1}
)

// kernelOf wraps a body that reads `in` and writes `out`.
func kernelOf(declarations, body string) string {
	return declarations + "\nreadonly in []u32\nreadwrite out []u32\nkernel workgroup_size(1) {\n" + body + "\n}\n"
}

// compute runs one invocation, with `out` zeroed.
func compute[W kerneltest.Word](run kerneltest.Kernel, results int, in ...W) []W {
	return kerneltest.Unpack[W](run(1, kerneltest.Buffers{"in": kerneltest.Pack(in...), "out": kerneltest.Pack(make([]W, results)...)})["out"])
}

func compile(t *testing.T, source string) kerneltest.Kernel {
	t.Helper()
	return kerneltest.Reference(t, kerneltest.Parse(t, source, nil))
}

func expect[W kerneltest.Word](t *testing.T, run kerneltest.Kernel, in []W, want ...W) {
	t.Helper()
	if got := compute(run, len(want), in...); !slices.Equal(got, want) {
		t.Errorf("for %#x got %#x, want %#x", in, got, want)
	}
}

const bump = "proc bump() u32 { out[0] += 10; return out[0] }"

// meanings are run with in[0] = 3.
var meanings = []struct {
	name, declarations, body string
	want                     []uint32
}{
	{"precedence", "", "a := in[0]; out[0] = a + a*2<<1 | 64; out[1] = a&1 == 1; out[2] = ^a &^ 8 & 0xFF; out[3] = a - a - a + 10",
		[]uint32{3 + 3*2<<1 | 64, 1, ^3 &^ 8 & 0xFF, 7}},
	{"literals", "", "out[0], out[1], out[2], out[3] = 0xFF, 0b101, 0o17, 1_000", []uint32{255, 5, 15, 1000}},
	{"exact constants", "const big = 1<<100 + 5", "out[0] = big % 1000; out[1] = big >> 98; out[2] = -7/2 + 10; out[3] = -1 & 7",
		[]uint32{(1<<100 + 5) % 1000, 4, -7/2 + 10, -1 & 7}},
	{"typed constants wrap", "const m u32 = 0xFFFFFFFF", "out[0] = m + 2; out[1] = u32(7) / 0; out[2] = u32(i32(-8) >> 1); out[3] = m << 33",
		[]uint32{1, 0, 0xFFFFFFFC, 0xFFFFFFFE}},
	{"constants in any order", "const a = b + 1\nconst b = len(tile) * workgroup_size.x\nworkgroup tile [c]u32\nconst c = 4", "out[0] = a", []uint32{5}},
	{"tables", "const t = []i32{-1, 5, 7, 9}", "out[0] = u32(t[0]); out[1] = u32(t[in[0]]); out[2] = len(t)", []uint32{math.MaxUint32, 9, 4}},
	{"lanes", "", "v := vec4u32(1, 2, 3, 4) + 10; v.y = 7; v[2] += in[0]; w := u64(5, 6); w.y++; out[0], out[1], out[2], out[3] = v.x, v.y, v.z, w.y",
		[]uint32{11, 7, 16, 7}},
	{"a lane of an element", "private p [2]vec2u32", "p[atomic_add(out[0], 1)].y += 5; out[1] = p[0].y", []uint32{1, 5}},
	{"swap", "", "a, b := 1, 2; a, b = b, a; out[0], out[1] = a, b; out[0], out[1] = out[1], out[0] + a", []uint32{1, 4}},
	{"an index is read before any write", "", "i := 0; i, out[i] = 1, 9; out[1] = i", []uint32{9, 1}},
	{"an update evaluates its index once", "", "out[atomic_add(out[0], 1)+1] += 5", []uint32{1, 5, 0}},
	{"arrays are copied", "", "a := [2]u32{1, 2}; b := a; b[0] = 5; a = [2]u32{a[1], a[0]}; out[0], out[1], out[2] = a[0], a[1], b[0]", []uint32{2, 1, 5}},
	{"a load before a proc", bump, "out[1] = out[0] + bump() + out[0]", []uint32{10, 20}},
	{"an index before a proc", bump, "out[out[0]/10+1] = bump()", []uint32{10, 10, 0}},
	{"an update before a proc", bump, "out[0] += bump() + 1", []uint32{11}},
	{"arguments in order", bump + "\nfunc pack(a, b, c u32) u32 { return a*10000 + b*100 + c }", "out[1] = pack(bump(), out[0], bump())", []uint32{20, 101020}},
	{"an element before a proc", "proc grow(a []u32) u32 { a[0] += 5; return 1 }", "a := [1]u32{2}; out[0] = a[0] + grow(a) + a[0]", []uint32{10}},
	{"a scalar is passed by value", "proc p(n u32, a []u32) u32 { a[0] = 50; n++; return n }\nproc q(n u32, a []u32) u32 { a[0] = 60; return n }",
		"n := 1; a := [1]u32{7}; out[0] = p(n, a) + n; out[1] = q(a[0], a)", []uint32{3, 50}},
	{"an argument is evaluated once", "proc twice(n u32) u32 { return n + n }\nproc ignore(n u32) {}",
		"out[1] = twice(atomic_add(out[0], 3) + 1); ignore(atomic_add(out[0], 1))", []uint32{4, 2}},
	{"results may be swapped arguments", "proc swap(a, b u32) (u32, u32) { return b, a }", "a, b := in[0], 8; a, b = swap(a, b); out[0], out[1] = a, b", []uint32{8, 3}},
	{"dropped results still run", "proc two() (u32, u32) { return atomic_add(out[0], 1), atomic_add(out[0], 2) }", "two(); _, b := two(); out[1] = b", []uint32{6, 4}},
	{"names are hygienic", "const k = 2\nproc p(a u32) { x := a + k; out[0] = x }", "x, k := 5, 100; p(x + 1); out[1] = x + k", []uint32{8, 105}},
	{"a parameter hides a buffer", "proc p(out vec2u32) u32 { return out[1] }", "out[0] = p(vec2u32(4, 5))", []uint32{5}},
	{"an array result", "proc pair(n u32) [2]u32 { if n > 2 { return [2]u32{n, 1} }; return [2]u32{} }", "a := pair(in[0]); out[0], out[1] = a[0], pair(in[0] - 1)[1]", []uint32{3, 0}},
	{"recursion on constants", "proc sum(n u32) u32 { if n == 0 { return 0 }; return n + sum(n - 1) }", "out[0] = sum(10)", []uint32{55}},
	{"short circuit", "", "out[1] = in[0] > 5 && atomic_add(out[0], 1); out[2] = in[0] || atomic_add(out[0], 2); out[3] = in[0] && !atomic_add(out[0], 4)",
		[]uint32{4, 0, 1, 1}},
	{"a guarded load is in bounds", "", "i := in[0]; out[0] = i >= len(in) || in[i] == 0; out[1] = i < len(in) && in[i] == 0", []uint32{1, 0}},
	{"eager and, or, select", "", "_ = and(0, atomic_add(out[0], 1)); _ = or(1, atomic_add(out[0], 2)); _ = select(1, 0, atomic_add(out[0], 4))", []uint32{7}},
	{"bool conditions", "", "b := bool(in[0]); out[0], out[1], out[2] = !b, b && true, false || b", []uint32{0, 1, 1}},
	{"a constant condition drops its arm", "", "var a [2]u32; unroll for i in 0..2 { if i == 0 { continue }; a[i-1] = 4 }; out[0] = a[0]", []uint32{4}},
	{"a func hides a builtin", "func min(a u32) u32 { return a + 1 }\nfunc $\"max\"(a u32) u32 { return 9 }", "out[0], out[1], out[2] = min(1), max(2, 3), $\"max\"(0)", []uint32{2, 3, 9}},
	{"a variable beside a buffer", "", "in := in[0]; out[in-3] = in + len(in)", []uint32{4}},
	{"library ops", "", "out[0] = primitive.math.gcd(in[0], 12); out[1] = u32(primitive.math.sign(-5))", []uint32{3, math.MaxUint32}},
	{"a step's bounds are read once", "", "a, s := 1, 2; for i in a..8 step s { a, s = 100, 100; out[0] += i }", []uint32{1 + 3 + 5 + 7}},
}

func TestMeaning(t *testing.T) {
	for _, test := range meanings {
		t.Run(test.name, func(t *testing.T) {
			expect(t, compile(t, kernelOf(test.declarations, test.body)), []uint32{3}, test.want...)
		})
	}
}

func TestStepNeverWraps(t *testing.T) {
	const loop = "for i in %s..%s step %s { out[0]++; out[1] = out[1]*31 + i }"
	dynamic := compile(t, kernelOf("spec 1.0", fmt.Sprintf(loop, "in[0]", "in[1]", "in[2]")))
	for _, from := range edges32 {
		for _, to := range edges32 {
			for _, step := range edges32 {
				if step > 0 && from < to && (to-from)/step > 100 {
					continue
				}
				var passes, mix uint32
				for i := uint64(from); step > 0 && i < uint64(to); i += uint64(step) {
					passes, mix = passes+1, mix*31+uint32(i)
				}
				in := []uint32{from, to, step}
				if expect(t, dynamic, in, passes, mix); step > 0 {
					constant := fmt.Sprintf(loop, fmt.Sprint(from), fmt.Sprint(to), fmt.Sprint(step))
					expect(t, compile(t, kernelOf("spec 1.0", constant)), in, passes, mix)
					expect(t, compile(t, kernelOf("spec 1.0", "unroll "+constant)), in, passes, mix)
				}
			}
		}
	}
}

// The inner of the two loops is cut to three passes here, so that the outer one has to carry on.
func TestWhileOutlastsOneLoop(t *testing.T) {
	p := kerneltest.Parse(t, kernelOf("", "while out[0] < in[0] { out[0]++ }"), nil)
	p.Entry[1].(*ir.Loop).Body[0].(*ir.Loop).To = &ir.LitU32{Value: 3}
	for passes := range uint32(11) {
		expect(t, kerneltest.Reference(t, p), []uint32{passes}, passes)
	}
}

func TestJumpsBesideBarriers(t *testing.T) {
	const source = `
readwrite out []u32
workgroup ring [4]u32

proc exchange(round, value u32) u32 {
	if round == 3 || workgroup_id.x > 0 && out_of(round) {
		return value
	}
	ring[local_id.x] = value
	barrier
	next := ring[(local_id.x+1)%4]
	barrier
	if next%2 == 0 {
		return next + 1
	}
	return next * 3
}

func out_of(round u32) u32 { return round > 100 }

kernel workgroup_size(4) {
	value := local_id.x
	LOOP {
		if round == 1 {
			continue
		}
		value = exchange(round, value)
		if value%3 == 0 {
			continue
		}
		value += round
	}
	barrier
	out[local_id.x] = value
}`
	want := []uint32{0, 1, 2, 3}
	for _, round := range []uint32{0, 2, 3, 4, 5} {
		before := slices.Clone(want)
		for i := range want {
			if next := before[(i+1)%4]; round != 3 {
				want[i] = []uint32{next + 1, next * 3}[next%2]
			}
			if want[i]%3 != 0 {
				want[i] += round
			}
		}
	}
	check := func(t *testing.T, run kerneltest.Kernel) { expect(t, run, nil, want...) }
	for _, loop := range []string{"for round in 0..6", "unroll for round in 0..6", "for round in 0..6 step 1"} {
		check(t, compile(t, "spec 1.0"+strings.Replace(source, "LOOP", loop, 1)))
	}
	while := strings.Replace(source, "LOOP {", "n := 0\nwhile n < 6 {\nround := n\nn++", 1)
	kerneltest.Everywhere(t, kerneltest.Parse(t, while, nil), check)
}

func TestCarriesAndSignedProducts(t *testing.T) {
	const body = `
		sum, carry := add_carry(in[0], in[1], u32(in[2]))
		difference, borrow := sub_borrow(in[0], in[1], u32(in[2]))
		out[0], out[1], out[2], out[3], out[4] = sum, T(carry), difference, T(borrow), byte_swap(in[0])`
	narrow := compile(t, kernelOf("spec 1.0", strings.ReplaceAll(body, "T(", "u32(")))
	signed := compile(t, kernelOf("", "out[0] = u32(mul_high_signed(i32(in[0]), i32(in[1])))"))
	wide := compile(t, strings.ReplaceAll(kernelOf("", strings.ReplaceAll(body, "T(", "u64(")+"\nout[5] = mul_high_signed(in[0], in[1])"), "[]u32", "[]u64"))
	for i := range len(edges32) * len(edges32) * 2 {
		first, second, c := i/2%len(edges32), i/2/len(edges32), uint32(i%2)
		a, b := edges32[first], edges32[second]
		sum, carry := bits.Add32(a, b, c)
		difference, borrow := bits.Sub32(a, b, c)
		expect(t, narrow, []uint32{a, b, c}, sum, carry, difference, borrow, bits.ReverseBytes32(a))
		expect(t, signed, []uint32{a, b}, uint32(int64(int32(a))*int64(int32(b))>>32))

		x, y := edges64[first], edges64[second]
		wideSum, wideCarry := bits.Add64(x, y, uint64(c))
		wideDifference, wideBorrow := bits.Sub64(x, y, uint64(c))
		expect(t, wide, []uint64{x, y, uint64(c)}, wideSum, wideCarry, wideDifference, wideBorrow, bits.ReverseBytes64(x), signedHigh(x, y))
	}
}

func TestBytes(t *testing.T) {
	for element, spec := range map[string]string{"u32": "1.0", "u64": "1.1", "vec2u32": "1.1", "vec4u32": "1.1"} {
		run := compile(t, fmt.Sprintf(`spec %s
			readonly in []%s
			readwrite out []u32
			kernel workgroup_size(1) {
				out[0] = u32(byte_len(in))
				for i in 0..u32(byte_len(in)) { out[i+1] = byte_at(in, i) }
			}`, spec, element))
		for _, size := range []int{0, 1, 4, 5, 16, 37} {
			data, want := kerneltest.Noise(size), []uint32{uint32(size)}
			for _, b := range data {
				want = append(want, uint32(b))
			}
			got := run(1, kerneltest.Buffers{"in": data, "out": kerneltest.Noise(4*size + 4)})["out"]
			kerneltest.Equal(t, fmt.Sprint(size, " bytes as ", element), got, kerneltest.Pack(want...))
		}
	}
}

func TestGivenBuffers(t *testing.T) {
	p := kerneltest.Parse(t, `spec 1.0
		param n u32
		readonly a []u32 binding 1
		readwrite out []u64
		uniform $"param." []u32
		kernel workgroup_size(1) { var wide u64; out[n], out[1] = byte_len(a), wide }`, nil)
	var got []string
	for _, b := range p.Buffers {
		param, _ := b.Param()
		measured, _ := b.ByteLengthOf()
		got = append(got, fmt.Sprintf("%s %d %s param=%s length=%s", b.Name, b.Binding, b.Element, param, measured))
	}
	want := []string{"a 1 U32 param= length=", "out 0 U64 param= length=", "param. 2 U32 param= length=", "param.n 3 U32 param=n length=", "byte_len.a 4 U64 param= length=a"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestDefines(t *testing.T) {
	source := kernelOf("define N = 1\ndefine SIGNED i32 = 0\ndefine FAST = false\nconst TWICE = 2 * N", "out[0], out[1] = TWICE, u32(SIGNED); if FAST { out[2] = 1 }")
	expect[uint32](t, compile(t, source), nil, 2, 0, 0)
	p := kerneltest.Parse(t, source, map[string]string{"N": "0x10", "SIGNED": "-2", "FAST": "true"})
	expect[uint32](t, kerneltest.Reference(t, p), nil, 32, 0xFFFFFFFE, 1)
}
