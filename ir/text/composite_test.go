package text_test

import (
	"math"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/text"
)

func TestCharactersAndStrings(t *testing.T) {
	expectMeanings(t, []meaning{
		{"characters", "", `out[0], out[1], out[2], out[3], out[4], out[5] = 'a', '\n', '\'', 'é', '\xFF', '"' + '\U0001F600'`, []uint32{'a', '\n', '\'', 'é', '\xFF', '"' + '\U0001F600'}},
		{"constant indexes", `const s = "é" + "\x00z"`, `out[0], out[1], out[2], out[3] = len(s), s[0], s[3], len("")`, []uint32{4, 0xC3, 'z', 0}},
		{"run-time indexes", `const s = "ABC\xFF"`, `out[0], out[1], out[2] = s[in[0]], s[in[0]+1], "wxyz"[in[0]]`, []uint32{255, 0, 'z'}},
		{"raw", "const s = `a\\n\n\"`", "out[0], out[1] = len(s), s[3]", []uint32{5, '\n'}},
		{"as an argument", "proc last(s []u8) u32 { return s[len(s)-1] }", `out[0], out[1] = last("xy"), byte_at("abcd", in[0])`, []uint32{'y', 'd'}},
		{"compared", `const mode = "fast"`, `out[0], out[1] = mode == "fa" + "st", mode != "f"; switch mode { case "slow": out[2] = 1; case "fast": out[2] = 2 }`, []uint32{1, 1, 2}},
	})
}

func TestEqualStringsShareABuffer(t *testing.T) {
	p := kerneltest.Parse(t, kernelOf("", `unroll for i in 0..4 { out[i] = "abc"[in[i]] }`), nil)
	if len(p.Buffers) != 3 || p.Buffers[2].Element != ir.U8 {
		t.Errorf("got the buffers %+v", p.Buffers)
	}
}

func TestArraysOfArrays(t *testing.T) {
	const transpose = "func transpose(m [2][2]u32) [2][2]u32 { m[0][1], m[1][0] = m[1][0], m[0][1]; return m }"
	const fill = "proc fill(row []u32, v u32) { unroll for k in 0..len(row) { row[k] = v + k } }"
	expectMeanings(t, []meaning{
		{"rows are values", "", "m := [2][2]u32{{1, 2}, {in[0], 4}}; r := m[0]; m[0], m[1] = m[1], m[0]; m[1][1]++; out[0], out[1], out[2] = r[1], m[0][0], m[1][1]", []uint32{2, 3, 3}},
		{"a func copies", transpose, "m := [2][2]u32{{1, 2}, {3, 4}}; n := transpose(m); out[0], out[1], out[2], out[3] = m[0][1], n[0][1], m == n, m == transpose(n)", []uint32{2, 3, 0, 1}},
		{"a func in a func", transpose + "\nfunc f(x u32) u32 { return transpose([2][2]u32{{0, x}, {}})[1][0] }", "out[0] = f(in[0])", []uint32{3}},
		{"a func of two results", "func divide(a, b u32) (u32, u32) { return a / b, a % b }", "out[0], out[1] = divide(14, in[0])", []uint32{4, 2}},
		{"a proc borrows a row", fill, "var m [2][3]u32; fill(m[1], in[0]); out[0], out[1] = m[0][2], m[1][2]", []uint32{0, 5}},
		{"a table", "const t = [][2]u32{{1, 2}, {3, 4}, {5, 6}, {7, 8}}", "i := in[0]; out[0], out[1], out[2], out[3], out[4] = t[i][0], t[1][i-2], t[0][i], t[i-3][i], t[1<<31+i-3][0]", []uint32{7, 4, 0, 0, 0}},
		{"a buffer", fill + "\nprivate tile [4][3]u32", "fill(tile[in[0]], 10); tile[0] = tile[3]; tile[0][in[0]] = 9; out[0], out[1], out[2], out[3] = tile[0][2], tile[1][0], len(tile), len(tile[0])", []uint32{12, 0, 4, 3}},
		{"a buffer of vectors", "private tile [2][2]vec2u32", "tile[1][in[0]&1].y += 5; tile[1][1].x++; out[0], out[1] = tile[1][1].x, tile[1][1].y", []uint32{1, 5}},
		{"a buffer of bytes", "private tile [2][3]i8", "tile[1][in[0]-1] = 200; tile[0] = tile[1]; out[0] = u32(-tile[0][2])", []uint32{56}},
		{"a choice of tables", "const t = select(1 > 2, [2]u32{1, 2}, [2]u32{3, 4})", "out[0] = t[in[0]&1]", []uint32{4}},
		{"select", "", "a := select(in[0], [2]u32{1, 2}, [2]u32{3, 4}); out[0] = a[1]", []uint32{2}},
	})
}

func TestAbsAndClamp(t *testing.T) {
	expectMeanings(t, []meaning{
		{"abs", "", "x := in[0]; out[0], out[1], out[2], out[3], out[4] = abs(-x), u32(abs(-i32(x))), u32(abs(-i64(x))), abs(-u64(x)).y, abs(-7) + u32(abs(-f32(x)))", []uint32{math.MaxUint32 - 2, 3, 3, math.MaxUint32, 10}},
		{"abs of vectors", "", "out[0], out[1] = u32(abs(vec2i32(1, -i32(in[0]))).y), abs(vec4u32(in[0])).w", []uint32{3, 3}},
		{"abs of a choice", "", "var x i32 = abs(select(in[0], -4, 5)); out[0] = u32(x)", []uint32{4}},
		{"clamp", "const c = clamp(1<<70, -1, 1<<40) >> 38", "x := in[0]; out[0], out[1], out[2], out[3], out[4] = clamp(x, 5, 9), u32(clamp(-i32(x), -2, 2) + 2), u32(clamp(f32(x), 0, 2.5) * 2), c, clamp(x, 9, 5)", []uint32{5, 0, 5, 4, 5}},
		{"a bound gives the type", "", "out[0] = u32(clamp(select(in[0], -9, 9), -2, i32(in[0])) + 10)", []uint32{8}},
		{"a choice fills a signed vector", "", "out[0] = u32(vec4i32(select(in[0], 4, 5)).z)", []uint32{4}},
		{"clamp of vectors", "", "v := clamp(vec2i32(-9, i32(in[0]) + 9), -1, 4); out[0], out[1] = u32(-v.x), u32(v.y)", []uint32{1, 4}},
	})
}

func TestFixesOfNarrowTypesWork(t *testing.T) {
	for _, test := range []struct {
		declarations, body, want, before, after string
		result                                  uint32
	}{
		{"", "out[0] = u8(in[0] + 256)", "`u32(x) & 0xFF`", "u8(in[0] + 256)", "u32(in[0] + 256) & 0xFF", 3},
		{"", "out[0] = u32(-i8(in[0] + 250))", "`i32(x) << 24 >> 24`", "i8(in[0] + 250)", "(i32(in[0] + 250) << 24 >> 24)", 3},
		{"", "var x u16 = in[0]; out[0] = x", "u16 is only for the elements of buffers and constant tables. Fix: use u32", "u16", "u32", 3},
		{"", "var x i8; out[0] = u32(x)", "Fix: use i32", "i8", "i32", 0},
		{"", "var x [2][2]f16; out[0] = u32(x[0][0])", "Fix: use f32", "f16", "f32", 0},
		{"proc p(x u8) { out[0] = x }", "p(in[0])", "Fix: use u32", "u8", "u32", 3},
		{"func f(x u32) u8 { return x }", "out[0] = f(in[0])", "Fix: use u32", "u8", "u32", 3},
		{"func f(x u8) u32 { return x }", "out[0] = f(in[0])", "Fix: use u32", "u8", "u32", 3},
		{"func f(x i16) u32 { return u32(x) }", "out[0] = f(3)", "Fix: use i32", "i16", "i32", 3},
		{"type T struct { x i16 }", "out[0] = u32(T{4}.x)", "cannot be i16. Fix: use i32", "i16", "i32", 4},
		{"", `s := "abc"; out[0] = s[0]`, "declare it with `const`", "s :=", "const s =", 'a'},
		{"", "out[0] = u32(-(1 << 40) / i32(in[0]) % 7)", "compute in i64", "i32", "i64", 1<<32 - (1<<40)/3%7},
	} {
		source := kernelOf(test.declarations, test.body)
		expectFault(t, faults(t, text.Options{}, "k.iso", source), test.want)
		expect(t, compile(t, strings.Replace(source, test.before, test.after, 1)), []uint32{3}, test.result)
	}
}
