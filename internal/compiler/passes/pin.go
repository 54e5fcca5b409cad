package passes

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/lir"
)

// pinLoads keeps a racy kernel memory-safe under a compiler that assumes there are no races, and
// may therefore load a value once for its guard and again for its use.
func pinLoads(k *lir.Kernel, _ *Options) {
	critical := findCritical(k)
	b := &lir.Builder{Kernel: k}
	var rewrite func(block []*lir.Instr) []*lir.Instr
	rewrite = func(block []*lir.Instr) []*lir.Instr {
		return b.Nest(func() {
			for _, in := range block {
				if in.IsNest() {
					in.Body, in.Else = rewrite(in.Body), rewrite(in.Else)
				} else if critical[in.ID] && isShared(in) {
					loaded := b.Add(k.Copy(in))
					in.Become(k.NewPure(form.Pinned, in.Class, loaded))
				}
				b.Add(in)
			}
		})
	}
	k.Body = rewrite(k.Body)
}

// isShared reports whether a register's value comes straight from memory that other threads write.
func isShared(in *lir.Instr) bool {
	if in.Form == form.Unpack {
		in = in.Args[0]
	} else if in.Class.IsPacked() {
		return false
	}
	// A Pair or Quad may have waited in a private array, whose element a compiler can trace to its source.
	return in.Op == lir.Load && (in.Buffer.Access == variant.ReadWrite || in.Buffer.Access == variant.Private && in.Class.IsPacked())
}

// findCritical marks, by ID, the values on which an index, a guarded operator or a branch depends.
func findCritical(k *lir.Kernel) []bool {
	critical := make([]bool, k.Count())
	var work []*lir.Instr
	mark := func(values ...*lir.Instr) {
		for _, in := range values {
			if !critical[in.ID] {
				critical[in.ID] = true
				work = append(work, in)
			}
		}
	}
	assigned, stored := map[*lir.Instr][]*lir.Instr{}, map[*lir.Buffer][]*lir.Instr{}
	lir.Walk(k.Body, func(in *lir.Instr) {
		switch {
		case in.IsNest():
			mark(in.Args...)
		case in.IsMemory():
			mark(in.Args[0])
			stored[in.Buffer] = append(stored[in.Buffer], in.Args[1:]...)
		case in.Op == lir.Assign:
			assigned[in.Args[0]] = append(assigned[in.Args[0]], in.Args[1])
		case in.Op == lir.Pure && form.Describe(in.Form).Twin != nil:
			mark(in.Args[1])
		}
	})
	for len(work) > 0 {
		in := work[len(work)-1]
		work = work[:len(work)-1]
		if in.IsMemory() && !in.Buffer.Access.Host() {
			mark(stored[in.Buffer]...)
			delete(stored, in.Buffer)
		} else if !in.IsMemory() {
			mark(in.Args...)
			mark(assigned[in]...)
		}
	}
	return critical
}
