package reference

import (
	"github.com/isobyte/isobyte/internal/base/limit"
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

// moment is a stretch between two barriers of one workgroup. Epochs count from 1.
type moment struct{ group, epoch uint64 }

// witness is a remembered access. The zero value is none. Each element of a large output has one,
// so it packs the epoch, the lane and the site into a word.
type witness struct{ group, packed uint64 }

// The bits that hold any lane and any site. The epoch gets the rest, and wraps after 2^37 barriers
// in one workgroup.
const (
	laneBits = 10
	siteBits = 17

	_ = uint(1<<laneBits-limit.Invocations) + uint(1<<siteBits-limit.Nodes)
)

func newWitness(at moment, lane, site int) witness {
	return witness{at.group, (at.epoch<<laneBits|uint64(lane))<<siteBits | uint64(site)}
}

func (w witness) epoch() uint64 { return w.packed >> (laneBits + siteBits) }
func (w witness) lane() int     { return int(w.packed >> siteBits % (1 << laneBits)) }
func (w witness) site() int     { return int(w.packed % (1 << siteBits)) }

const pageElements = 256

// shadow remembers two witnesses for each element and use, in pages made on first touch.
//
// Two are enough, since workgroups run one by one. A witness from an earlier workgroup conflicts
// with whatever comes later, so it stays. Within an epoch, an invocation conflicts with at least
// one of any two others.
type shadow [uses][2][]*[pageElements]witness

func (s *shadow) peek(u use, slot int, index uint32) witness {
	if pages, page := s[u][slot], int(index/pageElements); page < len(pages) && pages[page] != nil {
		return pages[page][index%pageElements]
	}
	return witness{}
}

func (s *shadow) keep(u use, slot int, index uint32, w witness) {
	pages, page := &s[u][slot], int(index/pageElements)
	if missing := page + 1 - len(*pages); missing > 0 {
		*pages = append(*pages, make([]*[pageElements]witness, missing)...)
	}
	if (*pages)[page] == nil {
		(*pages)[page] = new([pageElements]witness)
	}
	(*pages)[page][index%pageElements] = w
}

// watch looks for races in an access that has just run.
func (m *machine) watch(step *code.Step, b *memory, indices []uint32, lanes span) {
	for i, index := range indices {
		if index < b.length && m.err == nil {
			m.observe(b, index, m.useOf(step, i), newWitness(m.now, lanes.from+i, step.Site))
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

// unordered reports whether no barrier stands between two accesses to one copy of a buffer.
func (b *memory) unordered(earlier, now witness) bool {
	if earlier.group != now.group {
		return earlier != witness{} && !b.scratch
	}
	return earlier.epoch() == now.epoch()
}

func (m *machine) observe(b *memory, index uint32, u use, now witness) {
	conflicts := func(earlier witness) bool {
		return b.unordered(earlier, now) && (earlier.group != now.group || earlier.lane() != now.lane())
	}
	for other := range uses {
		if !u.writes() && !other.writes() || b.shadow[other][0] == nil {
			continue
		}
		earlier := b.shadow.peek(other, 0, index)
		if !conflicts(earlier) {
			earlier = b.shadow.peek(other, 1, index)
		}
		switch {
		case !conflicts(earlier):
		case u.atomic() && other.atomic():
			m.findings.Contended = true
			m.findings.orderMayShow = m.findings.orderMayShow || !b.tally
		default:
			m.err = &RaceError{Buffer: b.Name, Element: index, First: m.touchOf(earlier), Second: m.touchOf(now), SameWorkgroup: earlier.group == now.group}
			return
		}
	}
	if first := b.shadow.peek(u, 0, index); !b.unordered(first, now) {
		b.shadow.keep(u, 0, index, now)
	} else if first.group == now.group && first.lane() != now.lane() {
		b.shadow.keep(u, 1, index, now)
	}
}

func (m *machine) touchOf(w witness) Touch {
	return m.touch(m.code.Sites[w.site()], coordinates(w.group, m.groups), w.lane())
}
