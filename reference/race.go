package reference

import (
	"context"
	"errors"

	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/reference/internal/code"
)

// use is how an element is touched.
type use uint8

const (
	read use = iota
	write
	// atomicRead is a CompareExchange that fails.
	atomicRead
	atomicWrite
	uses
)

func (u use) writes() bool { return u == write || u == atomicWrite }
func (u use) atomic() bool { return u == atomicRead || u == atomicWrite }

// witness is one access to an element.
type witness struct {
	at         moment
	seat, site int
}

// race ends a run whose marks show one.
type race struct {
	buffer  *ir.Buffer
	element uint32
	// earlier is the use of the first access, which is not known yet.
	earlier use
	second  witness
}

func (*race) Error() string { return "data race" }

// detector runs one dispatch, again and again if need be, and looks for races.
type detector struct {
	kernel *Kernel
	groups [3]uint32
	// initial holds the buffers as they were before the dispatch. Finding a race uses it up.
	initial [][]byte
	// shadows is indexed by buffer. Each run takes over the memory of the one before.
	shadows []shadow
}

func (k *Kernel) newDetector(groups [3]uint32, buffers [][]byte) *detector {
	return &detector{kernel: k, groups: groups, initial: copyOutputs(k.hostBuffers(), buffers), shadows: make([]shadow, len(k.buffers))}
}

// run takes buffers that hold the initial contents.
func (d *detector) run(ctx context.Context, buffers [][]byte, options Options) (Findings, error) {
	options.DetectRaces = true
	m := newMachine(ctx, d.kernel, d.groups, buffers, options)
	for i := range m.memories {
		if m.memories[i].shadow != nil {
			m.memories[i].shadow = &d.shadows[i]
		}
		for _, pages := range d.shadows[i] {
			clear(pages)
		}
	}
	m.dispatch()
	found, raced := errors.AsType[*race](m.err)
	if !raced {
		return m.findings, m.err
	}
	// Every schedule repeats itself, so the same run meets the first access on its way to the second.
	options.Trace, options.Print = nil, nil
	replay := newMachine(ctx, d.kernel, d.groups, d.initial, options)
	replay.sought = found
	replay.dispatch()
	return m.findings, replay.err
}

// watch looks for races in an access that has just run.
func (m *machine) watch(step *code.Step, b *memory, indices []uint32, seats span) {
	for i, index := range indices {
		if index >= b.length || m.err != nil {
			continue
		}
		now := witness{m.now, seats.from + i, step.Site}
		if m.sought == nil {
			m.observe(b, index, m.useOf(step, i), now)
		} else if m.sought.buffer == b.Buffer && m.sought.element == index && m.sought.earlier == m.useOf(step, i) {
			m.accuse(b, now)
		}
	}
}

func (m *machine) useOf(step *code.Step, i int) use {
	atomic, isAtomic := step.Node.(*ir.Atomic)
	switch {
	case step.Action == code.Load:
		return read
	case !isAtomic:
		return write
	case atomic.Op.Compares() && m.view.Of(step.Registers[2])[i] != m.view.Of(step.Registers[3])[i]:
		return atomicRead
	}
	return atomicWrite
}

func (m *machine) observe(b *memory, index uint32, u use, now witness) {
	for other := range uses {
		if !u.writes() && !other.writes() || b.shadow[other] == nil || !b.markAt(other, index, now.at).unordered(now.seat) {
			continue
		}
		if !u.atomic() || !other.atomic() {
			m.err = &race{buffer: b.Buffer, element: index, earlier: other, second: now}
			return
		}
		m.findings.Contended = true
		m.findings.orderMayShow = m.findings.orderMayShow || !b.tally
	}
	own := b.markAt(u, index, now.at)
	*own = own.with(now.seat)
}

// accuse ends the run if nothing orders first and the second access of the race that is sought.
func (m *machine) accuse(b *memory, first witness) {
	second := m.sought.second
	sameGroup := first.at.group == second.at.group
	if !sameGroup && !b.scratch || first.at == second.at && first.seat != second.seat {
		index, field := b.locate(m.sought.element)
		m.err = &RaceError{Buffer: b.Name, Element: index, Field: field, First: m.touchOf(first), Second: m.touchOf(second), SameWorkgroup: sameGroup}
	}
}

func (m *machine) touchOf(w witness) Touch {
	return m.touch(m.code.Sites[w.site], coordinates(w.at.group, m.groups), w.seat)
}
