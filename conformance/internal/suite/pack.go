package suite

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/isobyte/isobyte/conformance/internal/term"
	"github.com/isobyte/isobyte/ir"
)

const (
	// packNodes bounds a kernel's cases, since compile time grows faster than size.
	packNodes = 3000
	// packBuffers, with the selector and the parameter block, is the least that a driver offers.
	packBuffers = 14
)

const selector = "selector"

// Packer builds kernels and keeps them, so that all targets share the reference's answers.
type Packer struct{ kernels sync.Map }

// Groups sorts cases into those that share a kernel. A kernel has one table of operands.
func Groups(cases []*Case) [][]*Case {
	type group struct {
		index, nodes int
		buffers      map[string]bool
	}
	type pack struct {
		name     string
		operands *Operands
	}
	var groups [][]*Case
	open := map[pack]*group{}
	for _, c := range cases {
		nodes, buffers := term.Size(c.Program.Entry), map[string]bool{}
		for _, buffer := range c.Program.Buffers {
			if buffer.Access.Host() && (c.Probes == nil || !buffer.Access.Writable()) {
				buffers[buffer.Name] = true
			}
		}
		key := pack{c.Pack, c.Operands}
		g := open[key]
		if g != nil {
			maps.Copy(g.buffers, buffers)
		}
		if g == nil || c.Pack == "" || g.nodes+nodes > packNodes || len(g.buffers) > packBuffers {
			g = &group{index: len(groups), buffers: buffers}
			open[key] = g
			groups = append(groups, nil)
		}
		g.nodes += nodes
		groups[g.index] = append(groups[g.index], c)
	}
	return groups
}

// Kernel gives the kernel of one group, or of part of one.
func (p *Packer) Kernel(cases []*Case) *Kernel {
	names := make([]string, len(cases))
	for i, c := range cases {
		names[i] = c.Name
	}
	kernel, _ := p.kernels.LoadOrStore(strings.Join(names, "\n"), sync.OnceValue(func() *Kernel {
		if len(cases) > 1 && cases[0].Probes != nil {
			return probeKernel(cases, true)
		}
		return Unfolded(cases...)
	}))
	return kernel.(func() *Kernel)()
}

// Unfolded gives a kernel that stores every result as it is. For one case it is that case's program.
func Unfolded(cases ...*Case) *Kernel {
	switch {
	case cases[0].Probes != nil:
		return probeKernel(cases, false)
	case len(cases) > 1:
		return selectorKernel(cases)
	}
	kernel := &Kernel{Cases: cases, Program: cases[0].Program}
	for _, dispatch := range cases[0].Dispatches {
		kernel.Runs = append(kernel.Runs, Run{dispatch, cases[0]})
	}
	return kernel
}

// selectorKernel puts each case under a uniform condition. Cases of one pack agree on the workgroup
// size, and on each buffer and op whose name they share.
func selectorKernel(cases []*Case) *Kernel {
	buffers := []ir.Buffer{{Name: selector, Access: ir.ReadOnly, Element: ir.U32}}
	entry := []ir.Stmt{ir.NewLet(selector, ir.NewLoad(selector, term.Word(0)))}
	var ops []ir.Op
	for i, c := range cases {
		buffers = appendNew(buffers, c.Program.Buffers, func(b ir.Buffer) string { return b.Name })
		ops = appendNew(ops, c.Program.Ops, func(op ir.Op) string { return op.ID })
		entry = append(entry, ir.NewIf(ir.NewBinOp(ir.Eq, ir.NewVar(selector), term.Word(i)), c.Program.Entry...))
	}
	kernel := &Kernel{Cases: cases, Program: term.Program(cases[0].Program.WorkgroupSize, buffers, ops, entry)}
	for i, c := range cases {
		for _, dispatch := range c.Dispatches {
			inputs := map[string][]byte{}
			for _, buffer := range buffers {
				if buffer.Access.Host() {
					inputs[buffer.Name] = term.Pattern(buffer.Element, 1)
				}
			}
			maps.Copy(inputs, dispatch.Inputs)
			inputs[selector] = term.Bytes(uint32(i))
			dispatch.Inputs = inputs
			kernel.Runs = append(kernel.Runs, Run{dispatch, c})
		}
	}
	return kernel
}

func appendNew[T any](list, more []T, name func(T) string) []T {
	for _, item := range more {
		if !slices.ContainsFunc(list, func(old T) bool { return name(old) == name(item) }) {
			list = append(list, item)
		}
	}
	return list
}
