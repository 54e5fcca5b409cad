package lir

import (
	"fmt"
	"maps"
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/catalog"
)

// Expansion builds a form from others. It gives one result, or a cast's words.
type Expansion func(b *Builder, args []*Instr) []*Instr

// Kernel is a program on its way to one target.
type Kernel struct {
	Entry         string
	Size          [3]uint32
	Buffers       []*Buffer
	ParameterSlot uint32
	Body          []*Instr

	// Rows is what the target says of each form.
	Rows []catalog.Row
	// Expansions gives a form's expansion, or nil.
	Expansions func(form.ID) Expansion
	// Used is indexed by form, then by 1 for the bare text.
	Used [form.Count][2]bool
	// Rejected is the first form that was needed and that the target lacks.
	Rejected form.ID
	// Excess says of what the kernel has more than can be lowered, as in "100 ids".
	Excess string
	// WantsListing asks a writer of binary code to put it in Listing as text too.
	WantsListing bool
	Listing      []byte

	count   int32
	storage *storage
	// constants is indexed by class, then by bits.
	constants [Wide + 1]map[uint64]*Instr
}

// Count is above every instruction's ID.
func (k *Kernel) Count() int { return int(k.count) }

// Invocations gives the size of a workgroup.
func (k *Kernel) Invocations() uint32 { return k.Size[0] * k.Size[1] * k.Size[2] }

// Native reports whether the target has text for a form.
func (k *Kernel) Native(id form.ID) bool { return k.Rows[id].Support == kind.Native }

// Split reports whether the target lacks Wide registers.
func (k *Kernel) Split() bool { return !k.Native(form.LitU64) }

// Reject notes that the target lacks a form, which fails the lowering once the pass ends.
func (k *Kernel) Reject(id form.ID) {
	if k.Rejected == form.None {
		k.Rejected = id
	}
}

// Exceed notes that the kernel has more than the most of something, which fails the lowering.
func (k *Kernel) Exceed(most int, things string) { k.Excess = fmt.Sprint(most, " ", things) }

// AddBuffer declares a buffer.
func (k *Kernel) AddBuffer(b *Buffer) *Buffer {
	if last := len(k.Buffers) - 1; last >= 0 {
		b.Index = k.Buffers[last].Index + 1
	}
	k.Buffers = append(k.Buffers, b)
	return b
}

// New makes an instruction that stands in no block yet.
func (k *Kernel) New(op Op, class Class, args ...*Instr) *Instr {
	in := &k.memory().instrs.take(1)[0]
	in.Op, in.Class, in.ID, in.Args = op, class, k.count, k.storage.args.take(len(args))
	copy(in.Args, args)
	k.count++
	return in
}

// NewPure makes a Pure instruction that stands in no block yet.
func (k *Kernel) NewPure(id form.ID, class Class, args ...*Instr) *Instr {
	in := k.New(Pure, class, args...)
	in.Form = id
	return in
}

// Copy makes an instruction like another, with the same operands and blocks, that stands in no block yet.
func (k *Kernel) Copy(original *Instr) *Instr {
	in := k.New(original.Op, original.Class, original.Args...)
	id, args := in.ID, in.Args
	*in = *original
	in.ID, in.Args = id, args
	return in
}

// Const gives the one constant of this class with these bits.
func (k *Kernel) Const(class Class, bits uint64) *Instr {
	in := k.constants[class][bits]
	if in == nil {
		if k.constants[class] == nil {
			k.constants[class] = map[uint64]*Instr{}
		}
		in = k.New(Const, class)
		in.N, k.constants[class][bits] = bits, in
		in.Form = [...]form.ID{Word: form.LitU32, Bool: form.LitBoolFalse, Wide: form.LitU64}[class]
		if class == Bool && bits != 0 {
			in.Form = form.LitBoolTrue
		}
	}
	return in
}

// Constants gives every constant, in no order.
func (k *Kernel) Constants() (all []*Instr) {
	for _, ofClass := range k.constants {
		all = slices.AppendSeq(all, maps.Values(ofClass))
	}
	return all
}

// Word gives a Word constant.
func (k *Kernel) Word(value uint32) *Instr { return k.Const(Word, uint64(value)) }
