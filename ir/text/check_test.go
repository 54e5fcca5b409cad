package text_test

import (
	"strings"
	"testing"

	"github.com/isobyte/isobyte/ir/text"
)

func TestWarningsOfSugar(t *testing.T) {
	for body, want := range map[string]string{
		"in := vec2u32(in[0]); out[0] = in.y":                             "",
		"in := in[0]; out[0] = in + in[1]":                                "",
		"v := in[0]; in := vec2u32(v); out[0] = in[1] + in.y":             "indexes the buffer `in`",
		"out := vec2u32(in[0]); out[1] = out.x":                           "indexes the buffer `out`",
		"unroll for i in 0..4 { out[i] = in[0] + (i - 1 < 4) }":           "gives 1, but 0 without `unroll`",
		"unroll for i in 0..4 { const k = i - 1; out[k/2] = in[0] }":      "gives 0, but 2147483647 without",
		"unroll for i in 0..4 { out[i] = in[u64(i*0x9E3779B9).y] }":       "without `unroll`",
		"unroll for i in 0..4 { out[i] = in[0] + (u32(i) - 1 < 4) }":      "",
		"unroll for i in 0..4 { out[i] = in[0] + (i32(i) - 1 < 4) }":      "",
		"unroll for i in 0..4 { out[(i-1)&3] = in[0] + (i + 1 < 4) }":     "",
		"unroll for i in -1..4 { out[i+1] = in[0] + (i - 1 < 4) }":        "",
		"unroll for i in 0..64 { out[i] = u64(in[0]) & (1 << i) != 0 }":   "",
		"unroll for i in 0..4 { out[i] = in[1<<100>>(32*i)&0xFFFFFFFF] }": "",
		"out[0] = in[0] & -max(4, 8)":                                     "wraps to 4294967288",
		"out[0] = in[0] & -u32(max(4, 8))":                                "",
	} {
		found, err := text.Options{}.Check("k.iso", []byte(kernelOf("", body)))
		switch {
		case err != nil:
			t.Errorf("%s: %v", body, err)
		case want != "":
			expectFault(t, found.Warnings, want)
		case found.Warnings != nil:
			t.Errorf("%s: %v", body, found.Warnings)
		}
	}
}

func TestCheckTakesAFileToImport(t *testing.T) {
	for name, source := range filesMatching(t, "../../internal/language/library/*.iso") {
		if found, err := (text.Options{}).Check(name, []byte(source)); err != nil || found.Program != nil {
			t.Errorf("%s: %v, %v", name, found.Program, err)
		}
	}
	for source, want := range map[string]string{
		"const share = 256 / (workgroup_size.x / 32)": "",
		"const c = 1 / 0": "has no value",
		"func f(a u32, b u64) u32 { return a + b }": "`+` does not take u32 and u64",
		"proc p() { x := }":                         "expected a value",
		"readonly a []u32":                          "has no kernel",
		"":                                          "has no kernel",
	} {
		_, err := text.Options{}.Check("shared", []byte(source))
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}

// Each fault is told in the text form's words, and doing what its fix says mends it.
func TestFixesWork(t *testing.T) {
	for _, test := range []struct{ declarations, body, want, before, after string }{
		{"", "out[0] = in[0] / u64(2)", "`/` does not take u32 and u64. Fix: convert the right operand to u32", "u64(2)", "u32(u64(2))"},
		{"", "out[0] = i32(in[0])", "is i32, not u32. Fix: convert it, as in `u32(x)`", "i32(in[0])", "u32(i32(in[0]))"},
		{"", "x := u64(in[0]); var v vec4u32; v = x", "as in `vec4u32(x.x, x.y, ...)`", "v = x", "v = vec4u32(x.x, x.y, 0, 0)"},
		{"", "v := vec2u32(in[0]); out[0] = v == v", "`==` does not take vec2u32. Fix: apply it to each lane", "v == v", "v.x == v.x && v.y == v.y"},
		{"", "v := vec2u32(in[0]); out[0] = !v", "as in `bool(x)`", "!v", "!bool(v)"},
		{"", "out[0] = -1", "write 4294967295 if its low bits are meant, or compute in i32", "-1", "4294967295"},
		{"", "out[0] = max(8, 4) << 30", "8589934592 does not fit in u32. Fix: write 0", "max(8, 4) << 30", "0"},
		{"", "out[0] = 1 / 0", "by `u32(0)`", "/ 0", "/ u32(0)"},
		{"", "out[0] = 1 << 4096 >> 4090", "at most 4096 bits", "4096 >> 4090", "4095 >> 4090"},
		{"", "in[0] = 1", "cannot store to readonly buffer `in`. Fix: declare it readwrite", "readonly", "readwrite"},
		{"", "a, b := 1, 2; a, a2 := 3, 4; b := 5", "`b` is already declared in this block. Fix: choose another name, or assign", "b := 5", "b = 5"},
		{"", "if x = 1 {}", "compare with `==`", "x = 1", "in[0] == 1"},
		{"spec 1.0", "out[0] = i32(in[0]) < 0", "`<` on i32 needs spec 1.1, but the program has spec 1.0. Fix: write `spec 1.1`", "1.0", "1.1"},
		{"func U32() u32 { return local_id.x }", "out[0] = U32()", "func `U32` holds a `local_id`, but must be pure. Fix: make the func a proc", "func", "proc"},
	} {
		source := kernelOf(test.declarations, test.body)
		expectFault(t, faults(t, text.Options{}, "k.iso", source), test.want)
		if left := faults(t, text.Options{}, "k.iso", strings.Replace(source, test.before, test.after, 1)); left != nil {
			t.Errorf("%s: after the fix: %v", test.body, left)
		}
	}
}
