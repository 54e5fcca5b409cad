package passes

import (
	"maps"
	"math/bits"
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// residueDepth is how many operations deep an index is followed.
const residueDepth = 8

// hasOwners reports whether no two invocations of a workgroup touch one element of a buffer. It
// knows one way: modulo the workgroup's size, every index is the local id plus one fixed value.
func hasOwners(k *lir.Kernel, buffer *lir.Buffer) bool {
	size := k.Invocations()
	if size != k.Size[0] || bits.OnesCount32(size) != 1 {
		return false
	}
	owned, fixed := true, fixedValues(k)
	var common map[*lir.Instr]uint32
	lir.Walk(k.Body, func(in *lir.Instr) {
		if in.Buffer != buffer || !owned || size == 1 {
			return
		}
		r := residue{kernel: k, fixed: fixed, terms: map[*lir.Instr]uint32{}}
		r.add(in.Args[0], 1, residueDepth)
		maps.DeleteFunc(r.terms, func(_ *lir.Instr, factor uint32) bool { return factor%size == 0 })
		if common == nil {
			common = r.terms
		}
		owned = !r.unknown && r.local%size == 1 && maps.Equal(r.terms, common)
	})
	return owned
}

// residue is a sum of the local id and of fixed values, each with a factor. The workgroup's size
// divides 2^32, so it does not matter that they wrap.
type residue struct {
	kernel  *lir.Kernel
	fixed   []bool
	local   uint32
	terms   map[*lir.Instr]uint32
	unknown bool
}

func (r *residue) add(in *lir.Instr, factor uint32, depth int) {
	switch {
	case factor%r.kernel.Invocations() == 0:
	case in.Form == form.LocalId && in.N == 0:
		r.local += factor
	case in.Op == lir.Const:
		r.terms[r.kernel.Word(1)] += factor * uint32(in.N)
	case depth > 0 && in.Form == form.AddU32:
		r.add(in.Args[0], factor, depth-1)
		r.add(in.Args[1], factor, depth-1)
	case depth > 0 && in.Form == form.MulU32 && in.Args[1].Op == lir.Const:
		r.add(in.Args[0], factor*uint32(in.Args[1].N), depth-1)
	case r.fixed[in.ID]:
		r.terms[in] += factor
	default:
		r.unknown = true
	}
}

// fixedValues marks, by ID, what is the same for a whole workgroup, from its start to its end.
func fixedValues(k *lir.Kernel) []bool {
	fixed := make([]bool, k.Count())
	changes := func(in *lir.Instr) bool { return in.Op != lir.Const && !fixed[in.ID] }
	lir.Walk(k.Body, func(in *lir.Instr) {
		computed := in.Op == lir.Pure && !in.Does(lir.Varies|lir.ReadsMemory) || in.Op == lir.Load && !in.Buffer.Access.Writable()
		fixed[in.ID] = computed && !slices.ContainsFunc(in.Args, changes)
	})
	return fixed
}
