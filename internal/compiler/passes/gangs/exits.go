package gangs

import (
	"slices"

	"github.com/isobyte/isobyte/internal/lir"
)

// A lane runs the arm by which it leaves a loop once, but a gang would run it in every pass. So one that
// stores is moved behind the loop:
//
//	loop { if c { out[i] = d; break } }     loop { if c { took, kept = true, d; break } }
//	                                        if took { out[i] = kept }

// withLateExits gives a block with such arms moved.
func withLateExits(b *lir.Builder, block []*lir.Instr) []*lir.Instr {
	return b.Nest(func() {
		for _, in := range block {
			if in.IsNest() {
				in.Body, in.Else = withLateExits(b, in.Body), withLateExits(b, in.Else)
			}
			m := &exitMover{Builder: b}
			if in.IsLoop() && !runsOnce(in) && in.Holds(lir.Exit) {
				m.inLoop = map[*lir.Instr]bool{}
				lir.Walk([]*lir.Instr{in}, func(inner *lir.Instr) { m.inLoop[inner] = true })
				m.visit(in.Body)
			}
			b.Add(in)
			b.Block = append(b.Block, m.behind...)
		}
	})
}

// exitMover appends what goes before the loop.
type exitMover struct {
	*lir.Builder
	inLoop map[*lir.Instr]bool
	behind []*lir.Instr
}

func (m *exitMover) visit(block []*lir.Instr) {
	for _, in := range block {
		if in.Op == lir.If {
			in.Body, in.Else = m.arm(in.Body), m.arm(in.Else)
		}
	}
}

// arm gives what stays of an arm.
func (m *exitMover) arm(block []*lir.Instr) []*lir.Instr {
	last := len(block) - 1
	if last < 0 || block[last].Op != lir.Exit || leavesLoop(block[:last]) || !holds(block, func(in *lir.Instr) bool { return in.Does(lir.WritesMemory) }) {
		m.visit(block)
		return block
	}
	code := block[:last]
	needed := m.neededBy(code)
	if slices.ContainsFunc(needed, func(in *lir.Instr) bool { return in.Op == lir.Let || in.Class.IsPacked() }) {
		return block
	}
	took := m.Declare("took", m.Truth(false))
	stays, copies := m.Nest(func() { m.Set(took, m.Truth(true)) }), map[*lir.Instr]*lir.Instr{}
	var fetches []*lir.Instr
	for _, value := range needed {
		if value.Op == lir.Pure && !slices.ContainsFunc(value.Args, func(arg *lir.Instr) bool { return m.inLoop[arg] }) {
			fetches = append(fetches, m.Clone([]*lir.Instr{value}, copies)...)
			continue
		}
		kept := m.Declare(value.Name, m.Zero(value.Class))
		stays = append(stays, m.Nest(func() { m.Set(kept, value) })...)
		fetches = append(fetches, m.Nest(func() { copies[value] = m.Get(kept) })...)
		// A lane that never took the arm has no such value, and so perhaps no index in bounds.
		lir.Walk(code, func(in *lir.Instr) { in.Anywhere = false })
	}
	m.behind = append(m.behind, m.Nest(func() {
		m.Emit(lir.If, lir.Void, m.Get(took)).Body = append(fetches, m.Clone(code, copies)...)
	})...)
	return append(stays, block[last])
}

// neededBy lists the operands that some code takes from the rest of the loop.
func (m *exitMover) neededBy(code []*lir.Instr) (needed []*lir.Instr) {
	seen := map[*lir.Instr]bool{}
	lir.Walk(code, func(in *lir.Instr) {
		for _, arg := range in.Args {
			if m.inLoop[arg] && !seen[arg] {
				seen[arg], needed = true, append(needed, arg)
			}
		}
		seen[in] = true
	})
	return needed
}
