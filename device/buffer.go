package device

import (
	"bytes"
	"context"
	"math"

	"github.com/isobyte/isobyte/device/internal/driver"
)

const (
	// guardBytes is the width of the canary on each side of a guarded buffer.
	guardBytes = 4096
	canaryByte = 0xA5
	// granule rounds allocations up: several APIs refuse an empty or odd-sized buffer.
	granule = 16
)

var canary = bytes.Repeat([]byte{canaryByte}, guardBytes)

// Buffer is memory on a device. It is an io.ReaderAt and an io.WriterAt, so a file
// can stream through io.NewOffsetWriter and io.NewSectionReader with no whole copy
// on the host.
type Buffer struct {
	device  *Device
	size    uint64
	serial  uint64
	binding driver.Binding
}

// NewBuffer returns a buffer of size zero bytes. The size may be 0.
func (d *Device) NewBuffer(size uint64) (*Buffer, error) {
	return d.NewBufferContext(context.Background(), size)
}

// NewBufferContext is NewBuffer that gives up waiting for its turn when ctx ends.
func (d *Device) NewBufferContext(ctx context.Context, size uint64) (*Buffer, error) {
	b := &Buffer{device: d, size: size}
	if err := d.turns.do(ctx, b.allocate); err != nil {
		return nil, err
	}
	return b, nil
}

// usableBytes returns the largest buffer that fits a driver's limit with its padding and canaries.
func (d *Device) usableBytes(limit uint64) uint64 {
	limit = min(limit, math.MaxInt64) / granule * granule
	if d.guard {
		limit -= min(limit, 2*guardBytes)
	}
	return limit
}

func (b *Buffer) allocate() error {
	d, limits := b.device, b.device.traits.Limits
	if b.size > limits.BufferBytes {
		return &LimitError{Name: "bytes per buffer", Need: b.size, Maximum: limits.BufferBytes}
	}
	if need := d.turns.allocated + b.size; need > limits.MemoryBytes {
		return &LimitError{Name: "bytes of memory", Need: need, Maximum: limits.MemoryBytes}
	}
	if !d.traits.GPU {
		if err := CheckRoom(b.size); err != nil {
			return err
		}
	}
	// Code reads narrow elements by whole words.
	b.binding.Size = (b.size + 3) / 4 * 4
	if d.guard {
		// The binding takes in the canary behind the buffer, or the driver's own
		// bounds checks would hide a stray access.
		b.binding.Offset = guardBytes
		b.binding.Size += guardBytes
	}
	if !d.traits.ExactBuffers {
		b.binding.Size = max(granule, (b.binding.Size+granule-1)/granule*granule)
	}
	memory, err := d.driver.Allocate(b.binding.Offset + b.binding.Size)
	if err != nil {
		return err
	}
	b.binding.Memory = memory
	for _, offset := range b.canaryOffsets() {
		if err := memory.Write(offset, canary); err != nil {
			memory.Free()
			return err
		}
	}
	b.serial = d.turns.add(memory, b.size)
	return nil
}

func (b *Buffer) canaryOffsets() []uint64 {
	if !b.device.guard {
		return nil
	}
	return []uint64{0, guardBytes + b.size}
}

// checkCanaries reports a write next to the buffer. The caller holds the turn.
func (b *Buffer) checkCanaries(name string) error {
	for _, offset := range b.canaryOffsets() {
		found := make([]byte, guardBytes)
		if err := b.binding.Memory.Read(offset, found); err != nil {
			return err
		}
		for i, value := range found {
			if value != canaryByte {
				return &GuardError{Buffer: name, Offset: int64(offset) + int64(i) - guardBytes}
			}
		}
	}
	return nil
}

// Size returns the buffer's size in bytes.
func (b *Buffer) Size() uint64 { return b.size }

// isOpen needs the turn.
func (b *Buffer) isOpen() bool { return b.device.turns.owns(b.binding.Memory) }

// Close frees the buffer. Closing twice is harmless.
func (b *Buffer) Close() { b.device.turns.discard(b.binding.Memory) }
