package isobyte

import (
	"context"
	"unsafe"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
)

// Element is a Go type that a buffer's elements can have. Bytes suit every buffer. A Bool buffer
// holds uint32s, and a vector is an array of its lanes. A named type counts as the one beneath it.
type Element interface {
	~byte | ~int8 | ~uint16 | ~int16 | ~uint32 | ~int32 | ~uint64 | ~int64 | ~float32 | ~[2]uint32 | ~[4]uint32 | ~[2]int32 | ~[4]int32 | ~[2]float32 | ~[4]float32
}

// Buffer is memory that stays on a device between runs. It is an io.ReaderAt and an io.WriterAt,
// so a file can stream to and from it with no whole copy on the host.
type Buffer struct {
	device *Device
	size   int64
	memory memory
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

// Upload makes a buffer that holds a copy of data.
func Upload[T Element](d *Device, data []T) (*Buffer, error) {
	raw := bytesOf(data)
	buffer, err := d.NewBuffer(int64(len(raw)))
	if err != nil {
		return nil, err
	}
	if _, err := buffer.WriteAt(raw, 0); err != nil {
		buffer.Close()
		return nil, err
	}
	return buffer, nil
}

// Download copies a whole buffer to a new slice.
func Download[T Element](b *Buffer) ([]T, error) {
	var one T
	size := int64(unsafe.Sizeof(one))
	if b.size%size != 0 {
		return nil, dispatch.Refuse("download it as bytes", "a buffer of %d bytes holds no whole number of %T", b.size, one)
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

// bytesOf views elements as the spec lays them out. Every supported processor is little-endian.
func bytesOf[T Element](data []T) []byte {
	var one T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(data))), len(data)*int(unsafe.Sizeof(one)))
}
