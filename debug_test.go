package isobyte_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
)

func TestAssertsAndPrintsChangeNoCode(t *testing.T) {
	plain := must(isobyte.Parse("k.iso", []byte(addSource)))
	id := ir.NewInvocationId(0)
	debugged := *plain
	debugged.Entry = slices.Concat([]ir.Stmt{
		ir.NewAssert(ir.NewLet("c", ir.NewLoad("out", id)), []string{"", ""}, ir.NewLet("v", ir.NewLoad("a", id))),
	}, plain.Entry, []ir.Stmt{
		ir.NewIf(ir.NewLoad("a", id), ir.NewPrint([]string{"", ""}, ir.NewLet("v", ir.NewBufLen("out")))),
	})
	for _, target := range targets.All() {
		for _, options := range []lower.Options{{}, {NoOptimize: true}} {
			if want, got := must(lower.Lower(plain, target, options)), must(lower.Lower(&debugged, target, options)); !bytes.Equal(want.Code, got.Code) {
				t.Errorf("%s, %+v: got\n%s\nwant\n%s", target.Table().Name, options, got.Code, want.Code)
			}
		}
	}
}

func TestTheEffectsOfOperandsHappenEverywhere(t *testing.T) {
	p := must(isobyte.Parse("k.iso", []byte("readwrite out []u32\nkernel workgroup_size(4) {}")))
	count := ir.NewAtomic(ir.AtomicAdd, "out", ir.NewLitU32(0), ir.NewLitU32(1))
	p.Entry = []ir.Stmt{ir.NewAssert(ir.NewLet("c", ir.NewBinOp(ir.Lt, count, ir.NewLitU32(99))), []string{"", ""}, ir.NewLet("v", count))}
	onBoth(t, func(t *testing.T, device *isobyte.Device) {
		out := []uint32{0}
		if err := must(device.Compile(t.Context(), p)).Run(t.Context(), isobyte.Groups(1), isobyte.Slice("out", out)); err != nil || out[0] != 8 {
			t.Errorf("got %v, %v", out, err)
		}
	})
}
