// Package hostmem gives the runners that work on the CPU their memory and limits.
package hostmem

import (
	"math"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/internal/host/machine"
)

// Memory is zeroed, page-aligned memory off the Go heap, so C code may keep pointers
// into it and freeing returns it to the system at once.
type Memory struct {
	Bytes   []byte
	mapping []byte
}

// Allocate returns size bytes. Pages take no memory until they are touched.
func Allocate(size uint64) (driver.Memory, error) {
	if size == 0 {
		return &Memory{}, nil
	}
	m := &Memory{}
	if err := m.reserve(int(size)); err != nil {
		return nil, &driver.Error{Operation: "allocating memory", Log: err.Error()}
	}
	return m, nil
}

// Bytes returns the bound part of a Memory.
func Bytes(binding driver.Binding) []byte {
	return binding.Memory.(*Memory).Bytes[binding.Offset:][:binding.Size]
}

// Visible makes it a driver.VisibleMemory.
func (m *Memory) Visible() []byte { return m.Bytes }

func (m *Memory) Write(offset uint64, data []byte) error {
	copy(m.Bytes[offset:], data)
	return nil
}

func (m *Memory) Read(offset uint64, data []byte) error {
	copy(data, m.Bytes[offset:])
	return nil
}

// Free returns the memory to the system.
func (m *Memory) Free() {
	if m.mapping != nil {
		m.release()
	}
	*m = Memory{}
}

// Limits returns the limits of a CPU, which has none but its memory.
func Limits() driver.Limits {
	const none = math.MaxUint32
	return driver.Limits{
		WorkgroupSize: [3]uint32{none, none, none}, Invocations: none, WorkgroupBytes: none, Buffers: none,
		BufferBytes: machine.Memory(), MemoryBytes: machine.Memory(), Groups: [3]uint32{none, none, none},
	}
}
