// Package sample builds random programs that are valid, end soon, and have one right output.
//
// All three hold by construction. Each variable is born uniform or not, and only uniform ones reach
// the conditions and bounds around a barrier. Each loop has a small known count. Each access to
// shared memory claims a way of using the buffer that holds until the next barrier; see claim.
//
// Operators, casts, atomics and library ops come from the generated tables. Indexes, guards and
// lengths are drawn near each other's edges, where an optimizer's proofs go wrong.
package sample

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/isobyte/isobyte/ir"
)

// MaxPrograms is the most programs that one kernel's memory has room for.
const MaxPrograms = 64

// Kernel is what a target compiles: one program, or several that each stand under a uniform
// condition on an extra buffer.
type Kernel struct {
	Program *ir.Program
	Parts   []Part
}

// Part is one program of a kernel.
type Part struct {
	// Alone is the program as a kernel of its own.
	Alone *ir.Program
	// Dispatches fit both Alone and the whole kernel.
	Dispatches []Dispatch
}

// Dispatch is one run, with the first contents of each host buffer in the program's order.
type Dispatch struct {
	Groups  [3]uint32
	Buffers [][]byte
}

// Generate gives the kernel with this number. It depends on nothing but the arguments.
func Generate(surface *Surface, seed, number uint64, programs int) *Kernel {
	shared := newLayout(dice{rand.New(rand.NewPCG(seed, number))}, surface, programs)
	k := &Kernel{}
	for i := range programs {
		g := newGenerator(shared, i)
		alone := g.program()
		k.Parts = append(k.Parts, Part{Alone: alone, Dispatches: g.dispatches()})
	}
	k.Program = k.Parts[0].Alone
	if programs > 1 {
		k.pack(shared)
	}
	return k
}

func (k *Kernel) pack(shared *layout) {
	selector := ir.Buffer{Name: "selector", Access: ir.ReadOnly, Element: ir.U32, Binding: shared.host[len(shared.host)-1].Binding + 1}
	k.Program = &ir.Program{
		Spec: shared.spec, WorkgroupSize: shared.size, Buffers: append(slices.Clone(shared.host), selector),
		Entry: []ir.Stmt{ir.NewLet("part", ir.NewLoad(selector.Name, word(0)))},
	}
	for i, part := range k.Parts {
		k.Program.Buffers = append(k.Program.Buffers, part.Alone.Buffers[len(shared.host):]...)
		k.Program.Ops = append(k.Program.Ops, part.Alone.Ops...)
		k.Program.Entry = append(k.Program.Entry, ir.NewIf(ir.NewBinOp(ir.Eq, ir.NewVar("part"), word(uint32(i))), part.Alone.Entry...))
		part.Alone.Buffers = append(part.Alone.Buffers, selector)
		for j := range part.Dispatches {
			d := &part.Dispatches[j]
			d.Buffers = append(d.Buffers, binary.LittleEndian.AppendUint32(nil, uint32(i)))
		}
	}
}

// generator builds one program.
type generator struct {
	*layout
	// suffix keeps the names of a program's own buffers and ops apart from those of other parts.
	suffix string
	// groups is the largest dispatch, on each axis.
	groups   [3]uint32
	memories []*memory
	ops      []ir.Op
	// claims lists every access to shared memory so far, for loops to look back over.
	claims []use
	// barriers counts the places where invocations meet, those of teams too.
	barriers int
	// fuel is how many more statements may be drawn.
	fuel int
	scope
}

func newGenerator(shared *layout, part int) *generator {
	g := &generator{layout: shared, groups: shared.drawGroups(), fuel: shared.between(2, 4)}
	if shared.programs > 1 {
		g.suffix = fmt.Sprint("_", part)
	} else {
		g.fuel = g.between(2, 12)
	}
	g.declareMemories()
	return g
}

func (g *generator) program() *ir.Program {
	for len(g.ops) < 3 && g.chance(20) {
		g.ops = append(g.ops, g.op())
	}
	g.scope = scope{uniform: true, mayReturn: true, passes: 1}
	g.declareIDs()
	g.emit(ir.NewLet(sum, g.loadFrom(g.memories[input], g.globalID())))
	if g.surface.Floats {
		g.startWithFloats()
	}
	if g.chance(25) {
		g.returnIf(ir.NewBinOp(ir.Ge, g.globalID(), ir.NewBufLen(g.memories[g.IntN(2)].Name)))
	}
	if g.programs == 1 && g.chance(4) {
		g.tower(g.between(20, 56))
	}
	for g.fuel > 0 {
		g.statement()
	}
	g.readBack()
	g.foldUnread(0)
	g.storeSum()

	p := &ir.Program{Spec: g.spec, WorkgroupSize: g.size, Ops: g.ops, Entry: g.block}
	for _, m := range g.memories {
		if m.Access.Host() || m.touched {
			p.Buffers = append(p.Buffers, m.Buffer)
		}
	}
	return p
}

func word(value uint32) ir.Expr { return ir.NewLitU32(value) }

// plus and times leave out what changes nothing, so that indexes look as people write them.
func plus(e ir.Expr, offset uint32) ir.Expr {
	switch {
	case offset == 0:
		return e
	case -offset < 64:
		return ir.NewBinOp(ir.Sub, e, word(-offset))
	}
	return ir.NewBinOp(ir.Add, e, word(offset))
}

func times(e ir.Expr, factor uint32) ir.Expr {
	if factor == 1 {
		return e
	}
	return ir.NewBinOp(ir.Mul, e, word(factor))
}
