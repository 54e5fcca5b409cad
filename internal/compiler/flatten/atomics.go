package flatten

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/lir"
	"github.com/isobyte/isobyte/ir"
)

func (f *flattener) atomic(e *ir.Atomic) value {
	f.Use(form.Atomic)
	b := f.buffers[e.Buffer]
	args := []*lir.Instr{f.word(e.Index), nil}
	if e.Expected != nil {
		args = append(args, f.word(e.Expected))
	}
	args[1] = f.word(e.Value)
	array := b.arrays[0]
	id := form.AtomicOn(e.Op, array.Access, b.element)
	if like := form.Describe(id).Like; like != form.None {
		f.Use(id)
		id = like
	}
	if f.Rows[id].Support == kind.Expanded {
		return scalar(b.element, f.exchangeUntilDone(id, array, f.length(b), args[0], args[1:]))
	}
	return scalar(b.element, f.update(id, array, f.length(b), args...))
}

func (f *flattener) update(id form.ID, array *lir.Buffer, length *lir.Instr, args ...*lir.Instr) *lir.Instr {
	in := f.Access(lir.Atomic, array, length, args...)
	in.Form, array.Atomic = id, true
	return in
}

// exchangeUntilDone builds an atomic from CompareExchange. The first guess is 0, which is also what
// an exchange out of bounds gives, so that ends the loop at once.
func (f *flattener) exchangeUntilDone(id form.ID, array *lir.Buffer, length, index *lir.Instr, operands []*lir.Instr) *lir.Instr {
	f.Use(id)
	guess := f.Declare("", f.Word(0))
	f.Forever(func() {
		expected := f.Get(guess)
		next := f.Expansions(id)(&f.Builder, append([]*lir.Instr{expected}, operands...))[0]
		old := f.update(form.AtomicOf(ir.AtomicCompareExchange, array.Access), array, length, index, next, expected)
		f.If(f.Apply(form.EqU32, old, expected), f.Exit)
		f.Set(guess, old)
	})
	return f.Get(guess)
}
