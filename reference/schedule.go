package reference

import (
	"fmt"
	"math/big"
	"math/bits"
	"slices"

	"github.com/isobyte/isobyte/reference/internal/code"
)

// Schedule is an order in which invocations run. All are allowed by the spec, so a run within its
// promise gives the same bytes under each.
type Schedule uint8

// The schedules.
const (
	// Lockstep runs many invocations a statement at a time. It is by far the fastest.
	Lockstep Schedule = iota
	// Forward runs the workgroups one by one, and in each the invocations one by one up to the
	// next barrier or exchange within teams, from first to last.
	Forward
	// Reverse is Forward from last to first.
	Reverse
	// Seeded shuffles the workgroups, and switches between invocations at random.
	Seeded
)

func (s Schedule) String() string {
	if s > Seeded {
		return fmt.Sprintf("Schedule(%d)", uint8(s))
	}
	return [...]string{"lockstep", "forward", "reverse", "seeded"}[s]
}

// longestTurn is how many blocks an invocation may run before the next gets a turn, so that one
// which polls an atomic cannot starve the one that it waits for.
const longestTurn = 1 << 14

// groupOrder gives the number of the workgroup to run at each place in the schedule.
func (m *machine) groupOrder() func(uint64) uint64 {
	switch count := m.groupCount; m.Schedule {
	case Reverse:
		return func(place uint64) uint64 { return count - 1 - place }
	case Seeded:
		first, stride := m.random.Uint64N(count), m.random.Uint64N(count)
		for !coprime(stride, count) {
			stride++
		}
		return func(place uint64) uint64 {
			high, low := bits.Mul64(place, stride)
			return (bits.Rem64(high, low, count) + first) % count
		}
	default:
		return func(place uint64) uint64 { return place }
	}
}

func coprime(a, b uint64) bool {
	return new(big.Int).GCD(nil, nil, new(big.Int).SetUint64(a), new(big.Int).SetUint64(b)).Uint64() == 1
}

// runner is an invocation and its next block.
type runner struct{ seat, block int }

// runInTurns runs one workgroup, an invocation at a time.
func (m *machine) runInTurns() {
	waiting := make([]runner, m.groupSeats)
	for seat := range waiting {
		waiting[seat].seat = seat
	}
	if m.Schedule == Reverse {
		slices.Reverse(waiting)
	}
	var ready []runner
	for ; len(waiting) > 0; m.meet() {
		ready, waiting = waiting, ready[:0]
		for len(ready) > 0 {
			if m.Schedule == Seeded {
				m.random.Shuffle(len(ready), func(i, j int) { ready[i], ready[j] = ready[j], ready[i] })
			}
			unfinished := ready[:0]
			for _, r := range ready {
				switch m.takeTurn(&r) {
				case code.Wait:
					waiting = append(waiting, r)
				case code.Jump, code.Branch:
					unfinished = append(unfinished, r)
				case code.End:
				}
			}
			ready = unfinished
		}
	}
}

// takeTurn runs an invocation for a while, and gives the exit of its last block.
func (m *machine) takeTurn(r *runner) (exit code.Exit) {
	turn := longestTurn
	if m.Schedule == Seeded {
		turn = 1 << m.random.IntN(7)
	}
	for ; turn > 0; turn-- {
		block := &m.code.Blocks[r.block]
		if m.runBlock(block, span{r.seat, r.seat + 1}); m.err != nil {
			return code.End
		}
		exit, r.block = block.Exit, block.Next
		if exit == code.Branch && m.view.Of(block.Cond)[0] == 0 {
			r.block = block.Otherwise
		}
		if exit == code.Wait {
			m.arrive(block, span{r.seat, r.seat + 1})
		}
		if exit == code.Wait || exit == code.End {
			break
		}
	}
	return exit
}
