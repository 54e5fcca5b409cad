package reference

import "github.com/isobyte/isobyte/reference/internal/code"

func fill(column []uint32, value uint32) {
	for i := range column {
		column[i] = value
	}
}

// fillInputs sets the registers that stay the same for the whole dispatch. An invocation id starts
// as the local id, to which each batch adds its distance from the one before.
func (m *machine) fillInputs() {
	m.focus(m.seats())
	for _, input := range m.code.Inputs {
		switch column := m.view.Of(input.Register); input.Kind {
		case code.Literal:
			fill(column, input.Of)
		case code.BufLen:
			fill(column, m.memories[input.Of].length)
		case code.NumWorkgroups:
			fill(column, m.groups[input.Of])
		case code.LocalID, code.InvocationID:
			for seat := range column {
				column[seat] = m.localID(seat)[input.Of]
			}
			if input.Kind == code.InvocationID {
				m.ids = append(m.ids, input)
			}
		case code.WorkgroupID:
			m.ids = append(m.ids, input)
		}
	}
}

// startBatch sets the ids and zeroes the memory of the workgroups in m.batch.
func (m *machine) startBatch() {
	m.traced = -1
	for i, group := range m.batch {
		m.focus(span{i * m.groupSeats, (i + 1) * m.groupSeats})
		for _, input := range m.ids {
			column, axis := m.view.Of(input.Register), input.Of
			if input.Kind == code.WorkgroupID {
				fill(column, group[axis])
				continue
			}
			// The first seat of a workgroup has local id 0.
			distance := group[axis]*m.size[axis] - column[0]
			for seat := range column {
				column[seat] += distance
			}
		}
		if m.Trace != nil {
			m.findTraced(group, i*m.groupSeats)
		}
	}
	for i := range m.memories {
		if memory := &m.memories[i]; memory.scratch {
			clear(memory.data)
			m.spend(len(memory.data) / 64)
		}
	}
}

func (m *machine) localID(seat int) [3]uint32 { return coordinates(uint64(seat%m.groupSeats), m.size) }

func (m *machine) invocationID(group [3]uint32, seat int) [3]uint32 {
	id := m.localID(seat)
	for axis := range id {
		id[axis] += group[axis] * m.size[axis]
	}
	return id
}

func (m *machine) findTraced(group [3]uint32, firstSeat int) {
	seat := 0
	for axis := 2; axis >= 0; axis-- {
		id, size := m.TraceInvocation[axis], m.size[axis]
		if id/size != group[axis] {
			return
		}
		seat = seat*int(size) + int(id%size)
	}
	m.traced = firstSeat + seat
}
