package qualify

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/isobyte/isobyte/ir"
)

// pack is cases that share a kernel, since compiling takes most of an exam's time. Each has a
// dispatch of its own, in which one more buffer selects its body.
type pack []*testCase

const selector = "qualify.case"

func packsOf(cases []*testCase) (packs []pack) {
	for _, c := range cases {
		if at := slices.IndexFunc(packs, func(p pack) bool { return p[0].sharesWith(c) }); at >= 0 {
			packs[at] = append(packs[at], c)
		} else {
			packs = append(packs, pack{c})
		}
	}
	return packs
}

func (c *testCase) sharesWith(other *testCase) bool {
	a, b := c.program, other.program
	same := func(x, y ir.Buffer) bool {
		return x.Name == y.Name && x.Access == y.Access && x.Element == y.Element && x.Binding == y.Binding &&
			x.Count == y.Count && slices.Equal(x.Values, y.Values)
	}
	return !c.alone && !other.alone && len(a.Ops)+len(b.Ops) == 0 &&
		a.WorkgroupSize == b.WorkgroupSize && slices.EqualFunc(a.Buffers, b.Buffers, same)
}

func (p pack) name() string {
	if len(p) == 1 {
		return p[0].name
	}
	return fmt.Sprintf("%s, with %d others", p[0].name, len(p)-1)
}

func (p pack) program() *ir.Program {
	joined := *p[0].program
	if len(p) == 1 {
		return &joined
	}
	var binding uint32
	for _, buffer := range joined.HostBuffers() {
		binding = max(binding, buffer.Binding+1)
	}
	joined.Buffers = append(slices.Clone(joined.Buffers), ir.Buffer{Name: selector, Access: ir.ReadOnly, Element: ir.U32, Binding: binding})
	joined.Entry = nil
	for i, c := range p {
		chosen := &ir.Load{Buffer: selector, Index: &ir.LitU32{}}
		joined.Entry = append(joined.Entry, &ir.If{
			Cond: &ir.BinOp{Op: ir.Eq, Left: chosen, Right: &ir.LitU32{Value: uint32(i)}},
			Then: c.program.Entry,
		})
	}
	return &joined
}

// buffers gives the input of one case's dispatch.
func (p pack) buffers(index int) [][]byte {
	if len(p) == 1 {
		return p[0].buffers
	}
	return append(slices.Clone(p[index].buffers), binary.LittleEndian.AppendUint32(nil, uint32(index)))
}
