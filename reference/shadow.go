package reference

import (
	"unsafe"

	"github.com/isobyte/isobyte/internal/base/limit"
)

// moment is a stretch between two barriers of one workgroup. Epochs count from 1.
type moment struct{ group, epoch uint64 }

// mark says who has used an element in one way. Each element of a large output has some, so a mark
// holds only enough to see a race; a second run finds the access that it stands for.
type mark uint16

const (
	// seatField holds 0, one more than the only seat of this epoch, or severalSeats.
	seatField    mark = 1<<11 - 1
	severalSeats      = seatField
	thisGroup    mark = 1 << 11
	earlierGroup mark = 1 << 12

	_ = severalSeats - 1 - limit.Invocations
)

func markOf(seat int) mark { return mark(seat + 1) }

// unordered reports whether the mark stands for another invocation, with no barrier since.
func (m mark) unordered(seat int) bool {
	return m&earlierGroup != 0 || m&seatField != 0 && m&seatField != markOf(seat)
}

func (m mark) with(seat int) mark {
	if m&seatField == 0 || m&seatField == markOf(seat) {
		return m | markOf(seat) | thisGroup
	}
	return m | severalSeats
}

const pageElements = 64

// page holds marks as they stood at one moment, so that a barrier need not visit every element.
type page struct {
	at    moment
	marks [pageElements]mark
}

// age brings the marks up to a later moment. Workgroups run one by one, and each has scratch
// buffers of its own.
func (p *page) age(now moment, scratch bool) {
	switch {
	case p.at.group == now.group:
		for i := range p.marks {
			p.marks[i] &^= seatField
		}
	case scratch:
		clear(p.marks[:])
	default:
		for i, m := range &p.marks {
			if m != 0 {
				p.marks[i] = earlierGroup
			}
		}
	}
	p.at = now
}

// shadow holds a buffer's marks for each use, from the first time that it is used so.
type shadow [uses][]page

func pagesFor(elements uint64) uint64 { return elements/pageElements + 1 }

// shadowBytes is the most that the shadow of so many elements takes.
func shadowBytes(elements uint64) uint64 {
	return uint64(uses) * pagesFor(elements) * uint64(unsafe.Sizeof(page{}))
}

func (b *memory) markAt(u use, index uint32, now moment) *mark {
	if b.shadow[u] == nil {
		b.shadow[u] = make([]page, pagesFor(uint64(b.length)))
	}
	p := &b.shadow[u][index/pageElements]
	if p.at != now {
		p.age(now, b.scratch)
	}
	return &p.marks[index%pageElements]
}
