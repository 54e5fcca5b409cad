// Package lir is the lowered form that spec/lowered.yaml describes.
//
// A kernel is a tree of instructions with structured control flow. An instruction is also its own
// result: operands point at earlier instructions of an enclosing block, or at constants, which
// stand in no block. Results never change; only a variable, made by Let, can be assigned.
package lir

import (
	"cmp"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/kind"
)

// Class is the type of a register.
type Class uint8

// The classes. Pair and Quad values only travel between memory and Pack or Unpack, and Byte and Half
// values between memory and Shorten or Widen. A float is a Word until the pass `float-registers`.
const (
	Void Class = iota
	Word
	Bool
	Wide
	Pair
	Quad
	Byte
	Half
	Float
)

var classes = [...]struct {
	name  string
	bytes uint32
	// packed classes have no constants and no variables.
	packed bool
	// widen and shorten convert a class of less than a word.
	widen, shorten form.ID
}{
	Void:  {name: "Void"},
	Word:  {name: "Word", bytes: 4},
	Bool:  {name: "Bool", bytes: 4},
	Wide:  {name: "Wide", bytes: 8},
	Pair:  {name: "Pair", bytes: 8, packed: true},
	Quad:  {name: "Quad", bytes: 16, packed: true},
	Byte:  {name: "Byte", bytes: 1, packed: true, widen: form.WidenU8, shorten: form.ShortenU8},
	Half:  {name: "Half", bytes: 2, packed: true, widen: form.WidenU16, shorten: form.ShortenU16},
	Float: {name: "Float", bytes: 4},
}

func (c Class) String() string { return classes[c].name }

// ClassNamed gives the class with this name.
func ClassNamed(name string) (Class, bool) {
	for class, row := range classes {
		if row.name == name {
			return Class(class), true
		}
	}
	return Void, false
}

// Words gives the size of a value in memory, in whole words.
func (c Class) Words() int { return int(classes[c].bytes / 4) }

// Widen gives the form that makes a Word of a Byte or a Half, and otherwise form.None.
func (c Class) Widen() form.ID { return classes[c].widen }

// Shorten gives the inverse of Widen.
func (c Class) Shorten() form.ID { return classes[c].shorten }

// IsPacked reports whether the class is an element that is not one register.
func (c Class) IsPacked() bool { return classes[c].packed }

// HasConstants reports whether a Const may have the class.
func (c Class) HasConstants() bool { return c != Void && c != Float && !c.IsPacked() }

// ClassOf gives the class of one register of a type: a vector takes a Word for each lane.
func ClassOf(t variant.Type) Class {
	switch t.Register() {
	case variant.Bool:
		return Bool
	case variant.U64:
		return Wide
	}
	return Word
}

// Instr is one instruction.
type Instr struct {
	Op    Op
	Class Class
	// Bare says that the form's guard is idle, so its bare text is used.
	Bare bool
	// Unused is set by the pass `forms` on an instruction whose result nothing reads.
	Unused bool
	// Versioned marks an If whose Else does the same as its Body, for the rare case and more slowly.
	Versioned bool
	// Frequent marks a Versioned If whose Else may run often enough for its speed to matter.
	Frequent bool
	// Independent marks an innermost loop over invocations, whose passes may run in any order or at once.
	Independent bool
	// Anywhere marks a Bare access that is in bounds even in an invocation whose branches would avoid it.
	Anywhere bool
	// Form is set from the start on Pure, Atomic and Exit, and on the rest by the pass `forms`.
	Form form.ID
	// ID is unique in the kernel and below Code.Count, so passes can keep facts in slices.
	ID int32
	// N is a constant's bits, an axis, a lane, a word of the parameter block, or the number of a source loop.
	N          uint64
	Args       []*Instr
	Buffer     *Buffer
	Body, Else []*Instr
	// Name is the user's name for the result, if any, until the pass `names` makes it safe.
	Name string
}

// IsConst reports whether the instruction is the constant with these bits.
func (in *Instr) IsConst(bits uint64) bool { return in.Op == Const && in.N == bits }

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
	// Narrow is Byte or Half for a buffer of such elements, which are loaded and stored as Words until
	// the pass `narrow-accesses`.
	Narrow Class
	// Index is unique in the kernel. Host buffers come first, in the manifest's order.
	Index int
	Slot  uint32
	// Count is the length of a buffer that the host does not give.
	Count  uint32
	Values []uint64
	// Offset is where the buffer starts in the scratch block, in bytes, once LayOutScratch has put it there.
	Offset uint32
	// Atomic is set when some atomic touches the buffer.
	Atomic bool
	// NeedsZero is set while the kernel may read an element before it writes it.
	NeedsZero bool
	// Spilled marks the table that LoadSpilled reads, and Outlined a buffer whose guarded loads are LoadOutlined.
	Spilled, Outlined bool
	// Steady marks a table that decides which barriers are reached.
	Steady bool
}

// Bytes gives the size of a buffer that the host does not give.
func (b *Buffer) Bytes() uint32 { return b.Count * b.ElementBytes() }

// ElementBytes gives the size of an element in memory.
func (b *Buffer) ElementBytes() uint32 { return classes[cmp.Or(b.Narrow, b.Element)].bytes }

// Space names the buffer's memory as target rows do.
func (b *Buffer) Space() string {
	if b.Spilled {
		return kind.Spilled
	}
	if b.Atomic {
		return "Atomic" + string(b.Access)
	}
	return string(b.Access)
}

// Declaration names the text that declares the buffer.
func (b *Buffer) Declaration() string {
	if b.Steady {
		return kind.Steady
	}
	return b.Space()
}
