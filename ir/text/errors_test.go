package text_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/text"
)

// faults gives all that a user is told about a file.
func faults(t testing.TB, options text.Options, name, source string) ir.ErrorList {
	t.Helper()
	job, err := options.ParseJob(name, []byte(source))
	if p, isKernel := job.(*ir.Program); isKernel {
		err = ir.Validate(p)
	}
	list, isList := errors.AsType[ir.ErrorList](err)
	if err != nil && !isList {
		t.Fatalf("got a %T, want an ir.ErrorList", err)
	}
	for _, fault := range list {
		if fault.Fix == "" || fault.Pos.File == "" {
			t.Errorf("no fix or no file: %v", fault)
		}
	}
	return list
}

// Each line of testdata/errors that has a fault ends in `// want TEXT`, and no other has one.
func TestErrors(t *testing.T) {
	for name, source := range filesMatching(t, "testdata/errors/*.iso") {
		byLine := map[int][]string{}
		for _, fault := range faults(t, text.Options{}, name, source) {
			byLine[int(fault.Pos.Line)] = append(byLine[int(fault.Pos.Line)], fault.Error())
		}
		for i, line := range strings.Split("\n"+source, "\n") {
			_, want, wanted := strings.Cut(line, "// want ")
			if got := byLine[i]; wanted && (len(got) != 1 || !strings.Contains(got[0], want)) || !wanted && got != nil {
				t.Errorf("%s:%d: want %q, got %q", name, i, want, got)
			}
		}
	}
}

func expectFault(t *testing.T, got ir.ErrorList, want string) {
	t.Helper()
	if len(got) != 1 || !strings.Contains(got[0].Error(), want) {
		t.Errorf("got %.600v\nwant one fault with %q", got, want)
	}
}

func TestColumnsCountCharacters(t *testing.T) {
	expectFault(t, faults(t, text.Options{}, "k.iso", "kernel workgroup_size(1) { /* é\né */ é := é2 }"), "k.iso:2:11: V006")
}

func TestBadDefines(t *testing.T) {
	source := kernelOf("define N = 1\ndefine W u32 = 1\nconst C = 1", "out[0] = N + W + C")
	for define, want := range map[string]string{
		"M=1": "did you mean `N`", "C=2": "no `define` named `C`", "N=": "k.iso:1:1: V026", "N=1.5": "no value for `N`",
		"N=in[0]": "no value for `N`", "N=true": "no value for `N`", "W=-1": "k.iso:2:1: V026: the constant -1 does not fit",
	} {
		name, value, _ := strings.Cut(define, "=")
		expectFault(t, faults(t, text.Options{Defines: map[string]string{name: value}}, "k.iso", source), want)
	}
}

func TestImports(t *testing.T) {
	folder := fstest.MapFS{}
	for name, source := range map[string]string{
		"lib/mix.iso":    "import \"base.iso\"\nfunc f(x u32) u32 { return base.f(x) * base.t[1] }\nproc at(i u32) u32 { return base.t[i] }",
		"lib/base.iso":   "const t = []u32{7, 10}\nfunc f(x u32) u32 { return x + 1 }",
		"other/base.ISO": "func f(x u32) u32 { return x + 2 }",
		"a.iso":          "import \"b.iso\"",
		"b.iso":          "\nimport \"./lib/../a.iso\"",
		"buffer.iso":     "readonly more []u32",
		"syntax.iso":     "const = 1",
		"fault.iso":      "proc p() {\n\tx := out[0]\n}",
	} {
		folder[name] = &fstest.MapFile{Data: []byte(source)}
	}
	options := text.Options{ReadFile: func(path string) ([]byte, error) { return fs.ReadFile(folder, filepath.ToSlash(path)) }}
	p, err := options.Parse("k.iso", []byte(kernelOf("import \"lib/mix.iso\"\nimport b \"other/base.ISO\"\nimport \"lib/base.iso\"",
		"out[0], out[1], out[2], out[3] = mix.f(in[0]), b.f(1), base.f(1), mix.at(in[0] - 3)")))
	if err != nil {
		t.Fatal(err)
	}
	expect(t, kerneltest.Reference(t, p), []uint32{3}, 40, 3, 2, 7)
	for path, want := range map[string]string{
		"a.iso":       "b.iso:2:1: import cycle: a.iso imports b.iso imports a.iso",
		"k.iso":       "k.iso:1:1: import cycle: k.iso imports k.iso",
		"missing.iso": "k.iso:1:1: cannot import `missing.iso`: file does not exist",
		"sha255":      "k.iso:1:1: the library has no file `sha255`",
		"buffer.iso":  "buffer.iso:1:1: an imported file holds only",
		"syntax.iso":  "syntax.iso:1:7: expected a name",
		"fault.iso":   "fault.iso:2:7: V004",
	} {
		expectFault(t, faults(t, options, "k.iso", kernelOf(fmt.Sprintf("import it %q", path), "it.p()")), want)
	}
}

func TestNobodyIsToldToEditTheLibrary(t *testing.T) {
	for _, use := range []string{"math.unheard_of", "math.unheard_of(1)"} {
		expectFault(t, faults(t, text.Options{}, "k.iso", kernelOf(`import "math"`, "out[0] = "+use)), "use a name that the manual lists")
	}
}

func TestImportFromDisk(t *testing.T) {
	dir := t.TempDir()
	if err := errors.Join(os.WriteFile(filepath.Join(dir, "one.iso"), []byte("const n = 1"), 0o600), os.Mkdir(filepath.Join(dir, "folder.iso"), 0o700)); err != nil {
		t.Fatal(err)
	}
	source := kernelOf("import \"one.iso\"\nimport \"folder.iso\"", "out[0] = one.n")
	expectFault(t, faults(t, text.Options{}, filepath.Join(dir, "k.iso"), source), "not a regular file")
}

func TestLimits(t *testing.T) {
	repeat := func(part string, bytes int) string { return strings.Repeat(part, bytes/len(part)) }
	numbered := func(format string, n int) string {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, format+"\n", i, i+1)
		}
		return text.String()
	}
	const large = 8 << 20
	long := repeat("n", 1<<20)
	tests := []struct{ name, declarations, body, want string }{
		{"file size", repeat(" ", limit.FileBytes), "", "V027: the program's text is larger"},
		{"tokens", "", repeat("a(b)\n", large), "V019: the program has more than"},
		{"parentheses", "", "x := " + repeat("(", large), "V027"},
		{"prefixes", "", "x := " + repeat("^", large), "V027"},
		{"a chain", "", "x := " + repeat("1+", large), "V027"},
		{"chains in chains", "", "x := " + repeat("(", 500) + "1" + strings.Repeat(repeat("+1", 1000)+")", 500), "V027"},
		{"selectors", "", "x := a" + repeat(".x", large), "V027"},
		{"types", "", "var x " + repeat("[", large), "V027"},
		{"blocks", "", repeat("{", large), "V018"},
		{"else if", "", repeat("if 1 {} else ", large), "V019"},
		{"a long chain", "", strings.Repeat("if in[0] {} else ", 90_000) + "{}", "V019"},
		{"a long chain of returns", "proc p() {\n" + strings.Repeat("if in[0] { return }\n", 45_000) + "}", "p()", "V019"},
		{"wide constants", "const big = 1<<2047 - 1", "unroll for i in 0..1<<30 { _ = big * big % (big - 2) }", "V019"},
		{"syntax errors", "", repeat("?\n", large), "has no meaning"},
		{"unknown names", "", numbered("x%d := y%d", 90_000), "V006"},
		{"an endless unroll", "", "\nunroll for i in 0..0xFFFFFFFF {}", "k.iso:6:1: V019"},
		{"a large unroll", "", "\nunroll for i in 0..1<<30 { out[i] = i }", "k.iso:6:1: V019"},
		{"an unroll just past the limit", "", "\nunroll for i in 0..33334 { out[i] = i }", "k.iso:6:"},
		{"an unrolled fault", "", "unroll for i in 0..1<<30 { out[i] = f(" + long + ") }", "V019"},
		{"long names", "", "unroll for i in 0..1<<30 { " + long + " := 1 }", "V019"},
		{"long proc names", "proc " + long + "() {}", "unroll for i in 0..1<<30 { " + long + "() }", "V019"},
		{"long imported names", `import "sha256"`, "unroll for i in 0..1<<30 { sha256." + long + "() }", "V019"},
		{"procs that double", numbered("proc p%d() { p%[2]d(); p%[2]d() }", 30) + "proc p30() {}", "p0()", "k.iso:35:1: V019"},
		{"funcs that double", numbered("func f%d() u32 { return f%[2]d() + f%[2]d() }", 30) + "func f30() u32 { return 1 }", "out[0] = f0()", "V027"},
		{"a recursive proc", "proc p() { p() }", "p()", "k.iso:1:12: V017"},
		{"a chain of constants", numbered("const c%d = c%d", 200_000), "", "V027"},
		{"constants that square", "const c100 = 3\n" + numbered("const c%d = c%[2]d * c%[2]d", 100), "", "has no value of at most 4096 bits"},
		{"large arrays", "", "unroll for i in 0..1<<30 { const a = [100000]u32{} }", "V019"},
		{"large tables", numbered("const t%d = [99999+%d-%[2]d]u64{}", 1000), "", "V019"},
		{"many jumps", "", "for i in 0..2 {\n" + strings.Repeat("if i { if i { continue } }\n", 20_000) + "}", "V0"},
		{"many parameters", "proc p(" + strings.ReplaceAll(numbered("a%d_%d,", 100_000), "\n", "") + "z u32) { unroll for i in 0..1<<30 { _ = len(in) } }", "p(" + strings.Repeat("1,", 100_000) + "1)", "V019"},
		{"many results", "proc p() (" + repeat("u32,", 1<<20) + ") { return " + repeat("1,", 1<<19-2) + "1 }", "unroll for i in 0..1000 { p() }", "V019"},
		{"many buffers", numbered("readonly b%d_%d []u32", 250_000), "", "k.iso:200001:1: V019"},
		{"many locals", "", numbered("const c%d = %d", 200_000) + "unroll for i in 0..1<<30 { _ = c0 + y }", "V019"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			source := kernelOf(test.declarations, test.body)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			got := faults(t, text.Options{}, "k.iso", source)
			runtime.ReadMemStats(&after)
			if !strings.Contains(got.Error(), test.want) {
				t.Errorf("got %.400v\nwant %q", got, test.want)
			}
			// All that was ever allocated bounds the peak, and unlike time it does not depend on the machine's load.
			if allocated := (after.TotalAlloc - before.TotalAlloc) >> 20; allocated > 400 {
				t.Errorf("allocated %d MiB", allocated)
			}
		})
	}
}
