package passes

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// seatTeams takes the local ids from the device's subgroups, where only that makes each team one of them.
// The code then declares its workgroup as one row, which a device can always fill with whole subgroups.
func seatTeams(k *lir.Kernel, _ *Options) {
	if !k.Native(form.SubgroupSeat) || first(k.Body, isExchange) == nil {
		return
	}
	b := &lir.Builder{Kernel: k}
	divide := func(id form.ID, x *lir.Instr, size uint32) *lir.Instr {
		result := b.Apply(id, x, b.Word(size))
		result.Bare = result.Bare || result.Form == id
		return result
	}
	var ids [3]*lir.Instr
	rest := b.Add(b.NewPure(form.SubgroupSeat, lir.Word))
	for axis, left := 0, k.Invocations(); left > 1; axis++ {
		size := k.Size[axis]
		if left /= size; left == 1 {
			ids[axis] = rest
		} else if size > 1 {
			ids[axis], rest = divide(form.ModU32, rest, size), divide(form.DivU32, rest, size)
		}
	}
	lir.Walk(k.Body, func(in *lir.Instr) {
		for i, arg := range in.Args {
			if arg.Form == form.LocalId {
				in.Args[i] = ids[arg.N]
			}
		}
	})
	k.Body = append(b.Block, k.Body...)
	k.Size = [3]uint32{k.Invocations(), 1, 1}
}
