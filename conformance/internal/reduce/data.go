package reduce

import (
	"slices"

	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/ir"
)

// smaller lists lesser counts that are worth a try, the boldest first.
func smaller(count uint32) []uint32 {
	return slices.DeleteFunc([]uint32{1, 2, count / 2, count - 1}, func(n uint32) bool { return n == 0 || n >= count })
}

func shrinkCount(count *uint32) (edits []func()) {
	for _, n := range smaller(*count) {
		edits = append(edits, func() { *count = n })
	}
	return edits
}

func shrinkDispatch(c *Case) (edits []func()) {
	for axis := range 3 {
		edits = slices.Concat(edits, shrinkCount(&c.Groups[axis]), shrinkCount(&c.Program.WorkgroupSize[axis]))
	}
	return edits
}

// hostIndex gives the place in c.Buffers of the program's buffer i, which the host gives.
func (c *Case) hostIndex(i int) (place int) {
	for _, buffer := range c.Program.Buffers[:i] {
		if buffer.Access.Host() {
			place++
		}
	}
	return place
}

// dropUnused removes every buffer and op that nothing names, or else one. Unused ones can matter to a driver.
func dropUnused(c *Case) []func() {
	p := c.Program
	buffers, ops := map[string]bool{}, map[string]bool{}
	note := func(n ir.Node) {
		if call, ok := n.(*ir.Call); ok {
			ops[call.OpID] = true
		} else if name, ok := variant.BufferOf(n); ok {
			buffers[name] = true
		}
	}
	visitor{operand: func(slot *ir.Expr) { note(*slot) }, body: func(list *[]ir.Stmt) {
		for _, s := range *list {
			note(s)
		}
	}}.program(p)

	// They go from the end, so that each leaves the others' places as they are.
	var edits []func()
	for i, op := range slices.Backward(p.Ops) {
		if !ops[op.ID] {
			edits = append(edits, func() { p.Ops = slices.Delete(p.Ops, i, i+1) })
		}
	}
	for i, buffer := range slices.Backward(p.Buffers) {
		if !buffers[buffer.Name] {
			edits = append(edits, func() { c.dropBuffer(i) })
		}
	}
	all := func() {
		for _, edit := range edits {
			edit()
		}
	}
	return append([]func(){all}, edits...)
}

func (c *Case) dropBuffer(i int) {
	if place := c.hostIndex(i); c.Program.Buffers[i].Access.Host() {
		c.Buffers = slices.Delete(c.Buffers, place, place+1)
	}
	c.Program.Buffers = slices.Delete(c.Program.Buffers, i, i+1)
}

func shrinkBuffers(c *Case) (edits []func()) {
	for i := range c.Program.Buffers {
		buffer := &c.Program.Buffers[i]
		if !buffer.Access.Host() {
			edits = append(edits, shrinkCount(&buffer.Count)...)
			continue
		}
		data, element := &c.Buffers[c.hostIndex(i)], buffer.Element.Bytes()
		for _, n := range smaller(uint32(len(*data)) / element) {
			edits = append(edits, func() { *data = (*data)[:n*element] })
		}
	}
	return edits
}
