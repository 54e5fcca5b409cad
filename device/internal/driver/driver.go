// Package driver is the interface between package device and its runners.
//
// A runner does only what its API forces on it. Package device checks every
// argument, builds the parameter block, splits large dispatches and makes one call
// at a time, so a runner needs no lock and never sees an empty buffer or dispatch.
package driver

import (
	"context"
	"encoding/binary"
	"slices"
	"strings"
	"time"

	"github.com/isobyte/isobyte/lower"
)

// Device is an open driver.
type Device interface {
	Traits() Traits
	Load(ctx context.Context, program Program) (Kernel, error)
	// Allocate returns zeroed memory. Unless Traits.ExactBuffers is set, size is a
	// positive multiple of 16.
	Allocate(size uint64) (Memory, error)
	// Close is called after every Kernel and Memory has been freed.
	Close()
}

// Traits describes a Device.
type Traits struct {
	// Name names the device and the driver with its version.
	Name string
	// Version holds whatever else tells this driver from another of that name.
	Version string
	GPU     bool
	Limits  Limits
	// Granted lists the requests that the driver granted, of those under `ask` in spec/features.yaml.
	Granted Grants
	// Interruptible says that Load and Run return soon after their context ends.
	Interruptible bool
	// ExactBuffers asks for buffers without padding or canaries, even empty ones.
	ExactBuffers bool
	// LinearGroups says that one launch takes any dispatch.
	LinearGroups bool
	// Visible says that each Memory is a VisibleMemory.
	Visible bool
}

// Grants is a list of requests that keeps Traits comparable.
type Grants string

// Add notes a request as granted.
func (g *Grants) Add(request string) { *g += Grants(request + " ") }

// Has reports whether a request was granted.
func (g Grants) Has(request string) bool { return slices.Contains(strings.Fields(string(g)), request) }

// Limits is the most that a device offers.
type Limits struct {
	// WorkgroupSize bounds each axis of a workgroup, and Invocations their product.
	WorkgroupSize [3]uint32 `json:"workgroup_size"`
	Invocations   uint32    `json:"invocations"`
	// WorkgroupBytes bounds workgroup memory.
	WorkgroupBytes uint32 `json:"workgroup_bytes"`
	// Buffers bounds the number of host buffers of one kernel.
	Buffers uint32 `json:"buffers"`
	// BufferBytes bounds one buffer, and MemoryBytes all of them together.
	BufferBytes uint64 `json:"buffer_bytes"`
	MemoryBytes uint64 `json:"memory_bytes"`
	// Groups bounds each axis of one launch. A larger dispatch is split, not refused.
	Groups [3]uint32 `json:"groups"`
}

// Program is lowered code, before and after the Build of its setup.
type Program struct {
	Manifest *lower.Manifest
	// Source is the lowered code. Code is what Build made of it, or else the same.
	Source, Code []byte
}

// Memory is a block of device memory. Offsets and lengths have any alignment.
type Memory interface {
	Write(offset uint64, data []byte) error
	Read(offset uint64, data []byte) error
	Free()
}

// Binding is the part of a Memory that a kernel sees as one buffer.
type Binding struct {
	Memory Memory
	// Offset is a multiple of 4096.
	Offset, Size uint64
}

// Kernel is loaded code.
type Kernel interface {
	// Run makes at most MaxLaunches launches, waits for them and returns the time
	// that they took on the device. The bindings are in manifest order.
	Run(ctx context.Context, bindings []Binding, launches []Launch) (time.Duration, error)
	Free()
}

// LateCompiler is a Kernel whose driver goes on compiling when it is launched.
type LateCompiler interface {
	// LateCompile gives the time that this has taken, and whether it is going on. Unlike every
	// other call, it may come while Run is in progress.
	LateCompile() (spent time.Duration, running bool)
}

const (
	// MaxLaunches is the most launches that one call of Kernel.Run gets.
	MaxLaunches = 64
	// MaxParameterBytes is the size of the largest parameter block.
	MaxParameterBytes = 4 * lower.MaxParameterWords
	// ParameterStride separates blocks in one buffer. No API asks for an alignment above 256.
	ParameterStride = 512
)

// Launch is a box of workgroups that the device takes in one go.
type Launch struct {
	Groups [3]uint32
	// Parameters starts with the block, which has ParameterBytes.
	Parameters     [lower.MaxParameterWords]uint32
	ParameterBytes uint32
}

// AppendParameters appends the launch's parameter block to data.
func (l *Launch) AppendParameters(data []byte) []byte {
	for _, word := range l.Parameters[:l.ParameterBytes/4] {
		data = binary.LittleEndian.AppendUint32(data, word)
	}
	return data
}
