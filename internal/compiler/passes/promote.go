package passes

import (
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/lir"
)

// promotePrivate turns a private array whose indexes are all constant into variables. Compilers
// keep those in registers, which they do not always manage for an array.
func promotePrivate(k *lir.Kernel, options *Options) {
	indexed := map[*lir.Buffer]bool{}
	var accesses []*lir.Instr
	lir.Walk(k.Body, func(in *lir.Instr) {
		if in.IsMemory() && in.Buffer.Access == variant.Private {
			accesses = append(accesses, in)
			if in.Args[0].Op != lir.Const {
				indexed[in.Buffer] = true
			}
		}
	})
	type element struct {
		buffer *lir.Buffer
		index  uint64
	}
	top, variables := &lir.Builder{Kernel: k}, map[element]*lir.Instr{}
	for _, in := range accesses {
		if indexed[in.Buffer] {
			continue
		}
		at := element{in.Buffer, in.Args[0].N}
		if variables[at] == nil {
			variables[at] = top.Emit(lir.Let, in.Buffer.Element, top.Zero(in.Buffer.Element))
			variables[at].Name = in.Buffer.Name
		}
		in.Args[0], in.Buffer, in.Bare = variables[at], nil, false
		if in.Op == lir.Load {
			in.Op = lir.Var
		} else {
			in.Op = lir.Assign
		}
	}
	if len(variables) > 0 {
		k.Body = append(top.Block, k.Body...)
		simplify(k, options)
	}
}
