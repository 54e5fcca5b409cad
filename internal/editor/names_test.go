package editor

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/isobyte/isobyte/internal/language/library"
)

const shapes = `// Shapes in the plane.

// Point is a place.
type Point struct {
	x, y f32 // in metres
	tag  vec2u32
}

type Line struct {
	ends [2]Point
}

const SIDES = 2 * 2

// origin gives [0, 0].
func origin() Point {
	return Point{}
}
`

var disk = fstest.MapFS{"shapes.iso": {Data: []byte(shapes)}, "parts/bolt.iso": {}, "notes.txt": {}}

var workspace = Workspace{ReadFile: disk.ReadFile, ReadDir: func(path string) ([]fs.DirEntry, error) { return disk.ReadDir(path) }}

// marked gives a document, and the position of the ‸ that its text had.
func marked(text string) (*Document, Position) {
	before, after, _ := strings.Cut(text, "‸")
	lines := linesWithEnds(before)
	return NewDocument("main.iso", before+after), Position{Line: len(lines) - 1, Column: Units(lines[len(lines)-1])}
}

func inKernel(body string) string {
	return "import \"shapes.iso\"\nimport \"math\"\nreadwrite out []u64\nreadonly lines []shapes.Line\nparam scale f32\n" +
		"kernel workgroup_size(64) {\n" + body + "\n}\n\nproc later(n u32) (i32, f32) {\n\treturn 1, 2\n}\n"
}

func TestHover(t *testing.T) {
	for _, c := range []struct{ text, signature, comment string }{
		{inKernel("a := out[0]\nb := ‸a"), "var a u64", ""},
		{inKernel("a‸ := scale * 2 // twice"), "var a f32", "twice"},
		{inKernel("a, ‸b := later(1)"), "var b f32", ""},
		{inKernel("var a u64\na, b := 1, 2\n_ = ‸a"), "var a u64", ""},
		{inKernel("a := 1\n{\na := f32(‸a)\n}"), "var a u32", ""},
		{inKernel("if 0 {\n‸dead := vec4f32(1)\n}"), "var dead vec4f32", ""},
		{inKernel("if a := i32(1); ‸a {\n}"), "var a i32", ""},
		{inKernel("switch 1 {\ncase 1:\na := 1.5\ncase 2:\na := true\n_ = ‸a\n}"), "var a bool", ""},
		{inKernel("for ‸i in 0..4 {\n}"), "loop variable i u32", ""},
		{inKernel("var w [4]i64\nunroll for i in 0..4 {\n‸a := w[i-1]\n}"), "var a i64", ""},
		{inKernel("unroll for i in 0..4 {\nconst ‸k = i + 1\n}"), "const k = i + 1 // untyped", ""},
		{inKernel("const ‸k = workgroup_size.x * 2"), "const k = workgroup_size.x * 2 // untyped 128", ""},
		{inKernel("const ‸k f32 = 1.0 / 4"), "const k f32 = 1.0 / 4 // f32 0.25", ""},
		{inKernel("‸out[0] = 1"), "readwrite out []u64", ""},
		{inKernel("out := vec2u32(1)\n_ = ‸out[0]"), "readwrite out []u64", ""},
		{inKernel("out := vec2u32(1)\n_ = ‸out.x"), "var out vec2u32", ""},
		{inKernel("_ = sc‸ale"), "param scale f32", ""},
		{inKernel("_ = lines[0].ends[1].‸y"), "field y f32", "in metres"},
		{inKernel("_ = shapes.origin().tag.‸y"), "lane y u32", ""},
		{inKernel("_ = shapes.Point{x: 1, ‸tag: 2}"), "field tag vec2u32", ""},
		{inKernel("_ = [1]shapes.Point{{‸x: 1}}"), "field x f32", "in metres"},
		{inKernel("_ = shapes.‸SIDES"), "const SIDES = 2 * 2 // untyped 4", ""},
		{inKernel("_ = shapes.‸origin()"), "func origin() Point", "origin gives [0, 0]."},
		{inKernel("_ = ‸shapes.origin()"), `import "shapes.iso"`, "Shapes in the plane."},
		{inKernel("var a [2]shapes.‸Line"), "type Line struct {\n\tends [2]Point\n}", ""},
		{inKernel("later := 1\n‸later(later)"), "proc later(n u32) (i32, f32)", ""},
		{inKernel("_ = ‸rotate_left(1, 2)"), "rotate_left(u32, u32) u32\nrotate_left(u64, u32) u64", "Rotates left by a U32 count, taken modulo the width."},
		{inKernel("_ = primitive.math.‸add(1, 2)"), "primitive.math.add(u32, u32) u32", "Applies Add."},
		{inKernel("var a ‸u32"), "type u32", "An unsigned 32-bit integer."},
		{inKernel("$\"a b\" := 1\n_ = ‸$\"a b\""), `var $"a b" u32`, ""},
		{inKernel("/* 😀 */ a := out[0]; _ = ‸a"), "var a u64", ""},

		// Nothing calls these.
		{"proc p(data []u8, at i32) {\n‸a := data[u32(at)]\n}", "var a u32", ""},
		{"const N = 4\nproc p(data [N]f32) {\n_ = ‸data\n}", "parameter data [N]f32", ""},
		{"proc p[K, V](keys []K, values [4]V) {\n‸a := keys[0]\n}", "var a K", ""},
		{"proc p[K, V](keys []K, values [4]V) {\n‸a := values\n}", "var a [4]V", ""},
		{"proc p[K](keys []K) {\n‸a := len(keys)\n}", "var a u32", ""},
		{"proc p(values []f32) {\nconst n = len(values)\n‸a := n - 1\n}", "var a u32", ""},
		{"const ‸size = workgroup_size.x", "const size = workgroup_size.x // untyped", ""},
		{"kernel k(const n u32) workgroup_size(8) {\nworkgroup w [n]i32\n‸a := w[local_id.x]\n}", "var a i32", ""},
		{"pipeline p(a []f32) u64 {\nreturn 1\n}\npipeline {\ntemporary t [4]f32\n‸n := p(t)\n}", "var n u64", ""},
		{"// k counts.\nkernel k(a []u32) workgroup_size(8) {\n}\npipeline {\n‸k(x) groups(1)\n}", "kernel k(a []u32) workgroup_size(8)", "k counts."},

		// These are half typed.
		{inKernel("a := scale\nb := (‸a + "), "var a f32", ""},
		{inKernel("b := min(1,\n‸a := scale"), "var a f32", ""},
		{inKernel("b := lines[0].\n‸a := scale"), "var a f32", ""},
		{"const a =\nreadonly data []i32\nproc p() { _ = ‸data }", "readonly data []i32", ""},
		{inKernel("if scale > {\n‸a := scale\n}"), "var a f32", ""},
		{inKernel("for i in 0.. {\n_ = ‸i\n}"), "var i", ""},
		{inKernel("if 1 {\n‸a, b := later(1)"), "var a i32", ""},
		{inKernel("‸a, b := later("), "a, b := later(", ""},
		{"proc f() f32 {\nreturn 1 +\n}\nproc g() {\n‸a := f()", "var a f32", ""},
		{"import \"missing.iso\"\nproc g(v vec4i32) {\n‸a := v.x\n}", "var a i32", ""},
	} {
		d, at := marked(c.text)
		got, _, _ := d.Hover(workspace, at)
		if got != (Description{Signature: c.signature, Comment: c.comment}) {
			t.Errorf("%s\ngives %q, want %q and %q", c.text, got, c.signature, c.comment)
		}
	}
}

func TestNothingToHover(t *testing.T) {
	for _, body := range []string{"// sc‸ale", "_ = \"sc‸ale\"", "_ = 1 ‸+ 2", "_ = ‸unknown", "{\na := 1\n}\n_ = ‸a", "_ = ‸a\na := 1", "_ = ‸n"} {
		d, at := marked(inKernel(body))
		if got, _, found := d.Hover(workspace, at); found {
			t.Errorf("%s gives %q", body, got)
		}
	}
}

func TestDefinition(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{inKernel("a := 1\n{\na := ‸a\n}"), "main.iso 6:0-1"},
		{inKernel("a := 1\na, b := 1, 2\n_ = ‸a"), "main.iso 6:0-1"},
		{inKernel("‸later("), "main.iso 9:5-10"},
		{inKernel("_ = lines[0].ends[0].‸tag"), "shapes.iso 5:1-4"},
		{"import s \"shapes.iso\"\nfunc f(p s.‸Point) {", "shapes.iso 3:5-10"},
		{"import \"sha‸pes.iso\"", "shapes.iso 0:0-0"},
		{"type p struct { x u32 }\nproc f(p ‸p) {}", "main.iso 0:5-6"},
		{"\uFEFFconst a = 1\r\nconst b = ‸a\r\n", "main.iso 0:7-8"},
		{"/* 😀 */ const a = 1\rconst b = ‸a", "main.iso 0:15-16"},
		{"proc f(a u32, b ) {\n_ = ‸b\n}", "main.iso 0:14-15"},
	} {
		d, at := marked(c.text)
		got, _ := d.Definition(workspace, at)
		if place := describePlace(got); place != c.want {
			t.Errorf("%s\ngives %s, want %s", c.text, place, c.want)
		}
	}
}

func describePlace(l Location) string {
	return fmt.Sprintf("%s %d:%d-%d", l.Path, l.Range.Start.Line, l.Range.Start.Column, l.Range.End.Column)
}

func TestDefinitionInTheLibrary(t *testing.T) {
	for body, want := range map[string]string{"_ = math.‸exp(1)": "exp(", "_ = ‸byte_swap(1)": "byte_swap_u32("} {
		d, at := marked(inKernel(body))
		got, _ := d.Definition(workspace, at)
		text, _ := library.Text(got.Path)
		if rest := text[Offset(text, got.Range.Start):]; !got.BuiltIn || !strings.HasPrefix(rest, want) {
			t.Errorf("%s leads to %s: %.20s", body, describePlace(got), rest)
		}
	}
}

func TestCompletion(t *testing.T) {
	for _, c := range []struct{ text, exactly, has, lacks string }{
		{text: inKernel("first := 1\nsecond := fi‸\nthird := 1"), has: "first out scale later shapes min u32 local_id", lacks: "second third n while"},
		{text: inKernel("‸"), has: "out for barrier atomic_add", lacks: "kernel step"},
		{text: inKernel("for i in 0..4 {\nout[‸"), has: "i"},
		{text: inKernel("for i in 0..4 st‸"), has: "step", lacks: "out"},
		{text: inKernel("p := shapes.‸\nout[0] = 1"), exactly: "Point Line SIDES origin"},
		{text: inKernel("p := math.si‸"), has: "sin exp", lacks: "out"},
		{text: "import \"exact\"\nconst a = exact.‸", has: "add", lacks: "_sign_bit"},
		{text: inKernel("p := lines[1].ends[0]\nif p.‸ {\n}"), exactly: "x y tag"},
		{text: inKernel("_ = min(lines[out[0].x].‸"), exactly: "ends"},
		{text: inKernel("_ = out[0].‸"), exactly: "x y"},
		{text: inKernel("_ = (vec4f32(1) * 2).‸"), exactly: "x y z w"},
		{text: inKernel("_ = local_id.‸"), exactly: "x y z"},
		{text: inKernel("_ = primitive.‸"), exactly: "math bitwise compare"},
		{text: inKernel("_ = shapes.Point{‸}"), has: "x y tag scale"},
		{text: inKernel("var a ‸"), has: "u32 vec4f32 shapes", lacks: "out min func"},
		{text: inKernel("var a [4]shapes.‸"), exactly: "Point Line"},
		{text: inKernel("var ‸")},
		{text: inKernel("_ = scale.‸")},
		{text: inKernel("// sc‸")},
		{text: inKernel("_ = \"sc‸")},
		{text: inKernel("_ = 0x‸")},
		{text: "read‸", has: "readonly kernel import", lacks: "min for"},
		{text: "const a = 1\n‸\n", has: "proc", lacks: "a"},
		{text: "const a = 1\nconst b = ‸", has: "a min", lacks: "proc"},
		{text: "kernel w‸", has: "workgroup_size"},
		{text: "type P struct { x u32 }\nreadonly a []‸", has: "P f16", lacks: "min"},
		{text: "type P struct {\n\tx ‸\n}", has: "u32", lacks: "min"},
		{text: "proc f(a u32, b ‸", has: "u32 func", lacks: "min"},
		{text: "proc f(a u32) u‸", has: "u32", lacks: "min"},
		{text: "proc f[T](a []T) {\nvar b ‸\n}", has: "T"},
		{text: "proc f(v vec2f32) {\nif 1 {\nv.‸\n}\nproc g() {}", exactly: "x y"},
		{text: "const $\"a b\" = 1\nconst c = ‸", has: `$"a`},
		{text: "import \"‸", has: "math sha256 shapes.iso parts", lacks: "prelude notes.txt"},
		{text: "import b \"parts/b‸\"", exactly: "bolt.iso"},
		{text: "import \"math\"‸"},
	} {
		var got []string
		d, at := marked(c.text)
		for _, s := range d.Complete(workspace, at).Suggestions {
			got = append(got, strings.Fields(s.Text)[0])
		}
		offered := func(name string) bool { return slices.Contains(got, name) }
		missing := slices.DeleteFunc(strings.Fields(c.has), offered)
		if len(missing) > 0 || slices.ContainsFunc(strings.Fields(c.lacks), offered) || c.has == "" && strings.Join(got, " ") != c.exactly {
			t.Errorf("%s\ngives %v, want %+v", c.text, got, []string{c.exactly, c.has, c.lacks})
		}
	}
}

func TestCompletionStartsWithTheNearest(t *testing.T) {
	d, at := marked(inKernel("far := 1\nnear := scale\n/* 😀 */ _ = ne‸xt"))
	got := d.Complete(workspace, at)
	if first := got.Suggestions[0]; first.Text != "near" || first.Signature != "var near f32" || got.Replaces != (Range{Start: Position{Line: 8, Column: 13}, End: Position{Line: 8, Column: 15}}) {
		t.Errorf("%+v replaces %v", first, got.Replaces)
	}
}
