package lir

import "github.com/isobyte/isobyte/internal/base/reuse"

// slabLength is the least number of elements that are allocated at once.
const slabLength = 256

// storage is the memory of a kernel's instructions.
type storage struct {
	instrs       arena[Instr]
	args, blocks arena[*Instr]
}

var idleStorage reuse.Pool[storage]

// arena hands out zeroed elements from slabs.
type arena[T any] struct {
	slabs [][]T
	// used counts the slabs that have been started, and free is the rest of the last.
	used int
	free []T
}

func (a *arena[T]) take(n int) []T {
	if len(a.free) < n {
		if a.used == len(a.slabs) {
			a.slabs = append(a.slabs, nil)
		}
		if len(a.slabs[a.used]) < n {
			a.slabs[a.used] = make([]T, max(n, slabLength))
		}
		a.free = a.slabs[a.used]
		a.used++
	}
	taken := a.free[:n:n]
	a.free = a.free[n:]
	return taken
}

func (a *arena[T]) reset() {
	for i, slab := range a.slabs[:a.used] {
		if i == a.used-1 {
			slab = slab[:len(slab)-len(a.free)]
		}
		clear(slab)
	}
	a.used, a.free = 0, nil
}

func (c *Code) memory() *storage {
	if c.storage == nil {
		c.storage = idleStorage.Get()
	}
	return c.storage
}

// NewBlock gives an empty block with room for some instructions.
func (c *Code) NewBlock(room int) []*Instr { return c.memory().blocks.take(room)[:0] }

// Release lets a later kernel have this one's memory. None of its instructions may be used afterwards.
func (c *Code) Release() {
	if c.storage != nil {
		c.storage.instrs.reset()
		c.storage.args.reset()
		c.storage.blocks.reset()
		idleStorage.Put(c.storage)
	}
	*c = Code{}
}
