package reference

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/reference/internal/code"
)

const (
	// batchSeats is how many invocations Lockstep aims to run together, from several workgroups if
	// those are small, as long as their registers and memory fit in batchBytes.
	batchSeats = 256
	batchBytes = 4 << 20
	// seatPadding keeps the columns from falling into the same cache sets.
	seatPadding = 16
	// pollWork is the number of steps, times seats, between two looks at the context.
	pollWork = 1 << 16
)

// span is a run of seats. A seat is an invocation's place in the batch.
type span struct{ from, to int }

// machine is one dispatch in progress.
type machine struct {
	*Kernel
	Options
	ctx    context.Context
	groups [3]uint32
	// groupCount and groupSeats are the workgroups of the dispatch and the invocations of each.
	groupCount uint64
	groupSeats int

	// batch holds the ids of the workgroups that are running.
	batch     [][3]uint32
	registers []uint32
	// ids are the inputs that change with the batch.
	ids []code.Input
	// view is the span that steps work on.
	view     catalog.Columns
	memories []memory
	// traced is the seat of the traced invocation, or -1.
	traced int

	queue  queue
	random *rand.Rand
	// atBarrier and teams say what the invocations that wait are waiting for.
	atBarrier bool
	teams     []team
	// now counts workgroups, and the barriers within one, for the race detector.
	now moment
	// sought is the race whose first access this run is to find.
	sought   *race
	work     int
	findings Findings
	err      error
}

func newMachine(ctx context.Context, k *Kernel, groups [3]uint32, buffers [][]byte, options Options) *machine {
	m := &machine{Kernel: k, Options: options, ctx: ctx, groups: groups, groupSeats: int(k.size[0] * k.size[1] * k.size[2])}
	// A dispatch too large to count would never end anyway.
	m.groupCount = min(dispatch.Product(groups), math.MaxInt64)
	m.batch = make([][3]uint32, m.batchGroups())
	seats := len(m.batch) * m.groupSeats
	m.view.Stride = seats + min(seats/seatPadding, seatPadding)
	m.registers = make([]uint32, max(k.code.Registers, 1)*m.view.Stride)
	m.random = rand.New(rand.NewPCG(options.Seed, 0))
	m.bindMemory(buffers)
	m.fillInputs()
	return m
}

func (m *machine) batchGroups() int {
	// One workgroup at a time makes the order of prints and asserts the same with every check.
	if m.Schedule != Lockstep || m.DetectRaces || len(m.code.Operands) > 0 {
		return 1
	}
	bytes := 1 + m.code.Registers*wordBytes*m.groupSeats
	for i := range m.buffers {
		b := &m.buffers[i]
		bytes += m.copiesPerGroup(b) * int(b.Count) * elementBytes(b)
	}
	return max(1, min(batchSeats/m.groupSeats, batchBytes/bytes, int(min(m.groupCount, batchSeats))))
}

func (m *machine) dispatch() {
	order := m.groupOrder()
	for done := uint64(0); done < m.groupCount && m.err == nil; done += uint64(len(m.batch)) {
		m.batch = m.batch[:min(uint64(len(m.batch)), m.groupCount-done)]
		for i := range m.batch {
			m.batch[i] = coordinates(order(done+uint64(i)), m.groups)
		}
		m.now = moment{group: order(done), epoch: 1}
		m.startBatch()
		if m.Schedule == Lockstep {
			m.runTogether()
		} else {
			m.runInTurns()
		}
	}
}

// coordinates splits a number into x, y and z, with x changing fastest.
func coordinates(n uint64, size [3]uint32) [3]uint32 {
	rows := n / uint64(size[0])
	return [3]uint32{uint32(n % uint64(size[0])), uint32(rows % uint64(size[1])), uint32(rows / uint64(size[1]))}
}

func (m *machine) seats() span { return span{0, len(m.batch) * m.groupSeats} }

// focus points the view at some seats.
func (m *machine) focus(seats span) {
	m.view.Words, m.view.Len = m.registers[seats.from:], seats.to-seats.from
}

// spend counts work, and now and then looks whether the run is cancelled.
func (m *machine) spend(work int) {
	if m.work += work; m.work > pollWork && m.err == nil {
		m.work, m.err = 0, m.ctx.Err()
	}
}

// runBlock runs a block's steps, and leaves the view on the seats.
func (m *machine) runBlock(block *code.Block, seats span) {
	m.focus(seats)
	view := &m.view
	m.spend((1 + len(block.Steps)) * view.Len)
	for i := 0; i < len(block.Steps) && m.err == nil; i++ {
		switch step := &block.Steps[i]; step.Action {
		case code.Compute:
			step.Compute(view, &step.Registers)
		case code.Copy:
			copy(view.Of(step.Registers[1]), view.Of(step.Registers[0]))
		case code.Choose:
			choose(view, &step.Registers)
		case code.Load, code.Store, code.Atomic:
			m.access(step, seats)
		case code.Note:
			if seats.from <= m.traced && m.traced < seats.to {
				m.trace(step, m.traced-seats.from)
			}
		case code.Debug:
			m.debug(step, seats)
		}
	}
}

func choose(view *catalog.Columns, r *[8]code.Register) {
	cond, yes, no, result := view.Of(r[0]), view.Of(r[1]), view.Of(r[2]), view.Of(r[3])
	for i := range cond {
		chosen, other := no[i], yes[i]
		if cond[i] != 0 {
			chosen = other
		}
		result[i] = chosen
	}
}
