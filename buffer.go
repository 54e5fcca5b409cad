package isobyte

import (
	"context"
	"reflect"
	"sync/atomic"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/internal/launch/element"
	"github.com/isobyte/isobyte/ir"
)

// Buffer is memory that stays on a device between runs. It is an io.ReaderAt and an io.WriterAt,
// so a file can stream to and from it with no whole copy on the host.
type Buffer struct {
	device *Device
	size   int64
	memory memory
	// uploaded is the type of the elements that Upload was given, or nil.
	uploaded reflect.Type
	// ranAs is the program's buffer that this one was in its last run, or nil.
	ranAs atomic.Pointer[ir.Buffer]
}

// NewBuffer makes a buffer of size bytes, all zero. The size may be 0.
func (d *Device) NewBuffer(size int64) (*Buffer, error) {
	return d.NewBufferContext(context.Background(), size)
}

// NewBufferContext is [Device.NewBuffer] that gives up waiting for its turn when ctx ends.
func (d *Device) NewBufferContext(ctx context.Context, size int64) (*Buffer, error) {
	if size < 0 {
		return nil, dispatch.Refuse("give 0 or more", "a buffer cannot have %d bytes", size)
	}
	allocated, err := d.backend.allocate(ctx, uint64(size))
	if err != nil {
		return nil, err
	}
	return &Buffer{device: d, size: size, memory: allocated}, nil
}

// Upload makes a buffer that holds a copy of data. If those are structs, each kernel that takes the
// buffer as structs checks their layout.
func Upload[T Element](d *Device, data []T) (*Buffer, error) {
	goType := reflect.TypeFor[T]()
	if err := element.CheckGoType(goType); err != nil {
		return nil, err
	}
	raw := bytesOf(data)
	buffer, err := d.NewBuffer(int64(len(raw)))
	if err != nil {
		return nil, err
	}
	if _, err := buffer.WriteAt(raw, 0); err != nil {
		buffer.Close()
		return nil, err
	}
	buffer.uploaded = goType
	return buffer, nil
}

// Download copies a whole buffer to a new slice. If the last kernel took the buffer as structs, and
// T is a struct, their layouts must agree.
func Download[T Element](b *Buffer) ([]T, error) {
	goType := reflect.TypeFor[T]()
	if err := b.checkDownload(goType); err != nil {
		return nil, err
	}
	size := int64(goType.Size())
	if b.size%size != 0 {
		return nil, dispatch.Refuse("download it as bytes", "a buffer of %d bytes holds no whole number of %s", b.size, goType)
	}
	if err := device.CheckRoom(uint64(b.size)); err != nil {
		return nil, err
	}
	data := make([]T, b.size/size)
	if _, err := b.ReadAt(bytesOf(data), 0); err != nil {
		return nil, err
	}
	return data, nil
}

func (b *Buffer) checkDownload(goType reflect.Type) error {
	if last := b.ranAs.Load(); last != nil && last.Struct != nil && holdsStructs(goType) {
		return element.Agree(last, goType)
	}
	return element.CheckGoType(goType)
}

// Size gives the buffer's size in bytes.
func (b *Buffer) Size() int64 { return b.size }

// ReadAt copies bytes out of the buffer, as io.ReaderAt describes.
func (b *Buffer) ReadAt(data []byte, offset int64) (int, error) { return b.memory.ReadAt(data, offset) }

// WriteAt copies bytes into the buffer. Data that does not fit is refused whole.
func (b *Buffer) WriteAt(data []byte, offset int64) (int, error) {
	return b.memory.WriteAt(data, offset)
}

// Close frees the buffer. Closing twice is harmless.
func (b *Buffer) Close() { b.memory.Close() }
