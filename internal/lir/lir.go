// Package lir is the lowered form that spec/lowered.yaml describes.
//
// A kernel is a tree of instructions with structured control flow. An instruction is also its own
// result: operands point at earlier instructions of an enclosing block, or at constants, which
// stand in no block. Results never change; only a variable, made by Let, can be assigned.
package lir

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
)

// Class is the type of a register.
type Class uint8

// The classes. Pair and Quad values only travel between memory and Pack or Unpack.
const (
	Void Class = iota
	Word
	Bool
	Wide
	Pair
	Quad
)

// Words gives the size of a value in memory.
func (c Class) Words() int { return [...]int{Word: 1, Bool: 1, Wide: 2, Pair: 2, Quad: 4}[c] }

// ClassOf gives the class of one register of a type: a vector takes a Word for each lane.
func ClassOf(t variant.Type) Class {
	switch t {
	case variant.Bool:
		return Bool
	case variant.U64:
		return Wide
	}
	return Word
}

// Op is what an instruction does, as far as passes care.
type Op uint8

// The ops, with their Args. Memory ops end with the buffer's length until they are made Bare.
const (
	Const       Op = iota // N holds the bits
	Pure                  // Form says which function of Args, N and the invocation's ids
	Let                   // value
	Assign                // variable, value
	Var                   // variable
	Load                  // index
	Store                 // index, value
	Atomic                // index, value, perhaps expected
	UniformLoad           // index
	If                    // cond; Body and Else
	Loop                  // from, to; Body. Its result is the counter
	Forever               // Body
	Exit                  // leaves the innermost Loop or Forever
	Return
	Barrier
)

// Instr is one instruction.
type Instr struct {
	Op    Op
	Class Class
	// Bare says that the form's guard is idle, so its bare text is used.
	Bare bool
	// Unused is set by the last pass on an instruction whose result nothing reads.
	Unused bool
	// Versioned marks an If whose Else does the same as its Body, for the rare case and more slowly.
	Versioned bool
	// Form is set from the start on Pure, Atomic and Exit, and on the rest by the last pass.
	Form form.ID
	// ID is unique in the kernel and below Code.Count, so passes can keep facts in slices.
	ID int32
	// N is a constant's bits, an axis, a lane, or a word of the parameter block.
	N          uint64
	Args       []*Instr
	Buffer     *Buffer
	Body, Else []*Instr
	// Name is the user's name for the result, if any, until the last pass makes it safe.
	Name string
}

// IsLoop reports whether an Exit in the body leaves this instruction.
func (in *Instr) IsLoop() bool { return in.Op == Loop || in.Op == Forever }

// IsNest reports whether the instruction holds blocks.
func (in *Instr) IsNest() bool { return in.Op == If || in.IsLoop() }

// IsMemory reports whether the instruction is a Load, Store or Atomic.
func (in *Instr) IsMemory() bool { return in.Op == Load || in.Op == Store || in.Op == Atomic }

// IsConst reports whether the instruction is the constant with these bits.
func (in *Instr) IsConst(bits uint64) bool { return in.Op == Const && in.N == bits }

// IsHarmless reports whether the instruction may run where the program would not have run it: it
// has no effect, reads nothing that changes, and leans on no proof that holds only in its place.
func (in *Instr) IsHarmless() bool {
	if in.Op == Load {
		return !in.Bare && !in.Buffer.Access.Writable()
	}
	return in.Op == Pure && (!in.Bare || in.Args[len(in.Args)-1].Op == Const)
}

// Length gives the length that a guarded memory instruction checks its index against.
func (in *Instr) Length() *Instr { return in.Args[len(in.Args)-1] }

// DropGuard makes a memory instruction bare.
func (in *Instr) DropGuard() { in.Bare, in.Args = true, in.Args[:len(in.Args)-1] }

// Become makes the instruction do what another does, while its users keep pointing at it.
func (in *Instr) Become(other *Instr) {
	id, name := in.ID, in.Name
	*in = *other
	in.ID, in.Name = id, name
}

// Walk visits each instruction of a block and of the blocks within it, in program order.
func Walk(block []*Instr, visit func(*Instr)) {
	for _, in := range block {
		visit(in)
		if in.IsNest() {
			Walk(in.Body, visit)
			Walk(in.Else, visit)
		}
	}
}

// Holds reports whether an instruction is, or has within it, one with this op.
func (in *Instr) Holds(op Op) bool {
	if in.Op == op {
		return true
	}
	for _, block := range [...][]*Instr{in.Body, in.Else} {
		for _, inner := range block {
			if inner.Holds(op) {
				return true
			}
		}
	}
	return false
}

// Buffer is an array in some memory.
type Buffer struct {
	Name    string
	Access  variant.Access
	Element Class
	// Index is unique in the kernel. Host buffers come first, in the manifest's order.
	Index int
	Slot  uint32
	// Count is the length of a buffer that the host does not give.
	Count  uint32
	Values []uint64
	// Atomic is set when some atomic touches the buffer.
	Atomic bool
	// NeedsZero is set while the kernel may read an element before it writes it.
	NeedsZero bool
}

// Bytes gives the size of a buffer that the host does not give.
func (b *Buffer) Bytes() uint32 { return b.Count * uint32(b.Element.Words()) * 4 }

// Space names the buffer's memory as target rows do.
func (b *Buffer) Space() string {
	if b.Atomic {
		return "Atomic" + string(b.Access)
	}
	return string(b.Access)
}
