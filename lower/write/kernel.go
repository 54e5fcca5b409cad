// Package write is the small runtime that generated lowerers call. Nothing else needs it.
//
// A generated lowerer has a function for the module's skeleton and one that switches over forms.
// A writer walks the kernel, calls back for each instruction, and spells the placeholders.
package write

import (
	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// Kernel is a program after the passes, with what else a writer needs. Package lower fills it in.
type Kernel struct {
	*lir.Kernel
	Entry         string
	ParameterSlot uint32
	// ParameterWords is the size of the parameter block, a multiple of 4.
	ParameterWords uint32
	// WantsListing asks a writer of binary code to put it in Listing as text too.
	WantsListing bool
	Listing      []byte
}

// Number names a placeholder that stands for a number.
type Number uint8

// The numbers. docs/tables.md gives their spellings and meanings.
const (
	SizeX Number = iota
	SizeY
	SizeZ
	Size
	ParameterSlot
	ID
	Loop
	N
	NQuad
	NLane
	NBytes
	Slot
	Position
	Count
	Bytes
	NLow
	NHigh
	ParameterWords
	ParameterQuads
	ParameterBytes
	Offset
	Joined
	ScratchBytes
)

// cursor is the place that placeholders refer to.
type cursor struct {
	kernel *Kernel
	instr  *lir.Instr
	buffer *lir.Buffer
	loop   *lir.Instr
}

// FeaturesOf gives the features of the tier whose text spells a form in this kernel.
func (c *cursor) FeaturesOf(id form.ID) feature.Set { return c.kernel.Rows[id].Features }

// Requires gives the features that the kernel's code rests on.
func (c *cursor) Requires() feature.Set { return c.kernel.Requires() }

func (c *cursor) number(n Number) uint64 {
	switch n {
	case SizeX:
		return uint64(c.kernel.Size[0])
	case SizeY:
		return uint64(c.kernel.Size[1])
	case SizeZ:
		return uint64(c.kernel.Size[2])
	case Size:
		return uint64(c.kernel.Invocations())
	case Joined:
		return uint64(max(c.kernel.Joined, 1))
	case ParameterSlot:
		return uint64(c.kernel.ParameterSlot)
	case ParameterWords:
		return uint64(c.kernel.ParameterWords)
	case ParameterQuads:
		return uint64(c.kernel.ParameterWords / 4)
	case ParameterBytes:
		return uint64(c.kernel.ParameterWords * 4)
	case ID:
		return uint64(c.instr.ID)
	case Loop:
		return uint64(c.loop.ID)
	case NQuad:
		return c.instr.N / 4
	case NLane:
		return c.instr.N % 4
	case NBytes:
		return c.instr.N * 4
	case NLow:
		return uint64(uint32(c.instr.N))
	case NHigh:
		return c.instr.N >> 32
	case Slot:
		return uint64(c.buffer.Slot)
	case Position:
		return uint64(c.buffer.Index)
	case Offset:
		return uint64(c.buffer.Offset)
	case ScratchBytes:
		return uint64(c.kernel.ScratchBytes)
	case Count:
		return uint64(c.buffer.Count)
	case Bytes:
		return uint64(c.buffer.Bytes())
	}
	return c.instr.N
}

// class gives what $type means: a buffer's element, else the result, else the first operand.
func (c *cursor) class() lir.Class {
	switch {
	case c.instr != nil && c.instr.Form == form.Address:
		return c.instr.Class
	case c.buffer != nil:
		return c.buffer.Element
	case c.instr.Class != lir.Void:
		return c.instr.Class
	}
	return c.instr.Args[0].Class
}

// eachLocal visits each result of the kernel's body with the key of its declaration.
func (c *cursor) eachLocal(visit func(key string)) {
	outer := *c
	for _, in := range c.kernel.Locals() {
		c.instr, c.buffer = in, nil
		visit(in.Declaration())
	}
	*c = outer
}

// each visits one of the current instruction's blocks, or the kernel's body outside any.
func (c *cursor) each(block int, visit func()) {
	outer, instrs := *c, c.kernel.Body
	if c.instr != nil {
		instrs = [...][]*lir.Instr{c.instr.Body, c.instr.Else}[block]
		if c.instr.IsLoop() {
			c.loop = c.instr
		}
	}
	for _, in := range instrs {
		c.instr, c.buffer = in, in.Buffer
		visit()
	}
	*c = outer
}
