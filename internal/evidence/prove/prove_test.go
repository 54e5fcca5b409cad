package prove

import (
	"context"
	"errors"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/isobyte/isobyte/internal/evidence/prove/smt"
	"github.com/isobyte/isobyte/internal/evidence/prove/term"
	"github.com/isobyte/isobyte/internal/host/toolchain"
	"github.com/isobyte/isobyte/internal/testkit/skip"
	"github.com/isobyte/isobyte/spec"
	"github.com/isobyte/isobyte/templates"
)

func needZ3(t *testing.T) {
	t.Helper()
	_, err := toolchain.Program("z3")
	skip.IfMissing(t, err)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// edit replaces the first old in a file of spec/ or templates/.
type edit struct{ file, old, new string }

// edited loads the tables with an edit, and gives the line that it was made on.
func edited(t *testing.T, e edit) (loaded *Tables, line int32) {
	t.Helper()
	tree := fstest.MapFS{}
	for folder, files := range map[string]fs.FS{"spec/": spec.Files, "templates/": templates.Files} {
		for _, name := range append(must(fs.Glob(files, "*/*.*")), must(fs.Glob(files, "*.yaml"))...) {
			if data, err := fs.ReadFile(files, name); err == nil {
				tree[folder+name] = &fstest.MapFile{Data: data}
			}
		}
	}
	tree["templates/msl/metal_stdlib"] = &fstest.MapFile{}
	before, after, found := strings.Cut(string(tree[e.file].Data), e.old)
	if !found {
		t.Fatalf("%s no longer holds %q. Fix: update the test", e.file, e.old)
	}
	tree[e.file].Data = []byte(before + e.new + after)
	loaded, err := Load(must(fs.Sub(tree, "spec")), must(fs.Sub(tree, "templates")))
	if err != nil {
		t.Fatal(err)
	}
	return loaded, int32(1 + strings.Count(before, "\n"))
}

// results decides only what these forms of a target rest on, since a whole run takes seconds.
func results(t *testing.T, loaded *Tables, target string, effort uint32, forms ...string) (all []Result) {
	t.Helper()
	pool := &pool{[]*smt.Solver{must(smt.Start(t.Context(), effort))}}
	defer pool.close()
	_, expansions := loaded.specChecks()
	p := loaded.plan(loaded.Target(target), expansions)
	var checks []*check
	for work := slices.Clone(forms); len(work) > 0; work = work[1:] {
		f := p.target.Form(work[0])
		if p.texts[f.Form] != nil {
			checks = append(checks, p.texts[f.Form])
		} else if work = append(work, p.under(f)...); expansions[f.Form] != nil {
			checks = append(checks, expansions[f.Form])
		}
	}
	if err := pool.decide(t.Context(), checks, nil, nil); err != nil {
		t.Fatal(err)
	}
	for _, name := range forms {
		all = append(all, p.result(p.target.Form(name)))
	}
	return all
}

// mayBeBeyondZ3 reports whether a target builds a float form from integers or from doubles.
func mayBeBeyondZ3(target, form string) bool {
	rows, listed := map[string]string{"ptx": "", "cuda": "", "c": "Fma", "go": "Fma|Sqrt"}[target]
	if !listed {
		rows = "Add|Sub|Mul|Div|Sqrt|Fma"
	}
	isNative := target == "opencl" && strings.Contains(form, " with ")
	return !isNative && regexp.MustCompile(`^(`+rows+`)\.\w*F32`).MatchString(form)
}

// `make prove` runs the same proofs against their record.
func TestTablesAreProven(t *testing.T) {
	skip.UnlessThorough(t)
	needZ3(t)
	report, err := Run(t.Context(), must(Load(spec.Files, templates.Files)), Options{})
	if err != nil {
		t.Fatal(err)
	}
	if report.Count(Failed) > 0 {
		t.Fatal(report.Text())
	}
	required, rows := []string{"c", "go", "ptx", "cuda", "opencl", "wgsl", "spirv", "msl"}, []Result(nil)
	for _, target := range report.Targets {
		for _, form := range target.Forms {
			if form.Kind == Form || mayBeBeyondZ3(target.Name, form.Name) {
				continue
			}
			if rows = append(rows, form); slices.Contains(required, target.Name) && !strings.Contains(form.Name, "U64") && form.Status != Proven {
				t.Errorf("%s %s is unproven: %s", target.Name, form.Name, form.Reason)
			}
		}
		required = slices.DeleteFunc(required, func(name string) bool { return name == target.Name && len(target.Forms) > 0 })
	}
	if proven := count(rows, Proven); len(required) > 0 || 10*proven < 9*len(rows) {
		t.Errorf("%d of %d operator and cast forms are proven, and %v have none", proven, len(rows), required)
	}
}

func TestWrongTextsAreNotProven(t *testing.T) {
	needZ3(t)
	const ptx, c, spirv, helpers = "spec/targets/ptx.yaml", "spec/targets/c.yaml", "spec/targets/spirv.yaml", "templates/c/helpers.c"
	checkEdits(t, []textEdit{
		{"zero guard", "ptx", "Div.U32", edit{ptx, "max.u32 iso_x, $b, 1;", "mov.u32 iso_x, $b;"}, Failed, `b = 0.*div.u32.* is undefined`},
		{"zero result", "wgsl", "Div.U32", edit{"templates/wgsl/helpers.wgsl", "select(a / max(b, 1u), 0u, b == 0u)", "a / b"}, Failed, `a = 1, b = 0: the text gives 1, and the spec 0`},
		{"ptx mask", "ptx", "Shl.U32", edit{ptx, "and.b32 iso_x, $b, 31;", "mov.b32 iso_x, $b;"}, Failed, `b = 32: the text gives 0, and the spec 1`},
		{"c mask", "c", "Shl.U32", edit{c, "$a << ($b & 31u)", "$a << $b"}, Failed, `b = 32.* is undefined`},
		{"spirv mask", "spirv", "Shl.U32", edit{spirv, "OpShiftLeftLogical %uint $a %count", "OpShiftLeftLogical %uint $a $b"}, Failed, `b = 32.* is undefined`},
		{"signed overflow", "c", "Add.U32", edit{c, "U64: $a + $b", "U64: (u32)((i32)$a + (i32)$b)"}, Failed, `\+\(i32, i32\). is undefined`},
		{"unsigned wins", "c", "Lt.I32", edit{c, "(i32)$a < (i32)$b", "(i32)$a < $b"}, Failed, `the text gives`},
		{"one input in 2^32", "c", "Sub.U32", edit{c, "U64: $a - $b", "U64: $a - $b + ($a == 0x12345678u)"}, Failed, `a = 0x12345678`},
		{"helper", "c", "Clz.U32", edit{helpers, "a == 0u ? 32u : (u32)__builtin_clz(a)", "__builtin_clz(a)"}, Failed, `a = 0.*__builtin_clz`},
		{"typedef", "c", "Lt.I32", edit{"templates/c/module.c", "int32_t i32", "int64_t i32"}, Failed, `the text gives`},
		{"define", "wgsl", "BitOr.U32", edit{"spec/targets/wgsl.yaml", "let $r = $value;", "let $r = ~($value);"}, Failed, `the text gives`},
		{"narrow literal", "c", "Shl.U64", edit{c, "(u64)${n.literal}u", "${n.literal}u"}, Failed, `\$a is a literal`},
		{"twin range", "c", "Shl.U32", edit{"spec/lowered.yaml", "Shl.U32: [0, 31]", "Shl.U32: [0, 32]"}, Failed, `b = 32: in the bare text`},
		{"unset scratch", "ptx", "Ctz.U32", edit{ptx, "clz.b32 $r, iso_x;", "clz.b32 $r, iso_y;"}, Failed, `read before it is set`},
		{"bits converted", "go", "AsFloat", edit{"spec/targets/go.yaml", "AsFloat: math.Float32frombits($a)", "AsFloat: float32($a)"}, Failed, `the text gives`},
		{"float register", "go", "Div.F32", edit{"spec/targets/go.yaml", "float32($a / $b)", "float32($b / $a)"}, Failed, `the text gives`},
		{"go precedence", "go", "Shl.U32", edit{"spec/targets/go.yaml", "$a << ($b & 31)", "$a << $b & 31"}, Failed, `the text gives`},
		{"eager choice", "hlsl", "Div.U32", edit{"spec/targets/hlsl.yaml", "$a / max($b, 1u)", "$a / $b"}, Failed, `b = 0.* is undefined`},
		{"lazy choice", "glsl", "Shl.U32", edit{"spec/targets/glsl.yaml", "$a << ($b & 31u)", `"$b < 32u ? $a << $b : $a << ($b & 31u)"`}, Proven, ``},
		{"unknown instruction", "ptx", "Popcount.U32", edit{ptx, "popc.b32", "count.b32"}, Unproven, "no model of `count.b32`"},
		{"clobbered operand", "ptx", "BitNot.U32", edit{ptx, "not.b32 $r, $a;", "not.b32 $r, $a; not.b32 $a, $a;"}, Unproven, `changes its operand`},
		{"macro", "c", "Clz.U32", edit{"templates/c/module.c", "typedef", "#define __builtin_clz __builtin_ctz\ntypedef"}, Unproven, `preprocessor`},
		{"state between calls", "c", "Clz.U32", edit{helpers, "return a == 0u ? 32u : (u32)__builtin_clz(a);", "static u32 n = 32u; if (a) n = __builtin_clz(a); return n;"}, Unproven, `static`},
		{"recursion", "c", "Clz.U32", edit{helpers, "(u32)__builtin_clz(a)", "iso_clz32(a)"}, Unproven, `recursive`},
		{"opcode", "spirv", "Add.U32", edit{"templates/spirv/grammar.yaml", "OpIAdd: 128", "OpIAdd: 129"}, Unproven, `the number 128`},
		{"row under an expansion", "wgsl", "Popcount.U64", edit{"spec/targets/wgsl.yaml", "countOneBits", "countLeadingZeros"}, Unproven, `rests on Popcount.U32`},
		{"expansion", "wgsl", "Add.U64", edit{"spec/1.1/types.yaml", "bit(low < lo(a))", "bit(low <= lo(a))"}, Unproven, `its expansion is not proven`},
		{"no model", "wgsl", "Add.U32", edit{"spec/targets/wgsl.yaml", "model: wgsl\n", ""}, Unproven, "names no `model:`"},
		{"inherited model", "cuda", "Clz.U32", edit{"spec/targets/cuda.yaml", "model: cuda\n", ""}, Unproven, "no model of `__clz`"},
	})
}

// textEdit is a change to a target's form, and what the prover should then say of it.
type textEdit struct {
	name, target, form string
	edit
	want   Status
	reason string
}

func checkEdits(t *testing.T, tests []textEdit) {
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			loaded, _ := edited(t, test.edit)
			got := results(t, loaded, test.target, DefaultEffort, test.form)
			var text strings.Builder
			if writeResults(&text, test.target, got, test.want); got[0].Status != test.want || !regexp.MustCompile(test.reason).MatchString(text.String()) {
				t.Errorf("got %+v, want %s with %q", got[0], test.want, test.reason)
			}
		})
	}
}

func TestFailureNamesItsLineAndOperands(t *testing.T) {
	needZ3(t)
	loaded, line := edited(t, edit{"spec/targets/ptx.yaml", "popc.b32", "clz.b32"})
	got := results(t, loaded, "ptx", DefaultEffort, "Popcount.U32")[0]
	if got.Status != Failed || got.Pos.File != "spec/targets/ptx.yaml" || got.Pos.Line != line ||
		!slices.Equal(got.Operands, []Operand{{"a", "1"}}) || got.Reason != "the text gives 31, and the spec 1" {
		t.Errorf("got %+v, want a failure for a = 1 on line %d", got, line)
	}
}

func TestWrongSpecIsNotProven(t *testing.T) {
	needZ3(t)
	for _, test := range []struct {
		kind Kind
		name string
		edit
		want Status
	}{
		{Law, "Add.U32: Add(a, 1)", edit{"spec/1.0/operators.yaml", "Add(a, 0) == a", "Add(a, 1) == a"}, Failed},
		{Vector, "Add.U32 #1", edit{"spec/1.0/operators.yaml", "[1, 2, 3]", "[1, 2, 4]"}, Failed},
		{Rewrite, "Shl(a, N)", edit{"spec/lowered.yaml", "Shl(a, N&31)", "Shl(a, N&15)"}, Failed},
		{Lemma, "BelowDivisor", edit{"spec/proofs.yaml", "x%y < y", "x%y < y-1"}, Failed},
		{Expansion, "Div.U64", edit{"spec/1.1/types.yaml", "Ge(rest, b)", "Gt(rest, b)"}, Failed},
		{Expansion, "Div.U64", edit{"spec/proofs.yaml", "64 - pass", "63 - pass"}, Unproven},
		// No sample meets these faults, so they show that the weaker forms of a claim prove nothing false.
		{Expansion, "Mul.U64", edit{"spec/1.1/types.yaml", "join(lo(a)*lo(b),", "join(lo(a)*lo(b)+bit(hi(a) == 12345),"}, ""},
		{Expansion, "MulHigh.U32", edit{"spec/1.1/operators.yaml", "cross>>16", "cross>>16 + bit(a == 12345)"}, ""},
		{Expansion, "Div.I32", edit{"spec/1.1/types.yaml", "- (left ^ right)", "- (left ^ right) + bit(b == 12345)"}, ""},
	} {
		t.Run(string(test.kind)+" "+test.name, func(t *testing.T) {
			loaded, _ := edited(t, test.edit)
			checks, _ := loaded.specChecks()
			for _, lemma := range loaded.hints.lemmas {
				checks = append(checks, lemma.check())
			}
			c := checks[slices.IndexFunc(checks, func(c *check) bool { return c.result.Kind == test.kind && strings.HasPrefix(c.result.Name, test.name) })]
			pool := &pool{[]*smt.Solver{must(smt.Start(t.Context(), 1_000_000))}}
			defer pool.close()
			if test.name == "Div.U64" {
				pool.solvers[0].Effort = 1
			}
			if err := pool.decide(t.Context(), []*check{c}, nil, nil); err != nil {
				t.Fatal(err)
			}
			if c.result.Status == Proven || test.want != "" && c.result.Status != test.want {
				t.Errorf("got %+v, want %s", c.result, test.want)
			}
		})
	}
}

func TestSpentEffortIsNoProof(t *testing.T) {
	needZ3(t)
	got := results(t, must(Load(spec.Files, templates.Files)), "c", 1, "RotateLeft.U64")[0]
	if got.Status != Unproven || !strings.Contains(got.Reason, "ran out") {
		t.Errorf("got %+v", got)
	}
}

func TestMissingZ3(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	t.Setenv("ISOBYTE_HOME", t.TempDir())
	_, err := Run(t.Context(), &Tables{}, Options{})
	if missing, ok := errors.AsType[*toolchain.MissingError](err); !ok || !strings.Contains(missing.Fix, "make tools") {
		t.Errorf("got %v", err)
	}
}

func TestCancel(t *testing.T) {
	needZ3(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := Run(ctx, must(Load(spec.Files, templates.Files)), Options{Targets: []string{"ptx"}, Progress: func(int, int) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// Counterexamples and constant folding trust Go's evaluation, and proofs trust z3's.
func TestEvaluationAgreesWithZ3(t *testing.T) {
	needZ3(t)
	solver := must(smt.Start(t.Context(), DefaultEffort))
	defer solver.Close()
	for _, width := range []int{32, 64} {
		x, y := term.Var("x", width), term.Var("y", width)
		terms := []term.Term{term.Less(x, y), term.Join(x, y), term.High(x), term.SignExtend(x, 128)}
		for _, op := range []term.Op{term.OpAdd, term.OpSub, term.OpMul, term.OpDiv, term.OpRem, term.OpAnd, term.OpOr, term.OpXor, term.OpShl, term.OpShr, term.OpSar} {
			terms = append(terms, term.Apply(op, x, y))
		}
		for _, op := range []term.Op{term.OpNot, term.OpPopcount, term.OpClz, term.OpCtz, term.OpReverse} {
			terms = append(terms, term.Apply(op, x))
		}
		samples := term.Samples([]term.Term{x, y}, 270)
		for i := 0; i < len(samples); i += 9 {
			values, agree := samples[i], term.True
			for _, computed := range terms {
				agree = term.And(agree, term.Eq(computed, term.Big(computed.Width(), term.Compile(computed)(values))))
			}
			given := term.And(term.Eq(x, term.Const(width, values["x"])), term.Eq(y, term.Const(width, values["y"])))
			if decision := must(solver.Decide(term.Implies(given, agree), nil)); decision.Method == "" {
				t.Fatalf("z3 disagrees at %d bits for %v", width, values)
			}
		}
	}
}
