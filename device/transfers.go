package device

import (
	"context"
	"io"
	"os"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
)

// WriteAt copies data into the buffer. Data that does not fit is refused whole.
func (b *Buffer) WriteAt(data []byte, offset int64) (int, error) {
	if err := dispatch.CheckWrite(len(data), offset, b.size); err != nil {
		return 0, err
	}
	return b.transfer(driver.ToDevice, data, offset)
}

// ReadAt copies bytes out of the buffer, as io.ReaderAt describes.
func (b *Buffer) ReadAt(data []byte, offset int64) (int, error) {
	if offset < 0 {
		return 0, refuse("read within the buffer", "offset %d is negative", offset)
	}
	available := b.size - min(uint64(offset), b.size)
	n, err := b.transfer(driver.ToHost, data[:min(uint64(len(data)), available)], offset)
	if err == nil && n < len(data) {
		err = io.EOF
	}
	return n, err
}

// Load sets the buffer's first size bytes to those of a file from offset on. Several threads read it,
// straight into memory that the device reaches. A file that ends too soon gives io.ErrUnexpectedEOF.
// After any error, or when ctx ends, those bytes of the buffer are unspecified.
func (b *Buffer) Load(ctx context.Context, file *os.File, offset, size int64) error {
	if err := dispatch.CheckLoad(offset, size, b.size); err != nil {
		return err
	}
	read := func(part []byte, at uint64) error {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		_, err := file.ReadAt(part, offset+int64(at))
		if err == io.EOF {
			return io.ErrUnexpectedEOF
		}
		return err
	}
	return b.device.turns.do(ctx, func() error {
		if !b.isOpen() {
			return ErrClosed
		}
		return b.device.mover.Fill(b.binding.Memory, b.binding.Offset, uint64(size), read)
	})
}

// Transfer pairs the first bytes of a buffer with host memory.
type Transfer struct {
	Buffer *Buffer
	Data   []byte
}

// Upload copies host memory into buffers in one turn, so a context that ends leaves all as they were.
func (d *Device) Upload(ctx context.Context, transfers ...Transfer) error {
	return d.transferAll(ctx, driver.ToDevice, transfers)
}

// Download is Upload in the other direction.
func (d *Device) Download(ctx context.Context, transfers ...Transfer) error {
	return d.transferAll(ctx, driver.ToHost, transfers)
}

func (d *Device) transferAll(ctx context.Context, direction driver.Direction, transfers []Transfer) error {
	for _, t := range transfers {
		if t.Buffer == nil || t.Buffer.device != d {
			return refuse("make it with that device's NewBuffer", "a buffer is not on the device")
		}
		if err := dispatch.CheckWrite(len(t.Data), 0, t.Buffer.size); err != nil {
			return err
		}
	}
	return d.turns.do(ctx, func() error {
		for _, t := range transfers {
			if err := t.Buffer.copy(direction, t.Data, 0); err != nil {
				return err
			}
		}
		return nil
	})
}

func (b *Buffer) transfer(direction driver.Direction, data []byte, offset int64) (int, error) {
	if err := b.device.turns.do(context.Background(), func() error { return b.copy(direction, data, uint64(offset)) }); err != nil {
		return 0, err
	}
	return len(data), nil
}

// copy moves bytes that lie within the buffer. The caller holds the turn.
func (b *Buffer) copy(direction driver.Direction, data []byte, offset uint64) error {
	if !b.isOpen() {
		return ErrClosed
	}
	if len(data) == 0 {
		return nil
	}
	return b.device.mover.Copy(direction, b.binding.Memory, b.binding.Offset+offset, data)
}
