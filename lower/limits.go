package lower

import "fmt"

// Limit is a bound that a target's API sets unless the host asks it for more.
type Limit struct {
	// Name is the API's name for it.
	Name    string
	Of      Measure
	Default uint32
}

// Measure is something of which a kernel needs an amount.
type Measure string

// The measures that a target file can name.
const (
	Buffers        Measure = "buffers"
	Invocations    Measure = "invocations"
	SizeX          Measure = "size_x"
	SizeY          Measure = "size_y"
	SizeZ          Measure = "size_z"
	WorkgroupBytes Measure = "workgroup_bytes"
)

// Need gives how much of a measure the kernel takes.
func (m *Manifest) Need(of Measure) uint32 {
	size := m.WorkgroupSize
	return map[Measure]uint32{
		Buffers: uint32(len(m.Buffers())), Invocations: size[0] * size[1] * size[2],
		SizeX: size[0], SizeY: size[1], SizeZ: size[2], WorkgroupBytes: m.WorkgroupBytes,
	}[of]
}

// Excess is a default limit that a kernel passes.
type Excess struct {
	Limit
	Need uint32
}

func (e Excess) String() string {
	return fmt.Sprintf("the code needs %s of %d, and the default is %d", e.Name, e.Need, e.Default)
}

// Excesses lists the default limits that a host must raise before it can run a kernel.
func (t *Table) Excesses(m *Manifest) (passed []Excess) {
	for _, limit := range t.DefaultLimits {
		if need := m.Need(limit.Of); need > limit.Default {
			passed = append(passed, Excess{Limit: limit, Need: need})
		}
	}
	return passed
}
