package reference

import (
	"encoding/binary"
	"math"

	"github.com/isobyte/isobyte/internal/launch/element"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/reference/internal/code"
)

// memory is one buffer during a dispatch.
type memory struct {
	*ir.Buffer
	data []byte
	// starts gives each seat the offset of its copy of the buffer.
	starts []int
	length uint32
	size   int
	// scratch marks a buffer of which each workgroup or invocation has a copy.
	scratch bool
	// tally marks a buffer on which the order of atomics cannot show.
	tally bool
	// shadow is nil when no races are looked for, or none can happen here.
	shadow *shadow
}

// copiesPerGroup is 0 for a buffer that the whole dispatch shares.
func (m *machine) copiesPerGroup(b *ir.Buffer) int {
	return map[ir.Access]int{ir.Workgroup: 1, ir.Private: m.groupSeats}[b.Access]
}

func (m *machine) bindMemory(hosted [][]byte) {
	m.memories = make([]memory, len(m.buffers))
	shared := make([]int, m.seats().to)
	for i := range m.buffers {
		b := &m.buffers[i]
		bound := memory{Buffer: b, starts: shared, length: b.Len(), size: elementBytes(b), tally: m.code.Tallies[i]}
		if copies := m.copiesPerGroup(b); copies > 0 {
			bytes := int(bound.length) * bound.size
			bound.scratch, bound.data, bound.starts = true, make([]byte, len(m.batch)*copies*bytes), make([]int, len(shared))
			for seat := range bound.starts {
				bound.starts[seat] = seat * copies / m.groupSeats * bytes
			}
		} else if b.Access.Host() {
			bound.data, bound.length, hosted = hosted[0], uint32(len(hosted[0])/bound.size), hosted[1:]
		}
		for _, value := range b.Values {
			bound.data = binary.LittleEndian.AppendUint64(bound.data, value)[:len(bound.data)+bound.size]
		}
		if m.DetectRaces && b.Access.Writable() && b.Access != ir.Private {
			bound.shadow = &shadow{}
		}
		m.memories[i] = bound
	}
}

func (m *machine) access(step *code.Step, seats span) {
	memory, indices := &m.memories[step.Buffer], m.view.Of(step.Registers[0])
	if m.CheckBounds {
		if m.checkBounds(step, memory, indices, seats); m.err != nil {
			return
		}
	}
	starts := memory.starts[seats.from:seats.to]
	switch {
	case step.Action == code.Atomic:
		m.update(step, memory, indices, starts)
	case memory.size < wordBytes:
		memory.moveNarrow(step.Action, indices, starts, m.view.Of(step.Registers[1]))
	default:
		for word := range memory.size / wordBytes {
			if values := m.view.Of(step.Registers[1+word]); step.Action == code.Load {
				memory.load(word, indices, starts, values)
			} else {
				memory.store(word, indices, starts, values)
			}
		}
	}
	if memory.shadow != nil {
		m.watch(step, memory, indices, seats)
	}
}

func (b *memory) load(word int, indices []uint32, starts []int, values []uint32) {
	data, length, size, starts, values := b.data, b.length, b.size, starts[:len(indices)], values[:len(indices)]
	for i, index := range indices {
		var value uint32
		if index < length {
			at := starts[i] + int(index)*size + word*wordBytes
			value = binary.LittleEndian.Uint32(data[at : at+wordBytes : at+wordBytes])
		}
		values[i] = value
	}
}

func (b *memory) store(word int, indices []uint32, starts []int, values []uint32) {
	data, length, size, starts, values := b.data, b.length, b.size, starts[:len(indices)], values[:len(indices)]
	for i, index := range indices {
		if index < length {
			at := starts[i] + int(index)*size + word*wordBytes
			binary.LittleEndian.PutUint32(data[at:at+wordBytes:at+wordBytes], values[i])
		}
	}
}

// moveNarrow loads or stores elements of less than a word, as the low bytes of the values.
func (b *memory) moveNarrow(action code.Action, indices []uint32, starts []int, values []uint32) {
	for i, index := range indices {
		var held []byte
		if index < b.length {
			held = b.data[starts[i]+int(index)*b.size:][:b.size]
		}
		var word [wordBytes]byte
		if action == code.Load {
			copy(word[:], held)
			values[i] = binary.LittleEndian.Uint32(word[:])
		} else {
			binary.LittleEndian.PutUint32(word[:], values[i])
			copy(held, word[:])
		}
	}
}

func (m *machine) update(step *code.Step, b *memory, indices []uint32, starts []int) {
	values, expected, results := m.view.Of(step.Registers[1]), m.view.Of(step.Registers[2]), m.view.Of(step.Registers[3])
	for i, index := range indices {
		var old uint32
		if index < b.length {
			held := b.data[starts[i]+int(index)*wordBytes:][:wordBytes]
			old = binary.LittleEndian.Uint32(held)
			binary.LittleEndian.PutUint32(held, uint32(step.Update(uint64(old), uint64(values[i]), uint64(expected[i]))))
		}
		results[i] = old
	}
}

func (m *machine) checkBounds(step *code.Step, b *memory, indices []uint32, seats span) {
	for i, index := range indices {
		if seat := seats.from + i; index >= b.length {
			fault := &BoundsError{Buffer: b.Name, Touch: m.touch(step.Node, m.batch[seat/m.groupSeats], seat)}
			fault.Index, _ = b.locate(index)
			// The text form sends each access that misses a struct to this word, so that none can wrap.
			if b.Struct != nil && index == math.MaxUint32 {
				fault.Index, fault.IndexUnknown = index, true
			}
			fault.Length, _ = b.locate(b.length)
			m.err = fault
			return
		}
	}
}

// locate turns an index into the one that the program's author knows, which may count structs.
func (b *memory) locate(index uint32) (_ uint32, field string) {
	return element.Locate(b.Buffer, uint64(index)*uint64(b.size))
}

func (m *machine) touch(n ir.Node, group [3]uint32, seat int) Touch {
	return Touch{Variant: n.Variant(), Pos: n.Pos(), Invocation: m.invocationID(group, seat)}
}
