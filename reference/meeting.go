package reference

import (
	"slices"

	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/reference/internal/code"
)

// arrive notes that some seats wait at the end of a block.
func (m *machine) arrive(block *code.Block, seats span) {
	if block.Exchange == nil {
		m.atBarrier = true
		return
	}
	if m.teams == nil {
		m.teams = make([]team, m.view.Stride/limit.Team)
	}
	for seat := seats.from; seat < seats.to; seat++ {
		t := &m.teams[seat/limit.Team]
		t.exchange = block.Exchange
		t.present |= 1 << (seat % limit.Team)
	}
}

// meet ends a wait, once every invocation that has not returned has arrived. Only a barrier starts
// a new epoch, so the race detector sees that teams order no memory.
func (m *machine) meet() {
	if m.atBarrier {
		m.atBarrier = false
		m.now.epoch++
	}
	for i, t := range m.teams {
		if t.present != 0 {
			m.focus(span{i * limit.Team, (i + 1) * limit.Team})
			m.exchange(t)
		}
	}
	clear(m.teams)
}

// team is where the invocations of one team wait. Validation makes that one place.
type team struct {
	exchange *code.Exchange
	// present has a bit for each team lane that has not returned.
	present uint32
}

func (t team) has(lane uint32) bool { return t.present>>lane&1 != 0 }

// exchange works on the team that is in view.
func (m *machine) exchange(t team) {
	for word, register := range t.exchange.Given {
		given, taken := m.view.Of(register), m.view.Of(t.exchange.Taken[word])
		if t.exchange.Ballot {
			copy(taken, slices.Repeat([]uint32{t.ballot(given)}, limit.Team))
			continue
		}
		for i, lane := range m.view.Of(t.exchange.Lane) {
			taken[i] = 0
			if from := lane % limit.Team; t.has(from) {
				taken[i] = given[from]
			}
		}
	}
}

func (t team) ballot(conds []uint32) (votes uint32) {
	for lane, cond := range conds {
		if cond != 0 {
			votes |= 1 << lane
		}
	}
	return votes & t.present
}
