package ir_test

import (
	"fmt"

	"github.com/isobyte/isobyte/ir"
)

func ExampleWalk() {
	store := ir.NewStore("out", ir.NewLocalId(0), ir.NewLoad("in", ir.NewLitU32(7)))
	ir.Walk(ir.NewBlock(store, ir.NewBarrier()), func(n ir.Node) { fmt.Print(n.Variant(), " ") })
	// Output: Block Store LocalId Load LitU32 Barrier
}

func ExampleProgram_HostBuffers() {
	p := &ir.Program{Buffers: []ir.Buffer{
		{Name: "out", Access: ir.ReadWrite, Element: ir.U32, Binding: 1},
		{Name: "tile", Access: ir.Workgroup, Element: ir.U32, Count: 64},
		{Name: "in", Access: ir.ReadOnly, Element: ir.U32, Binding: 0},
	}}
	for _, buffer := range p.HostBuffers() {
		fmt.Println(buffer.Name)
	}
	// Output:
	// out
	// in
}
