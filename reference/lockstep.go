package reference

import (
	"cmp"
	"slices"

	"github.com/isobyte/isobyte/reference/internal/code"
)

// queue holds the seats that are ready to run, by block. Taking the earliest block first makes
// seats that parted at a branch meet again behind it.
type queue struct {
	ready [][]span
	// blocks counts the blocks with seats, of which none is before earliest.
	blocks, earliest int
	taken            []span
	// waiting holds the seats at a barrier.
	waiting []parked
}

type parked struct {
	block int
	seats span
}

func (q *queue) add(block int, seats span) {
	if len(q.ready[block]) == 0 {
		if q.blocks++; q.blocks == 1 || block < q.earliest {
			q.earliest = block
		}
	}
	q.ready[block] = append(q.ready[block], seats)
}

// take removes the earliest block's seats, and joins neighbours. They are valid until the next take.
func (q *queue) take() (block int, seats []span) {
	for len(q.ready[q.earliest]) == 0 {
		q.earliest++
	}
	q.blocks--
	block, seats = q.earliest, q.ready[q.earliest]
	q.ready[block], q.taken = q.taken[:0], seats
	if len(seats) == 1 {
		return block, seats
	}
	slices.SortFunc(seats, func(a, b span) int { return cmp.Compare(a.from, b.from) })
	joined := seats[:1]
	for _, next := range seats[1:] {
		if last := &joined[len(joined)-1]; last.to == next.from {
			last.to = next.to
		} else {
			joined = append(joined, next)
		}
	}
	return block, joined
}

// runTogether runs the batch in lockstep.
func (m *machine) runTogether() {
	q := &m.queue
	if q.ready == nil {
		q.ready = make([][]span, len(m.code.Blocks))
	}
	q.add(0, m.seats())
	for q.blocks > 0 && m.err == nil {
		number, ready := q.take()
		block := &m.code.Blocks[number]
		for _, seats := range ready {
			m.runBlock(block, seats)
			m.leaveBlock(block, seats)
		}
		if q.blocks == 0 {
			for _, w := range q.waiting {
				q.add(w.block, w.seats)
			}
			q.waiting = q.waiting[:0]
			m.meet()
		}
	}
}

func (m *machine) leaveBlock(block *code.Block, seats span) {
	switch block.Exit {
	case code.Jump:
		m.queue.add(block.Next, seats)
	case code.Wait:
		m.arrive(block, seats)
		m.queue.waiting = append(m.queue.waiting, parked{block.Next, seats})
	case code.Branch:
		for from, conds := seats.from, m.view.Of(block.Cond); len(conds) > 0; {
			next, alike := block.Next, slices.Index(conds, 0)
			if alike == 0 {
				next, alike = block.Otherwise, slices.IndexFunc(conds, func(cond uint32) bool { return cond != 0 })
			}
			if alike < 0 {
				alike = len(conds)
			}
			m.queue.add(next, span{from, from + alike})
			from, conds = from+alike, conds[alike:]
		}
	case code.End:
	}
}
