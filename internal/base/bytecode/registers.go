package bytecode

import (
	"cmp"
	"slices"
)

// register is a name for a value. It holds anything until it is set, since it shares its slot.
type register struct {
	name, kind  string
	isParameter bool
	// start and end are the places of its declaration and its last use. loop is the place of the last
	// outermost loop that uses it and does not declare it, or 0.
	start, end, loop int
	slot             *slot
}

// slot is a register of the machine.
type slot struct {
	kind    string
	number  int
	holders []*register
}

// frame is the registers of one function.
type frame struct {
	registers []*register
	byName    map[string]*register
	// loopEnds maps the place of each loop to that of its end.
	loopEnds map[int]int
	// parameters come first in the numbering, and then the locals, type by type.
	parameters, locals []*slot
}

// giveSlots lets registers of one type share a slot unless they are alive at once. Machines bound
// the number of slots, and compile slowly when there are many.
func (f *frame) giveSlots() {
	var locals []*register
	for _, r := range f.registers {
		if r.isParameter {
			r.slot = &slot{kind: r.kind, holders: []*register{r}}
			f.parameters = append(f.parameters, r.slot)
			continue
		}
		r.end = max(r.end, f.loopEnds[r.loop])
		locals = append(locals, r)
	}
	byEnd := slices.SortedStableFunc(slices.Values(locals), func(a, b *register) int { return cmp.Compare(a.end, b.end) })
	free := map[string][]*slot{}
	for _, r := range locals {
		for ; byEnd[0].end < r.start; byEnd = byEnd[1:] {
			free[byEnd[0].kind] = append(free[byEnd[0].kind], byEnd[0].slot)
		}
		if idle := free[r.kind]; len(idle) > 0 {
			r.slot, free[r.kind] = idle[len(idle)-1], idle[:len(idle)-1]
		} else {
			r.slot = &slot{kind: r.kind}
			f.locals = append(f.locals, r.slot)
		}
		r.slot.holders = append(r.slot.holders, r)
	}
	slices.SortStableFunc(f.locals, func(a, b *slot) int { return cmp.Compare(a.kind, b.kind) })
	for number, s := range slices.Concat(f.parameters, f.locals) {
		s.number = number
	}
}

// runs splits the locals by type.
func (f *frame) runs() (runs [][]*slot) {
	start := 0
	for i, s := range f.locals {
		if i+1 == len(f.locals) || f.locals[i+1].kind != s.kind {
			runs, start = append(runs, f.locals[start:i+1]), i+1
		}
	}
	return runs
}
