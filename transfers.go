package isobyte

import (
	"cmp"
	"context"
	"io"
	"math"
	"math/bits"
	"os"
	"reflect"
	"unsafe"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/internal/host/files"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/internal/launch/element"
)

// HostSlice is a slice that one device can copy to and from at the full speed of its bus. Any other
// slice passes through pinned memory on its way, which takes several cores and more time.
type HostSlice[T Element] struct {
	// Data, or any part of it, goes wherever a slice does. It stays usable, as an ordinary slice,
	// after it or its device is closed.
	Data []T
	// memory is nil on the reference.
	memory *device.HostMemory
}

// NewHostSlice makes a slice of length zeros. It works on every target, and is pinned on CUDA and
// Vulkan. Pinning is slower than a transfer, so it pays for a slice that is used several times.
func NewHostSlice[T Element](d *Device, length int) (*HostSlice[T], error) {
	goType := reflect.TypeFor[T]()
	if err := element.CheckGoType(goType); err != nil {
		return nil, err
	}
	high, size := bits.Mul64(uint64(length), uint64(goType.Size()))
	if length < 0 {
		return nil, dispatch.Refuse("give 0 or more", "a slice cannot have %d elements", length)
	} else if high != 0 {
		size = math.MaxUint64
	}
	lowered, hasDriver := d.backend.(loweredBackend)
	if !hasDriver {
		if err := device.CheckHostBytes(size); err != nil {
			return nil, err
		}
		return &HostSlice[T]{Data: make([]T, length)}, nil
	}
	memory, err := lowered.device.NewHostMemory(size)
	if err != nil {
		return nil, err
	}
	return &HostSlice[T]{Data: unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(memory.Bytes))), length), memory: memory}, nil
}

// Bytes gives the memory of Data, as [Buffer.ReadAt] and [Buffer.WriteAt] take it.
func (s *HostSlice[T]) Bytes() []byte { return bytesOf(s.Data) }

// Close unpins the slice, which the collector can then free. Closing twice is harmless.
func (s *HostSlice[T]) Close() {
	if s.memory != nil {
		s.memory.Close()
	}
}

// Load sets the buffer's first size bytes to those of a file from offset on. Several threads read it,
// straight into memory that the device reaches. A file that ends too soon gives io.ErrUnexpectedEOF.
// After any error, or when ctx ends, those bytes of the buffer are unspecified.
func (b *Buffer) Load(ctx context.Context, file *os.File, offset, size int64) error {
	if buffer, hasDriver := b.memory.(*device.Buffer); hasDriver {
		return buffer.Load(ctx, file, offset, size)
	}
	_, closed := b.WriteAt(nil, 0)
	if err := cmp.Or(dispatch.CheckLoad(offset, size, uint64(b.size)), closed); err != nil {
		return err
	}
	err := files.Copy(ctx, io.NewOffsetWriter(b, 0), io.NewSectionReader(file, offset, size), size)
	if err == io.EOF {
		return io.ErrUnexpectedEOF
	}
	return err
}
