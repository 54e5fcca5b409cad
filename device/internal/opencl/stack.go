package opencl

import (
	"bytes"
	"runtime"
	"sync"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/internal/host/machine"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/ir"
)

// PoCL keeps each invocation's private memory, and its values that live across a barrier, on the
// stack of the thread that runs the workgroup, and does not check that they fit. So its threads
// start with large stacks, and a kernel that might pass even those is refused.

// threadStackBytes is address space: only the pages that a kernel touches take memory.
var threadStackBytes = sync.OnceValue(func() uint64 {
	const least, most = 8 << 20, 1 << 30
	room, _ := machine.Room()
	return max(least, min(most, min(machine.Memory()/2, room/8)/uint64(runtime.NumCPU())))
})

const (
	// valueBytes is the size of the widest value, of which a statement defines at most one.
	valueBytes = 16
	// driverStackBytes is left for the driver's own frames.
	driverStackBytes = 1 << 20
)

func (d *device) checkStack(program driver.Program) error {
	if d.stackBytes == 0 {
		return nil
	}
	each := uint64(ir.Private.MaxBytes()) + valueBytes*uint64(bytes.Count(program.Code, []byte(";")))
	need := driverStackBytes + each*dispatch.Product(program.Manifest.WorkgroupSize)
	if need <= d.stackBytes {
		return nil
	}
	return &driver.LimitError{
		Name: "bytes of stack per workgroup", Need: need, Maximum: d.stackBytes,
		Fix: "use a smaller workgroup or less unrolled code, or choose another target",
	}
}
