package reference_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/reference"
)

func at(line int32, block *ir.Block) *ir.Block {
	block.At = ir.Pos{File: "k.iso", Line: line, Col: 2}
	return block
}

func TestPrintsHaveOneOrderUnderEveryCheck(t *testing.T) {
	p := kernel(2,
		at(1, ir.NewPrint([]string{"a ", ""}, let("v", gid))),
		ir.NewIf(is(lid, 1), at(2, ir.NewPrint([]string{"b\x1b"}))),
		let("ticket", add(u(0), u(1))),
		ir.NewStore("tile", lid, v("ticket")),
	)
	const want = `k.iso:1:2: invocation 0,0,0: a 0
k.iso:1:2: invocation 1,0,0: a 1
k.iso:2:2: invocation 1,0,0: b\x1b
k.iso:1:2: invocation 2,0,0: a 2
k.iso:1:2: invocation 3,0,0: a 3
k.iso:2:2: invocation 3,0,0: b\x1b
`
	compiled, err := reference.Compile(p)
	if err != nil {
		t.Fatal(err)
	}
	var plain, checked, examined strings.Builder
	groups := [3]uint32{2, 1, 1}
	_, err = compiled.Examine(t.Context(), groups, [][]byte{bytesOf(0)}, &examined)
	err = errors.Join(err,
		compiled.Run(t.Context(), groups, [][]byte{bytesOf(0)}, reference.Options{}),
		compiled.Run(t.Context(), groups, [][]byte{bytesOf(0)}, reference.Options{Print: &plain}),
		compiled.Run(t.Context(), groups, [][]byte{bytesOf(0)}, reference.Options{Print: &checked, DetectRaces: true}))
	got := []string{plain.String(), checked.String(), examined.String()}
	if diff := cmp.Diff([]string{want, want, want}, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestPrintShowsEveryType(t *testing.T) {
	half := ir.NewLitF32(0.5)
	p := kernel(1, ir.NewPrint([]string{"", " ", " ", " ", " ", " ", "."},
		let("a", u(4000000000)), let("b", ir.NewLitI32(-3)), let("c", ir.NewLitBool(true)), let("d", ir.NewLitU64(1<<40)),
		let("e", ir.NewLitI64(-1<<40)), let("f", ir.NewVector(half, op(ir.Add, half, half), half, half)),
	))
	var printed strings.Builder
	err := reference.Run(t.Context(), p, [3]uint32{1, 1, 1}, [][]byte{nil}, reference.Options{Print: &printed})
	if want := "4000000000 -3 true 1099511627776 -1099511627776 [0.5 1 0.5 0.5].\n"; err != nil || printed.String() != want {
		t.Errorf("got %q, %v", printed.String(), err)
	}
}

func TestAFailedAssertEndsTheRun(t *testing.T) {
	p := kernel(4,
		at(1, ir.NewAssert(let("c", u(7)), nil)),
		at(2, ir.NewAssert(let("c", op(ir.Ne, gid, u(6))), []string{"group ", ""}, let("v", wid))),
		put(gid, u(1)),
	)
	for _, options := range schedules {
		out := make([]byte, 4*12)
		err := reference.Run(t.Context(), p, [3]uint32{3, 1, 1}, [][]byte{out}, options)
		if _, ok := errors.AsType[*reference.AssertError](err); !ok || err.Error() != "k.iso:2:2: assert failed in invocation 6,0,0: group 1" || wordsOf(out)[6] != 0 {
			t.Errorf("%v: got %v and %v", options.Schedule, err, wordsOf(out))
		}
	}
}

func TestErrorsAndTracesCountStructs(t *testing.T) {
	run := func(size int, options reference.Options, entry ...ir.Stmt) error {
		p := kernel(2, entry...)
		p.Buffers[1].Struct = &ir.Struct{Name: "S", Fields: []ir.Field{{Name: "mass", Type: ir.F32}, {Name: "id", Type: ir.U64}}}
		return reference.Run(t.Context(), p, [3]uint32{1, 1, 1}, [][]byte{make([]byte, size)}, options)
	}
	for want, err := range map[string]error{
		"no whole number of struct `S`, of 16 bytes":   run(20, reference.Options{}),
		"data race on field `id` of element 1":         run(32, reference.Options{DetectRaces: true}, put(u(7), lid)),
		"has index 2, but buffer `out` has 2 elements": run(32, reference.Options{CheckBounds: true}, put(u(10), lid)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	var trace strings.Builder
	err := run(32, reference.Options{Trace: &trace}, put(u(4), u(0x3FC00000)), put(u(6), u(1)), put(u(7), u(2)))
	if want := "out[1].mass = 1.5\nout[1].id.x = 1\nout[1].id.y = 2\n"; err != nil || trace.String() != want {
		t.Errorf("got %q, %v", trace.String(), err)
	}
}
