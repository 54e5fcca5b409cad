package text_test

import (
	"strings"
	"testing"

	"github.com/isobyte/isobyte/ir/text"
)

func TestSwitch(t *testing.T) {
	expectMeanings(t, []meaning{
		{"lists and a default", "", "for i in 0..5 { switch i { default: out[i] = 9; case 1, in[0]: out[i] = 1; case 2: } }", []uint32{9, 1, 0, 1, 9}},
		{"no tag", "", "switch x := in[0]; { case x < 2: out[0] = 1; case x < 4, true: out[0] = 2; case x < 8: out[0] = 3 }", []uint32{2}},
		{"the tag is evaluated once", bump, "switch bump() { case 1: case 2: case 10: out[1] = 1 }", []uint32{10, 1}},
		{"cases stop at the first match", bump, "switch 20 { case bump(), bump(), bump(): out[1] = 1; case bump(): out[1] = 2 }", []uint32{20, 1}},
		{"a body may change the tag", "", "x := in[0]; switch x { case 3: x++; case 4: x = 50 }; out[0] = x", []uint32{4}},
		{"break and continue", "", "for i in 0..4 { switch i { case 1: continue; case 2: if in[0] { break }; out[i] = 50; default: out[i] = 1 }; out[i] += 10 }", []uint32{11, 0, 10, 11}},
		{"break in a loop in a case", "", "switch in[0] { case 3: for i in 0..9 { if i == 2 { break }; out[0]++ }; out[1] = 1 }", []uint32{2, 1}},
		{"unrolled", "", "unroll for i in -1..3 { switch i { case -1: continue; case 0: break; case 2: out[i] = 5 }; out[i]++ }", []uint32{1, 1, 6}},
		{"constant arguments may meet", "proc p(x, a, b u32) u32 { switch x { case a: return 1; case b: return 2; default: return 3 } }", "out[0] = p(in[0], 3, 3)", []uint32{1}},
		{"each case is a scope", "", "switch x := in[0]; x { case 1: y := 1; out[0] = y; default: x, y := 7, x; out[0] = x + y }", []uint32{10}},
		{"a parameter that a case hides", "proc p(x u32) { switch 1 { case 0: x := 1; case 1: x++; out[0] = x } }", "p(4)", []uint32{5}},
		{"a tag in brackets", "", "switch (in[0]) { case (2), (3): out[0] = 1 }; switch [2]u32{1, in[0]} { case [2]u32{1, 3}: out[1] = 1 }; switch -i32(in[0]) { case -3: out[2] = 1 }", []uint32{1, 1, 1}},
		{"other types", "", "switch bool(in[0]) { case false: case true: out[0] = 1 }; switch f32(in[0]) / 2 { case 1.5: out[1] = 1 }; switch vec2u32(in[0], 1) { case 3: case vec2u32(3, 1): out[2] = 1 }", []uint32{1, 1, 1}},
		{"nothing", "", "switch {}; switch atomic_add(out[0], 1) {}", []uint32{1}},
	})
}

func TestSwitchOfThousands(t *testing.T) {
	const n = 3000
	for name, body := range map[string]string{
		"assignments": "r := 0\nswitch x {\n" + links(n, "case #: r = # + 1\n") + "}\nreturn r",
		"returns":     "switch x {\ndefault: return 0\n" + links(n, "case #: return # + 1\n") + "}",
		"breaks":      "r := 0\nswitch {\n" + links(n, "case x == #: r = # + 1; if r { break }; r = 0\n") + "}\nreturn r",
		"one list":    "switch x {\ncase " + links(n-1, "#, ") + "2999: return x + 1\n}\nreturn 0",
	} {
		t.Run(name, func(t *testing.T) { expectFound(t, compile(t, callOfChain(body)), n) })
	}
}

func TestSwitchKeepsUniformity(t *testing.T) {
	for _, cases := range []int{2, 200} {
		body := "switch in[0] {\n" + links(cases, "case #: barrier; if local_id.x { break }; out[0] = 1\n") + "}\nbarrier"
		if got := faults(t, text.Options{}, "k.iso", kernelOf("", body)); got != nil {
			t.Errorf("%d uniform cases: %v", cases, got)
		}
	}
	for _, body := range []string{"switch local_id.x { case 1: barrier }", "switch { case in[0]: if local_id.x { break }; barrier }", "switch 1 { case local_id.x: default: barrier }"} {
		expectFault(t, faults(t, text.Options{}, "k.iso", kernelOf("", body)), "not all invocations may reach")
	}
}

// These programs are valid in the first release, where none of the words meant anything.
func TestNoNewWordIsReserved(t *testing.T) {
	for word := range strings.FieldsSeq("type struct switch case default fallthrough test print assert abs clamp u8 i64 string holds private") {
		named := func(source string) string { return strings.ReplaceAll(source, "NAME", word) }
		expectMeanings(t, []meaning{
			{word + " is a variable", "", named("NAME := in[0]; NAME++; NAME *= 2; x := 0; NAME, x = NAME + 1, 5; if NAME { out[0] = NAME + x }; for i in 0..NAME { out[1]++ }"), []uint32{14, 9}},
			{word + " is a vector", "", named("var NAME vec2u32; NAME.y = in[0]; NAME[0] += 2; out[0] = NAME.x * NAME.y"), []uint32{6}},
			{word + " is a buffer", named("private NAME [2]vec2u32"), named("NAME[in[0]&1].y = 4; NAME[0], out[1] = NAME[1], 1; out[0] = NAME[0].y"), []uint32{4, 1}},
			{word + " is a proc", named("proc NAME(a [2]u32) { out[0] += a[1] }"), named("NAME([2]u32{1,\n2\n})\nif in[0] { NAME([2]u32{3, 4}) }"), []uint32{6}},
			{word + " is a func", named("func NAME(NAME u32) u32 { return NAME + 1 }"), named("out[0] = NAME(in[0])"), []uint32{4}},
			{word + " is a constant", named("const NAME = 2"), named("while out[0] < NAME { out[0]++ }"), []uint32{2}},
			{word + " is an import", named(`import NAME "workgroup"`), named("out[0] = NAME.size + NAME.index()"), []uint32{1}},
		})
	}
	expectMeanings(t, []meaning{{"declared in quotes", `proc $"print"(x u32) { out[0] = x }; func $"clamp"(a, b, c u32) u32 { return a + b + c }`, "print(clamp(1, 2, in[0]))", []uint32{6}}})
	expectMeanings(t, []meaning{{"beside the statement", "",
		"switch, case, default := in[0], 3, 0; switch switch { case case: case++; default = 7; default: default++ }; out[0], out[1] = case, default", []uint32{4, 7}}})
}
