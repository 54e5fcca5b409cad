package driver

// A runner may offer any of these, to make large transfers fast.

// Direction is that of a transfer.
type Direction int

// The directions.
const (
	ToDevice Direction = iota
	ToHost
)

// Stager is a Device whose copy engine works beside the host.
type Stager interface {
	NewStage(direction Direction, size uint64) (Stage, error)
}

// Stage is host memory that the copy engine reaches. The engine and the host have it by turns.
type Stage interface {
	// Start starts a copy between the stage's first bytes and a Memory. Offset and size are multiples of 4.
	Start(memory Memory, offset, size uint64) error
	// Wait waits for the copy, if there is one, and lends the stage's bytes until the next Start.
	Wait() ([]byte, error)
	Free()
}

// PinAlignment divides the address and the size of what is pinned. Vulkan allows no driver to ask for more.
const PinAlignment = 64 << 10

// Pinner is a Device whose copy engine can be given memory of the host's own.
type Pinner interface {
	// Pin gives nil where the driver cannot do that.
	Pin(data []byte) (Pinned, error)
}

// Pinned is host memory that needs no stage. Free leaves it as ordinary memory.
type Pinned interface {
	// Copy moves bytes between a part of it and a Memory, and waits.
	Copy(direction Direction, memory Memory, offset uint64, part []byte) error
	Free()
}

// Copy is a Memory's Write or Read.
func Copy(direction Direction, memory Memory, offset uint64, data []byte) error {
	if direction == ToDevice {
		return memory.Write(offset, data)
	}
	return memory.Read(offset, data)
}
