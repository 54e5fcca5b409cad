package passes

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// expandGuards puts an If around each access for which the target has only a bare text.
func expandGuards(k *lir.Kernel, _ *Options) {
	b := &lir.Builder{Kernel: k}
	forms := spaceForms{}
	needsIf := func(in *lir.Instr) bool { return forms.lacksGuardedText(k, in) }
	k.Body = replaceEach(b, k.Body, needsIf, func(in *lir.Instr) { guard(b, in) })
}

// guard appends an access as a bare one within an If.
func guard(b *lir.Builder, in *lir.Instr) {
	inBounds := b.Apply(form.LtU32, in.Args[0], in.Length())
	bare := b.New(in.Op, in.Class)
	bare.Become(in)
	bare.DropGuard()
	if in.Op == lir.Store {
		b.If(inBounds, func() { b.Add(bare) })
		return
	}
	result := b.Declare("", b.Zero(in.Class))
	b.If(inBounds, func() {
		b.Add(bare)
		b.Set(result, bare)
	})
	b.GetAs(in, result)
}
