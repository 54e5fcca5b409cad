package text_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/text"
	"github.com/isobyte/isobyte/reference"
)

// printed runs a program that has no host buffers.
func printed(t *testing.T, p *ir.Program) (string, error) {
	t.Helper()
	var out strings.Builder
	err := reference.Run(t.Context(), p, [3]uint32{1, 1, 1}, nil, reference.Options{Print: &out})
	return out.String(), err
}

func TestPrint(t *testing.T) {
	type point struct {
		x  int32
		at [2][2]float32
	}
	const declarations = "type Point struct { x i32; at [2][2]f32 }\nprivate p [2]Point\nprivate n [1]u32\nproc next() u32 { n[0]++; return n[0] }\nfunc f(x u32) u32 { print(x); return x }"
	for statement, want := range map[string]string{
		`print()`:                                       "",
		`print("a", 1<<70, -1, 0.5, 'a', true)`:         "a 1180591620717411303424 -1 0.5 97 true",
		`print("x=" + n[0] + "," + (n[0] + 1), 2)`:      "x=0,1 2",
		`print(n[0], next(), n[0], next())`:             "0 1 1 2",
		`print(vec2i32(-1, 2), -u64(1), i64(-5))`:       "[-1 2] 18446744073709551615 -5",
		`p[1].x = -4; p[1].at[1][0] = 1.5; print(p[1])`: fmt.Sprintf("%+v", point{x: -4, at: [2][2]float32{{}, {1.5}}}),
		`n[0] = f(7)`:                                   "7",
	} {
		p := kerneltest.Parse(t, declarations+"\nkernel workgroup_size(1) { "+statement+" }", nil)
		roundTrip(t, p)
		got, err := printed(t, p)
		if _, line, _ := strings.Cut(got, ": "); err != nil || line != want+"\n" {
			t.Errorf("%s: got %q, %v, want %q", statement, got, err, want)
		}
	}
}

func TestAssert(t *testing.T) {
	const source = "kernel workgroup_size(4) {\nassert(true)\nassert(local_id.x < 4, \"no\")\n  assert(local_id.x != 2, \"id\", local_id.x)\n}"
	p := kerneltest.Parse(t, source, nil)
	roundTrip(t, p)
	_, err := printed(t, p)
	if failed, ok := errors.AsType[*reference.AssertError](err); !ok || failed.Pos.Line != 4 || failed.Pos.Col != 3 || failed.Message != "id 2" {
		t.Errorf("got %v", err)
	}
}

func TestEffectsInAssertsAndPrintsHappenOnTargets(t *testing.T) {
	p := kerneltest.Parse(t, kernelOf(bump, "assert(bump() == 10 && atomic_add(out[1], in[0]) == 0); print(atomic_add(out[2], 1), bump()); assert(1, atomic_or(out[3], 4))"), nil)
	kerneltest.Everywhere(t, p, func(t *testing.T, run kerneltest.Kernel) { expect(t, run, []uint32{3}, 20, 3, 1, 4) })
}

const testedKernel = `import "lib.iso"
define N = 2
param scale u32
readwrite out []u32
private table [4]u32
workgroup scratch [workgroup_size.x]u32
kernel workgroup_size(8) { out[0] = lib.twice(scale) + scratch[0] }
`

const testBlocks = `test "one" { table[1] = N; print(lib.twice(table[1]), len(scratch), "ab"[table[0]]) }
test "many" workgroup_size(2, 2) {
	workgroup table [1]u32
	atomic_add(table[0], 1)
	barrier
	if local_id.x + local_id.y { return }
	print(table[0], len(scratch))
}
`

var withLibrary = text.Options{Defines: map[string]string{"N": "5"}, ReadFile: text.FromFS(fstest.MapFS{
	"lib.iso": {Data: []byte("import \"workgroup\"\nfunc twice(x u32) u32 { return 2 * x }\nconst n = 3\ntest \"one\" workgroup_size(n) { assert(twice(workgroup.size) == 7, \"odd\") }")},
})}

func TestTests(t *testing.T) {
	tests, err := withLibrary.Tests("k.iso", []byte(testedKernel+testBlocks))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, test := range tests {
		out, err := printed(t, test.Program)
		if failed, ok := errors.AsType[*reference.AssertError](err); ok {
			out = failed.Message
		} else if err != nil {
			t.Fatal(err)
		}
		got = append(got, fmt.Sprint(test.At, " ", test.Name, " ", test.Program.WorkgroupSize, " ", out))
	}
	want := []string{"k.iso:8:1 one [1 1 1] k.iso:8:28: 10 1 97\n", "k.iso:9:1 many [2 2 1] k.iso:14:2: invocation 0,0,0: 4 2\n", "lib.iso:4:1 one [3 1 1] odd"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTestsDoNotChangeTheKernel(t *testing.T) {
	plain, err := withLibrary.Parse("k.iso", []byte(testedKernel))
	tested, testedErr := withLibrary.Check("k.iso", []byte(testedKernel+testBlocks))
	if err := errors.Join(err, testedErr); err != nil {
		t.Fatal(err)
	}
	if diff := differ(t, plain, tested.Program); diff != "" || len(tested.Warnings) > 0 {
		t.Error(diff, tested.Warnings)
	}
}

func TestCheckCoversTestsAndUncalledFuncs(t *testing.T) {
	for source, want := range map[string]string{
		`test "a" { assert(1) }`: "",
		"import \"workgroup\"\nworkgroup w [workgroup.size]u32\ntest \"a\" workgroup_size(4) { assert(workgroup.sum(w, 1) == 4) }": "",
		"func at(a [2]u32, i u32) u32 { return a[i] }":                               "",
		"func at(a [2]u32) u32 { return a[2] }":                                      "outside an array",
		"func f(a [2]u32) u32 { return a[0] + local_id.x }":                          "a func cannot see `local_id`",
		"func f(a [2]u32, b [1]u64) u32 { return a[0] + b[0] }":                      "does not take u32 and u64",
		`test "a" { x := y }`:                                                        "`y` is not in scope",
		`test "a" { assert(u64(1)) }`:                                                "the condition is u64",
		"test \"a\" {}\ntest \"a\" {}":                                               "already declared on line 1",
		"readonly in []u32\ntest \"a\" { assert(in[0]) }":                            "k.iso:2:19: V026: a test has no host to give the buffer `in`",
		"param n u32\nproc p() { print(n) }\ntest \"a\" { p() }\ntest \"b\" { p() }": "a test has no host to give the param `n`",
		`test "a" workgroup_size(2000) {}`:                                           "2000",
		`test "a" { if 1 { private p [1]u32 } }`:                                     "move it to the top of the kernel or the test",
		`test a {}`:                                                                  "the test's name in quotes",
	} {
		found, err := text.Options{}.Check("k.iso", []byte(source))
		if want != "" {
			list, _ := errors.AsType[ir.ErrorList](err)
			expectFault(t, list, want)
		} else if err != nil || found.Program != nil || len(found.Warnings) > 0 {
			t.Errorf("%s: got %+v, %v", source, found, err)
		}
	}
}
