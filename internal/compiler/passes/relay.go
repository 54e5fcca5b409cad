package passes

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/lir"
)

// relayAtomics has one invocation copy what a UniformLoad reads of an atomic buffer to a plain word,
// for compilers that take only a load of plain memory to be uniform.
//
//	%x = UniformLoad @counts %i   =>   if me == 0 { relay[0] = counts[i] }; Barrier; %x = UniformLoad @relay 0
func relayAtomics(k *lir.Kernel, _ *Options) {
	readsAtomic := func(in *lir.Instr) bool { return in.Op == lir.UniformLoad && in.Buffer.Atomic }
	if first(k.Body, readsAtomic) == nil {
		return
	}
	b, zero := &lir.Builder{Kernel: k}, k.Word(0)
	relay := k.AddBuffer(&lir.Buffer{Name: "relay", Access: variant.Workgroup, Element: lir.Word, Count: 1})
	k.Body = replaceEach(b, k.Body, readsAtomic, func(in *lir.Instr) {
		b.If(b.Apply(form.EqU32, b.LocalIndex(), zero), func() {
			b.Access(lir.Store, relay, nil, zero, b.Access(lir.Load, in.Buffer, nil, in.Args[0]))
		})
		b.Emit(lir.Barrier, lir.Void)
		standIn(b, in, b.UniformLoad(relay, zero))
	})
}
