package sample

import (
	"slices"

	"github.com/isobyte/isobyte/ir"
)

// memory is a buffer, and how the program is using it.
type memory struct {
	ir.Buffer
	// reach is the length that the program's indexes aim at.
	reach uint32
	// tiled gives each workgroup its own stretch of a host buffer, so that barriers order all of its uses.
	tiled bool
	// literal keeps the indexes of a private array constant.
	literal bool
	// unread is set from a write until the next load.
	touched, unread bool
	claim           claim
}

// claim is a way to use a writable buffer without a race. All accesses between two barriers keep
// to one claim. Nothing orders workgroups, so a host buffer that is not tiled keeps its first.
type claim struct {
	mode mode
	// spread says which elements an invocation owns.
	spread spread
	// atomic is the one operator that all invocations contend with.
	atomic ir.AtomicOp
	// writer is the id of the one invocation that stores.
	writer uint32
}

type mode uint8

const (
	unclaimed mode = iota
	reading
	owning
	contending
	writingAlone
	// closed stands where paths with different claims meet. It allows nothing.
	closed
)

type use struct {
	memory *memory
	claim  claim
}

func (m *memory) shared() bool { return m.Access.Writable() && m.Access != ir.Private }

// local reports whether only one workgroup touches each element.
func (m *memory) local() bool { return m.tiled || m.Access == ir.Workgroup }

func (m *memory) allows(wanted mode) bool {
	return m.claim.mode == unclaimed || m.claim.mode == wanted
}

// take notes an access in this mode, drawing the claim's details if it is the first.
func (g *generator) take(m *memory, wanted mode) claim {
	if m.claim.mode == unclaimed {
		m.claim.mode = wanted
		switch wanted {
		case owning:
			m.claim.spread = g.drawSpread(m)
		case contending:
			m.claim.atomic = pick(g.dice, g.commutingAtomics(m)...)
		case writingAlone:
			m.claim.writer = pick(g.dice, 0, 0, g.owners(m)-1, g.Uint32N(g.owners(m)))
		}
	}
	g.claims = append(g.claims, use{m, m.claim})
	return m.claim
}

func (g *generator) commutingAtomics(m *memory) []ir.AtomicOp {
	return slices.DeleteFunc(g.atomics(m), func(op ir.AtomicOp) bool { return !commuting()[op] })
}

func (c claim) meet(other claim) claim {
	switch {
	case c.mode == unclaimed:
		return other
	case other.mode == unclaimed || c == other:
		return c
	}
	return claim{mode: closed}
}

// standing gives the claims that a barrier would end.
func (g *generator) standing() (uses []use) {
	for _, m := range g.memories {
		if m.local() {
			uses = append(uses, use{m, m.claim})
		}
	}
	return uses
}

func restore(uses []use) {
	for _, u := range uses {
		u.memory.claim = u.claim
	}
}

// merge adds the claims of another path that leads here.
func merge(uses []use) {
	for _, u := range uses {
		u.memory.claim = u.memory.claim.meet(u.claim)
	}
}

// conflicts reports whether a standing claim forbids one of these uses.
func conflicts(uses []use) bool {
	return slices.ContainsFunc(uses, func(u use) bool { return u.memory.claim.meet(u.claim).mode == closed })
}

func (g *generator) barrier() {
	g.emit(ir.NewBarrier())
	g.endClaims()
}

// endClaims follows a statement that acts as a barrier.
func (g *generator) endClaims() {
	g.barriers++
	for _, u := range g.standing() {
		u.memory.claim = claim{}
	}
}
