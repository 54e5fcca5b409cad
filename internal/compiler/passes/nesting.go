package passes

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

const (
	// leafHeight is the tallest nest that a state of a machine keeps whole.
	leafHeight = 2
	// machineHeight covers a machine on the spine, one in a state of it, and a leaf in that.
	machineHeight = 2 + 2 + leafHeight
)

// limitNesting keeps blocks within the depth that the target's compilers handle, by turning each
// nest that would pass it into a state machine: one loop around a list of Ifs.
func limitNesting(k *lir.Kernel, options *Options) {
	if height(k.Body) > options.Nesting {
		k.Body = fitNesting(&lir.Builder{Kernel: k}, spineOf(k, k.Body), k.Body, options.Nesting)
		repairScopes(k)
	}
}

func height(block []*lir.Instr) (tallest int) {
	for _, in := range block {
		if in.IsNest() {
			tallest = max(tallest, 1+height(in.Body), 1+height(in.Else))
		}
	}
	return tallest
}

func fitNesting(b *lir.Builder, spine []bool, block []*lir.Instr, room int) []*lir.Instr {
	return b.Nest(func() {
		for i, in := range block {
			switch {
			case height(block[i:i+1]) <= room:
				b.Add(in)
			case room > machineHeight:
				b.Add(in)
				in.Body, in.Else = fitNesting(b, spine, in.Body, room-1), fitNesting(b, spine, in.Else, room-1)
			default:
				buildMachine(b, spine, in)
			}
		}
	})
}

// machine runs the state whose number is in next. One on the spine branches only on the
// spine's conditions, so next stays uniform; its other nests get machines of their own.
type machine struct {
	*lir.Builder
	next    lir.Variable
	spine   []bool
	uniform bool
	// states holds the finished states' code in program order, which lets control fall through
	// from one to the next within a pass.
	states  []*lir.Instr
	current *lir.Instr
	labels  uint32
}

// The labels that end a machine: at the nest's end, or by an Exit from the loop around it.
const (
	doneLabel = iota
	escapeLabel
	firstLabel
)

func buildMachine(b *lir.Builder, spine []bool, nest *lir.Instr) {
	m := &machine{Builder: &lir.Builder{Kernel: b.Kernel}, spine: spine, uniform: spine[nest.ID], labels: firstLabel}
	escapes := exitsOuterLoop(nest)
	m.current = m.label()
	m.next = b.Declare("state", m.current)
	reachesEnd := m.sequence([]*lir.Instr{nest}, b.Word(escapeLabel))
	if reachesEnd {
		m.jump(b.Word(doneLabel))
	}
	m.begin(nil)
	b.Forever(func() {
		b.Block = m.states
		b.If(b.Apply(form.LtU32, b.Get(m.next), b.Word(firstLabel)), b.Exit)
	})
	if escapes {
		b.If(b.Apply(form.EqU32, b.Get(m.next), b.Word(escapeLabel)), b.Exit)
	}
}

func exitsOuterLoop(in *lir.Instr) bool {
	return in.Op == lir.Exit || in.Op == lir.If && (slices.ContainsFunc(in.Body, exitsOuterLoop) || slices.ContainsFunc(in.Else, exitsOuterLoop))
}

func (m *machine) label() *lir.Instr {
	m.labels++
	return m.Word(m.labels - 1)
}

func (m *machine) jump(label *lir.Instr) { m.Set(m.next, label) }

// begin finishes the current state and starts the one with this label.
func (m *machine) begin(label *lir.Instr) {
	code := m.Block
	m.Block = m.states
	m.Emit(lir.If, lir.Void, m.Apply(form.EqU32, m.Get(m.next), m.current)).Body = code
	m.states = m.Block
	m.Block = nil
	m.current = label
}

// sequence reports whether control can reach the end of the block. An Exit jumps to exit.
func (m *machine) sequence(block []*lir.Instr, exit *lir.Instr) bool {
	for i, in := range block {
		tall := height(block[i:i+1]) > leafHeight
		switch {
		case in.Op == lir.Exit:
			m.jump(exit)
			return false
		case in.Op == lir.Return:
			m.Add(in)
			return false
		case !tall && !exitsOuterLoop(in):
			m.Add(in)
		case m.uniform && !m.spine[in.ID]:
			buildMachine(m.Builder, m.spine, in)
		case in.Op == lir.If:
			m.branch(in, exit)
		default:
			m.loop(in)
		}
	}
	return true
}

func (m *machine) branch(in, exit *lir.Instr) {
	then, otherwise, after := m.label(), m.label(), m.label()
	m.jump(m.Select(in.Args[0], then, otherwise))
	arm := func(label *lir.Instr, block []*lir.Instr) {
		m.begin(label)
		reachesEnd := m.sequence(block, exit)
		if reachesEnd {
			m.jump(after)
		}
	}
	arm(then, in.Body)
	arm(otherwise, in.Else)
	m.begin(after)
}

func (m *machine) loop(in *lir.Instr) {
	pass, after := m.label(), m.label()
	body, counted := in.Body, in.Op == lir.Loop
	var counter lir.Variable
	var to *lir.Instr
	enter := func(value *lir.Instr) *lir.Instr { return m.Select(m.Apply(form.LtU32, value, to), pass, after) }
	if counted {
		counter, to = m.Declare(in.Name, in.Args[0]), in.Args[1]
		m.jump(enter(m.Get(counter)))
		m.begin(pass)
		m.GetAs(in, counter)
	} else {
		m.jump(pass)
		m.begin(pass)
	}
	repeats := m.sequence(body, after)
	switch {
	case repeats && counted:
		next := m.Apply(form.AddU32, in, m.Word(1))
		m.Set(counter, next)
		m.jump(enter(next))
	case repeats:
		m.jump(pass)
	}
	m.begin(after)
}
