package invocations

import (
	"math"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/lir"
)

func isPrivate(in *lir.Instr) bool { return in.IsMemory() && in.Buffer.Access == variant.Private }

// vote picks a private array's layout. Where invocations mostly use one index, their elements take turns,
// so that a vector holds them. Otherwise each invocation's array is in one piece.
func (c *connector) vote(access *lir.Instr) {
	if c.varying.has(access.Args[0]) {
		c.interleave[access.Buffer]--
	} else {
		c.interleave[access.Buffer]++
	}
}

// place points an access to a private array at the current invocation's part of it.
func (c *connector) place(access *lir.Instr) {
	index, count := access.Args[0], access.Buffer.Count
	if c.interleave[access.Buffer] > 0 {
		access.Args[0] = offset(&c.Builder, c.wide, index, c.Invocations(), c.segment.number)
	} else {
		access.Args[0] = offset(&c.Builder, c.wide, c.segment.number, count, index)
	}
	if access.Bare {
		return
	}
	// An index that is out of bounds must not reach another invocation's part.
	placed := access.Args[0]
	if placed.Class == lir.Wide {
		placed = c.Low(placed)
	}
	access.Args[0] = c.Select(c.Apply(form.LtU32, index, c.Word(count)), placed, c.Word(math.MaxUint32))
	access.Args[len(access.Args)-1] = c.Word(count * c.Invocations())
}
