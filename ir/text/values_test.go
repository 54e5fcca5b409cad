package text_test

import (
	"io/fs"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/ir/text"
)

const arrayProcs = `
proc grow(a [2]u32) u32 { a[0] += 100; return a[0] }
proc same(a [2]u32) [2]u32 { return a }
proc first(a [2]u32, _ u32) u32 { return a[0] }
proc both(a [2]u32) ([2]u32, u32) { return a, grow(a) }
proc made() [2]u32 { return [2]u32{5, 6} }`

// These are run with in[0] = 3.
func TestValuesAndScopes(t *testing.T) {
	const ones = math.MaxUint32
	for _, test := range []struct {
		name, declarations, body string
		want                     []uint32
	}{
		{"a result is a copy", arrayProcs, "w := made(); out[0] = grow(same(w)); out[1] = first(same(w), grow(w)); out[2] = w[0]", []uint32{105, 5, 105}},
		{"an array before a call", arrayProcs, "w, v := made(), made(); v, _ = w, grow(w); u, _ := both(w); out[0], out[1], out[2] = v[0], u[0], w[0]", []uint32{5, 105, 205}},
		{"an argument is the array itself", arrayProcs, "w := made(); out[0] = first(w, grow(w))", []uint32{105}},
		{"a proc may change a literal", arrayProcs, "out[0], out[1] = grow([2]u32{1, 2}), grow(made())", []uint32{101, 105}},
		{"exact calls", "", "out[0], out[1], out[2] = max(8, 4)<<30>>31, min(-5, 2) + 6, abs_diff(-1, 1<<40)>>40", []uint32{4, 1, 1}},
		{"released masks", "const A = max(4, 8)", "out[0], out[1], out[2], out[3] = -A, (in[0]+A)&^(A-1), ^A>>1, u32(i32(max(0xFFFFFFFF, 1)))", []uint32{ones - 7, 8, (ones - 8) >> 1, ones}},
		{"wide constants", "", "out[0] = (1<<4095 + 5) % 7; out[1] = 0x1" + strings.Repeat("0", 1000) + " >> 3999", []uint32{(1 + 5) % 7, 2}},
		{"select takes a type", "proc p(n i32) i32 { return select(n < 0, select(n < -5, -2, -1), 1) }",
			"var w u64 = select(in[0], 1<<40, 0); out[0], out[1], out[2] = w.y, u32(p(select(in[0], -9, 9))), u32(i32(select(in[0], 0xFFFFFFFF, 0)))", []uint32{256, ones - 1, ones}},
		{"select reads its condition in order", bump, "c, s := in[0], i32(0); c, s = 0, select(c, -1, 1); out[1], out[2] = select(out[0], 1, 2), bump(); out[3] = u32(s)", []uint32{10, 2, 10, ones}},
		{"redeclaring", "", "a := in[0]; a, b := 7, a; out[0], out[1] = a, b", []uint32{7, 3}},
		{"redeclaring a parameter", "proc p(c u32) u32 { sum, c := add_carry(0xFFFFFFFF, 1, c); return sum*10 + c }", "c := 0; out[0] = p(c); out[1] = c", []uint32{1, 0}},
		{"hiding", "", "x := in[0]; { x := x + 1; out[0] = x }; for x in 0..1 { x := x + 9; out[1] = x }; out[2] = x", []uint32{4, 9, 3}},
		{"a hidden parameter stays a constant", "proc p(a [2]u32, n u32) u32 { { n := 5; n++ }; return a[n] }", "w := [2]u32{in[0], 8}; out[0] = p(w, 1)", []uint32{8}},
		{"if with a statement", "", "x := 1; if x := in[0]; x > 5 {} else if y := x + 1; y > 9 {} else { out[0] = x + y }; if x++; x == 2 { out[1] = x }", []uint32{7, 2}},
		{"negative unrolling", "const R i32 = 2", "unroll for k in -R..R+1 step 2 { out[k/2+1] = u32(i32(k)) }; unroll for k in -3..-1 { out[3] += -k }", []uint32{ones - 1, 0, 2, 5}},
		{"a return ends every unrolled loop", "", "w := [3]u32{1, 2, 3}; unroll for i in 0..9 { unroll for j in 0..2 { if 2*i+j >= 3 { return }; out[2*i+j] = w[2*i+j] }; _ = w[2*i+1] }", []uint32{1, 2, 3}},
	} {
		t.Run(test.name, func(t *testing.T) {
			expect(t, compile(t, kernelOf(test.declarations, test.body)), []uint32{3}, test.want...)
		})
	}
}

func TestImportedNamesCaptureNothing(t *testing.T) {
	for _, name := range []string{"byte_len.iso", "param.iso", "primitive.iso"} {
		var files fs.FS = fstest.MapFS{name: {Data: []byte("const in = []u64{70, 80}\nfunc f() u32 { return 9 }")}}
		source := kernelOf(`import m "`+name+`"`, "out[0] = u32(m.in[in[0]]); out[1], out[2] = u32(byte_len(in)), m.f()")
		p, err := text.Options{ReadFile: text.FromFS(files)}.Parse("k.iso", []byte(source))
		if err != nil {
			t.Fatal(err)
		}
		expect(t, kerneltest.Reference(t, p), []uint32{1}, 80, 4, 9)
	}
	expectFault(t, faults(t, text.Options{}, "k.iso", kernelOf(`readonly $"byte_len.in" []u64`, "_ = byte_len(in)")), "has the name that this length needs")
}
