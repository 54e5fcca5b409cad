package passes

import (
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/lir"
)

// mostUnrolled bounds the instructions that unrolling leaves in place of a kernel's loops.
const mostUnrolled = 8192

// unrollForRegisters unrolls the short loops whose counters are a private array's only varying indexes,
// so that promote can give it registers. A GPU would otherwise keep it in main memory.
//
//	%k = Loop 0 2 { Store @keys %k %x }   =>   Store @keys 0 %x; Store @keys 1 %x
func unrollForRegisters(k *lir.Kernel, options *Options) {
	var arrays []*lir.Buffer
	indexes := map[*lir.Buffer][]*lir.Instr{}
	lir.Walk(k.Body, func(in *lir.Instr) {
		if in.IsMemory() && in.Buffer.Access == variant.Private && in.Args[0].Op != lir.Const {
			if indexes[in.Buffer] == nil {
				arrays = append(arrays, in.Buffer)
			}
			indexes[in.Buffer] = append(indexes[in.Buffer], in.Args[0])
		}
	})
	u := &unroller{Builder: lir.Builder{Kernel: k}, chosen: map[*lir.Instr]bool{}, sizes: map[*lir.Instr]uint64{}, room: mostUnrolled}
	u.keepsExchanges = keepsExchanges(k, options)
	for _, array := range arrays {
		u.choose(indexes[array])
	}
	if len(u.chosen) == 0 {
		return
	}
	k.Body = replaceEach(&u.Builder, k.Body, func(in *lir.Instr) bool { return u.chosen[in] }, func(loop *lir.Instr) {
		for pass := loop.Args[0].N; pass < loop.Args[1].N; pass++ {
			u.Block = append(u.Block, u.Clone(loop.Body, map[*lir.Instr]*lir.Instr{loop: u.Const(lir.Word, pass)})...)
		}
	})
	simplify(k, options)
}

type unroller struct {
	lir.Builder
	chosen map[*lir.Instr]bool
	sizes  map[*lir.Instr]uint64
	room   uint64
	// keepsExchanges says that the target has instructions for teams.
	keepsExchanges bool
}

// choose takes the loops that give one array its indexes, if it can take them all.
func (u *unroller) choose(indexes []*lir.Instr) {
	added, needed := map[*lir.Instr]bool{}, uint64(0)
	for _, index := range indexes {
		if !u.chosen[index] && !added[index] {
			added[index], needed = true, needed+u.sizeUnrolled(index)
		}
	}
	if needed > u.room {
		return
	}
	u.room -= needed
	for loop := range added {
		u.chosen[loop] = true
	}
}

// sizeUnrolled gives more than any room for what is no loop to unroll.
func (u *unroller) sizeUnrolled(loop *lir.Instr) uint64 {
	const never = mostUnrolled + 1
	if loop.Op != lir.Loop || loop.Args[0].Op != lir.Const || loop.Args[1].Op != lir.Const || loop.Args[0].N >= loop.Args[1].N {
		return never
	}
	if u.sizes[loop] == 0 {
		lir.Walk(loop.Body, func(in *lir.Instr) {
			// An emulated exchange is a loop and two barriers, which compilers take long over.
			if u.sizes[loop]++; in.Does(lir.Repeats|lir.Jumps) || isExchange(in) && !u.keepsExchanges {
				u.sizes[loop] = never
			}
		})
	}
	return u.sizes[loop] * (loop.Args[1].N - loop.Args[0].N)
}
