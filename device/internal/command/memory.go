package command

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/device/internal/hostmem"
)

// memory is private until a runner has asked for shared memory, which gets no huge pages and is
// slower to touch. A buffer from before then moves once.
type memory struct {
	bytes   []byte
	release func()
	// name is that by which a runner maps the bytes. It is empty while they are private.
	name string
	// borrowers are the runners that may have them mapped.
	borrowers []*process
}

func (d *device) Allocate(size uint64) (driver.Memory, error) {
	if d.sharing && size > 0 {
		return allocateShared(int(size))
	}
	private, err := hostmem.Allocate(size)
	if err != nil {
		return nil, err
	}
	return &memory{bytes: hostmem.Bytes(driver.Binding{Memory: private, Size: size}), release: private.Free}, nil
}

func allocateShared(size int) (*memory, error) {
	m, err := mapShared(size)
	if err != nil {
		return nil, &driver.Error{Operation: "allocating shared memory", Log: err.Error()}
	}
	return m, nil
}

// lend gives the part that tells a runner how to map the memory.
func (m *memory) lend(to *process) ([]byte, error) {
	if len(m.bytes) == 0 {
		return nil, nil
	}
	if m.name == "" {
		shared, err := allocateShared(len(m.bytes))
		if err != nil {
			return nil, err
		}
		copy(shared.bytes, m.bytes)
		m.release()
		*m = *shared
	}
	m.borrowers = slices.DeleteFunc(m.borrowers, func(p *process) bool { return p == to || !p.alive() })
	m.borrowers = append(m.borrowers, to)
	return m.part(), nil
}

func (m *memory) part() []byte {
	return append(binary.LittleEndian.AppendUint64(nil, uint64(len(m.bytes))), m.name...)
}

func (m *memory) Visible() []byte { return m.bytes }

func (m *memory) Write(offset uint64, data []byte) error {
	copy(m.bytes[offset:], data)
	return nil
}

func (m *memory) Read(offset uint64, data []byte) error {
	copy(data, m.bytes[offset:])
	return nil
}

func (m *memory) Free() {
	for _, p := range m.borrowers {
		if p.alive() {
			p.unmap(m.part())
		}
	}
	m.release()
	*m = memory{}
}

// unmap stops a runner that does not let go, since a later buffer may have the same name.
func (p *process) unmap(part []byte) {
	ctx, cancel := context.WithTimeout(context.Background(), exitGrace)
	defer cancel()
	if p.request(ctx, verbUnmap, [][]byte{part}, nil) != nil {
		p.stop()
	}
}
