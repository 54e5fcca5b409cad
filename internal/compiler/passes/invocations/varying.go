package invocations

import (
	"github.com/isobyte/isobyte/internal/lir"
)

// marks is a set of instructions by ID. Those made after the set are not in it.
type marks []bool

func (m marks) has(in *lir.Instr) bool { return int(in.ID) < len(m) && m[in.ID] }

func (m *marks) add(in *lir.Instr) {
	*m = append(*m, make(marks, max(int(in.ID)+1-len(*m), 0))...)
	(*m)[in.ID] = true
}

// findVarying marks what must run once for each invocation. A nest is scalar only if it is among outer,
// all invocations take it alike, and the nests around it are scalar.
func findVarying(k *lir.Kernel, outer marks) marks {
	g := &spread{first: make([]int32, k.Count()), edges: make([]edge, 1, 1+2*k.Count()), varying: make(marks, k.Count()), outer: outer}
	g.link(k.Body, nil, nil)
	for len(g.work) > 0 {
		from := g.work[len(g.work)-1]
		g.work = g.work[:len(g.work)-1]
		for e := g.first[from]; e != 0; e = g.edges[e].next {
			g.mark(g.edges[e].to)
		}
	}
	return g.varying
}

// spread is a graph in which each edge says that if one instruction is varying, so is another.
type spread struct {
	// first starts each instruction's list of edges. Edge 0 ends a list.
	first          []int32
	edges          []edge
	work           []int32
	varying, outer marks
}

type edge struct{ to, next int32 }

func (g *spread) mark(id int32) {
	if !g.varying[id] {
		g.varying[id] = true
		g.work = append(g.work, id)
	}
}

func (g *spread) add(from, to *lir.Instr) {
	if from != nil && from.Op != lir.Const {
		g.edges = append(g.edges, edge{to.ID, g.first[from.ID]})
		g.first[from.ID] = int32(len(g.edges) - 1)
	}
}

func (g *spread) link(block []*lir.Instr, parent, loop *lir.Instr) {
	for _, in := range block {
		if differsByInvocation(in) || in.IsNest() && !g.outer.has(in) {
			g.mark(in.ID)
		}
		for _, arg := range in.Args {
			g.add(arg, in)
		}
		if in.Op != lir.Var && !in.IsHarmless() {
			g.add(parent, in)
		}
		switch {
		case in.Op == lir.Assign:
			g.add(in, in.Args[0])
		case in.Op == lir.Exit:
			g.add(in, loop)
		case in.IsLoop():
			g.link(in.Body, in, in)
		case in.IsNest():
			g.link(in.Body, in, loop)
			g.link(in.Else, in, loop)
		}
	}
}

func differsByInvocation(in *lir.Instr) bool {
	return in.Does(lir.Varies) || in.Buffer != nil && in.Buffer.Access.Writable() && !in.Does(lir.Waits)
}
