package lir

import (
	"cmp"
	"maps"
	"slices"

	"github.com/isobyte/isobyte/generated/form"
)

// Code is a kernel's buffers and instructions.
type Code struct {
	Size    [3]uint32
	Buffers []*Buffer
	Body    []*Instr
	// Parameters are the program's buffers whose first element lies in the parameter block: Count
	// words from the word Slot. No instruction names them.
	Parameters []*Buffer
	// Joined, unless 0, is how many of the program's workgroups make one of this Size.
	Joined      uint32
	SourceLoops []SourceLoop
	// ScratchBytes is the size of the scratch block. See LayOutScratch.
	ScratchBytes uint32

	count   int32
	storage *storage
	// constants is indexed by class, then by bits.
	constants [Wide + 1]map[uint64]*Instr
}

// Count is above every instruction's ID.
func (c *Code) Count() int { return int(c.count) }

// Invocations gives the size of a workgroup.
func (c *Code) Invocations() uint32 { return c.Size[0] * c.Size[1] * c.Size[2] }

// AddBuffer declares a buffer.
func (c *Code) AddBuffer(b *Buffer) *Buffer {
	if last := len(c.Buffers) - 1; last >= 0 {
		b.Index = c.Buffers[last].Index + 1
	}
	c.Buffers = append(c.Buffers, b)
	return b
}

// New makes an instruction that stands in no block yet.
func (c *Code) New(op Op, class Class, args ...*Instr) *Instr {
	in := &c.memory().instrs.take(1)[0]
	in.Op, in.Class, in.ID, in.Args = op, class, c.count, c.storage.args.take(len(args))
	copy(in.Args, args)
	c.count++
	return in
}

// NewPure makes a Pure instruction that stands in no block yet.
func (c *Code) NewPure(id form.ID, class Class, args ...*Instr) *Instr {
	in := c.New(Pure, class, args...)
	in.Form = id
	return in
}

// Copy makes an instruction like another, with the same operands and blocks, that stands in no block yet.
func (c *Code) Copy(original *Instr) *Instr {
	in := c.New(original.Op, original.Class, original.Args...)
	id, args := in.ID, in.Args
	*in = *original
	in.ID, in.Args = id, args
	return in
}

// Clone copies a block. copies holds what stands for operands from outside it, and gains the new instructions.
func (c *Code) Clone(block []*Instr, copies map[*Instr]*Instr) []*Instr {
	cloned := c.NewBlock(len(block))
	for _, in := range block {
		copied := c.Copy(in)
		for i, arg := range in.Args {
			copied.Args[i] = cmp.Or(copies[arg], arg)
		}
		copies[in] = copied
		if in.IsNest() {
			copied.Body, copied.Else = c.Clone(in.Body, copies), c.Clone(in.Else, copies)
		}
		cloned = append(cloned, copied)
	}
	return cloned
}

// Const gives the one constant of this class with these bits.
func (c *Code) Const(class Class, bits uint64) *Instr {
	in := c.constants[class][bits]
	if in == nil {
		if c.constants[class] == nil {
			c.constants[class] = map[uint64]*Instr{}
		}
		in = c.New(Const, class)
		in.N = bits
		c.constants[class][bits] = in
		in.Form = [...]form.ID{Word: form.LitU32, Bool: form.LitBoolFalse, Wide: form.LitU64}[class]
		if class == Bool && bits != 0 {
			in.Form = form.LitBoolTrue
		}
	}
	return in
}

// Constants gives every constant, in no order.
func (c *Code) Constants() (all []*Instr) {
	for _, ofClass := range c.constants {
		all = slices.AppendSeq(all, maps.Values(ofClass))
	}
	return all
}

// Word gives a Word constant.
func (c *Code) Word(value uint32) *Instr { return c.Const(Word, uint64(value)) }

// Truth gives a Bool constant.
func (c *Code) Truth(value bool) *Instr {
	if value {
		return c.Const(Bool, 1)
	}
	return c.Const(Bool, 0)
}
