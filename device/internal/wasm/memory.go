package wasm

import (
	"cmp"
	"slices"

	"github.com/tetratelabs/wazero/experimental"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/device/internal/hostmem"
	"github.com/isobyte/isobyte/internal/host/machine"
)

const (
	pageBytes = 64 << 10
	// mostPages is one short of all that 32 bits address, since wazero holds the length in 32 bits.
	mostPages = 1<<16 - 1
)

// space is the one linear memory of a device: all its kernels see all its buffers.
type space struct {
	bytes []byte
	// blocks are in the order of their addresses.
	blocks []*block
}

// block is whole pages of a space.
type block struct {
	hostmem.Memory
	space   *space
	address uint64
}

func newSpace() (*space, error) {
	// Under `ulimit -v`, the other half is left to Go.
	room, _ := machine.Room()
	bytes, err := hostmem.Reserve(min(mostPages, room/2/pageBytes) * pageBytes)
	if err != nil {
		return nil, &driver.Error{Operation: "reserving WebAssembly's memory", Log: err.Error()}
	}
	return &space{bytes: bytes}, nil
}

// allocate takes the first gap that is large enough.
func (s *space) allocate(size uint64) (*block, error) {
	size = (max(size, 1) + pageBytes - 1) / pageBytes * pageBytes
	var start, largest uint64
	for i := 0; ; i++ {
		end := uint64(len(s.bytes))
		if i < len(s.blocks) {
			end = s.blocks[i].address
		}
		if end-start >= size {
			return s.take(i, start, size)
		}
		largest = max(largest, end-start)
		if i == len(s.blocks) {
			return nil, &driver.LimitError{
				Name: "free bytes in a row of WebAssembly's 32-bit memory", Need: size, Maximum: largest,
				Fix: "use smaller buffers, close those that are done with, or choose the target c",
			}
		}
		start = end + uint64(len(s.blocks[i].Bytes))
	}
}

func (s *space) take(place int, address, size uint64) (*block, error) {
	b := &block{Memory: hostmem.Memory{Bytes: s.bytes[address:][:size]}, space: s, address: address}
	if err := hostmem.Commit(b.Bytes); err != nil {
		return nil, &driver.Error{Operation: "allocating memory", Log: err.Error()}
	}
	s.blocks = slices.Insert(s.blocks, place, b)
	return b, nil
}

func (b *block) Free() {
	hostmem.Decommit(b.Bytes)
	place, _ := slices.BinarySearchFunc(b.space.blocks, b.address, func(other *block, address uint64) int { return cmp.Compare(other.address, address) })
	b.space.blocks = slices.Delete(b.space.blocks, place, place+1)
}

// loan gives wazero a space as the memory of one module. The space outlives the module.
type loan []byte

func (l loan) Allocate(_, _ uint64) experimental.LinearMemory { return l }
func (l loan) Reallocate(size uint64) []byte                  { return l[:size] }
func (loan) Free()                                            {}
