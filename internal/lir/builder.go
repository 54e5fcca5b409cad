package lir

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/catalog"
)

// Builder appends instructions to a block. It uses only forms that the target has: the others it
// expands. When the target is Split, a Wide value is a Join that stands in no block, and which
// only Low and High ever look at.
type Builder struct {
	*Kernel
	Block []*Instr
}

// Add appends an instruction.
func (b *Builder) Add(in *Instr) *Instr {
	if len(b.Block) == cap(b.Block) {
		b.Block = append(b.NewBlock(2*len(b.Block)+4), b.Block...)
	}
	b.Block = append(b.Block, in)
	return in
}

// Emit appends a new instruction.
func (b *Builder) Emit(op Op, class Class, args ...*Instr) *Instr {
	return b.Add(b.New(op, class, args...))
}

// Nest gives what build appends as a block of its own.
func (b *Builder) Nest(build func()) []*Instr {
	outer := b.Block
	b.Block = nil
	build()
	inner := b.Block
	b.Block = outer
	return inner
}

// If appends an If with no Else.
func (b *Builder) If(cond *Instr, then func()) *Instr {
	in := b.Emit(If, Void, cond)
	in.Body = b.Nest(then)
	return in
}

// Loop appends a counted loop.
func (b *Builder) Loop(from, to *Instr, body func(counter *Instr)) *Instr {
	in := b.Emit(Loop, Word, from, to)
	in.Body = b.Nest(func() { body(in) })
	return in
}

// Forever appends a loop that only an Exit or a Return ends.
func (b *Builder) Forever(body func()) *Instr {
	in := b.Emit(Forever, Void)
	in.Body = b.Nest(body)
	return in
}

// Exit leaves the innermost loop.
func (b *Builder) Exit() { b.Emit(Exit, Void).Form = form.Exit }

// Apply computes an operator, cast, library op or pure lowered form. A predicate gives a Bool.
func (b *Builder) Apply(id form.ID, args ...*Instr) *Instr {
	info := form.Describe(id)
	if info.Like != form.None {
		b.Use(id)
		return b.Apply(info.Like, args...)
	}
	class := ClassOf(info.Result)
	if info.Predicate {
		class = Bool
	}
	if b.Native(id) || slices.Contains(b.Postponed, id) {
		return b.Add(b.NewPure(id, class, args...))
	}
	if expand := b.Expansions(id); expand != nil && b.Use(id) {
		// The copy keeps args, which most calls never expand, off the heap.
		return expand(b, append([]*Instr(nil), args...))[0]
	}
	b.Reject(id)
	return b.Const(class, 0)
}

// Use notes that a pass handled a form, and reports whether the target allows that.
func (b *Builder) Use(id form.ID) bool {
	if b.Rows[id].Support == kind.Unsupported {
		b.Reject(id)
		return false
	}
	b.Cover(catalog.Use{Form: id})
	return true
}

// Call is Apply with the spec's result type: a predicate gives the Word 1 or 0.
func (b *Builder) Call(id form.ID, args ...*Instr) *Instr {
	result := b.Apply(id, args...)
	if form.Describe(id).Predicate {
		return b.Bit(result)
	}
	return result
}

// Bit turns a Bool into 1 or 0.
func (b *Builder) Bit(truth *Instr) *Instr { return b.Apply(form.CastBoolU32, truth) }

// Select picks between two values of one class.
func (b *Builder) Select(cond, x, y *Instr) *Instr {
	if x.Class == Wide && b.Split() {
		return b.Join(b.Select(cond, b.Low(x), b.Low(y)), b.Select(cond, b.High(x), b.High(y)))
	}
	id := [...]form.ID{Word: form.SelectU32, Bool: form.SelectBool, Wide: form.SelectU64}[x.Class]
	return b.Add(b.NewPure(id, x.Class, cond, x, y))
}

// Join builds a Wide from its words.
func (b *Builder) Join(low, high *Instr) *Instr {
	in := b.NewPure(form.Join, Wide, low, high)
	if b.Split() {
		return in
	}
	return b.Add(in)
}

// Low gives the low word of a Wide.
func (b *Builder) Low(x *Instr) *Instr { return b.half(x, 0, form.CastU64U32) }

// High gives the high word of a Wide.
func (b *Builder) High(x *Instr) *Instr { return b.half(x, 1, form.High) }

func (b *Builder) half(x *Instr, word int, id form.ID) *Instr {
	switch {
	case x.Op == Const:
		return b.Word(uint32(x.N >> (32 * word)))
	case x.Form == form.Join:
		return x.Args[word]
	}
	return b.Apply(id, x)
}

// Input reads an id or a word of the parameter block.
func (b *Builder) Input(id form.ID, n uint64) *Instr {
	in := b.Add(b.NewPure(id, Word))
	in.N = n
	return in
}

// LocalID gives the invocation's place in its workgroup on one axis.
func (b *Builder) LocalID(axis uint32) *Instr {
	if b.Size[axis] == 1 {
		return b.Word(0)
	}
	return b.Input(form.LocalId, uint64(axis))
}

// LocalIndex numbers the invocations of a workgroup, x fastest.
func (b *Builder) LocalIndex() *Instr {
	index, stride := b.LocalID(0), b.Size[0]
	for axis := uint32(1); axis < 3; axis++ {
		if b.Size[axis] > 1 {
			index = b.Apply(form.AddU32, b.Apply(form.MulU32, b.LocalID(axis), b.Word(stride)), index)
			stride *= b.Size[axis]
		}
	}
	return index
}

// Access appends a memory instruction. With a nil length it is bare.
func (b *Builder) Access(op Op, buffer *Buffer, length *Instr, args ...*Instr) *Instr {
	class := buffer.Element
	if op == Store {
		class = Void
	}
	if length != nil {
		args = append(args[:len(args):len(args)], length)
	}
	in := b.Emit(op, class, args...)
	in.Buffer, in.Bare = buffer, length == nil
	return in
}

// UniformLoad appends the load of an element that is in bounds. A Barrier must stand on each side of it.
func (b *Builder) UniformLoad(buffer *Buffer, index *Instr) *Instr {
	in := b.Emit(UniformLoad, buffer.Element, index)
	in.Buffer = buffer
	return in
}
