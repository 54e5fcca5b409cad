package passes

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// expandGuards puts an If around each access for which the target has only a bare text.
func expandGuards(k *lir.Kernel, _ *Options) {
	b := &lir.Builder{Kernel: k}
	forms := spaceForms{}
	needsIf := func(in *lir.Instr) bool { return forms.lacksGuardedText(k, in) }
	var rewrite func(block []*lir.Instr) []*lir.Instr
	rewrite = func(block []*lir.Instr) []*lir.Instr {
		for _, in := range block {
			if in.IsNest() {
				in.Body, in.Else = rewrite(in.Body), rewrite(in.Else)
			}
		}
		if !slices.ContainsFunc(block, needsIf) {
			return block
		}
		return b.Nest(func() {
			for _, in := range block {
				if needsIf(in) {
					guard(b, in)
				} else {
					b.Add(in)
				}
			}
		})
	}
	k.Body = rewrite(k.Body)
}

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
	b.If(inBounds, func() { b.Set(result, b.Add(bare)) })
	b.GetAs(in, result)
}
