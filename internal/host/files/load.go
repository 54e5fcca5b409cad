package files

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/isobyte/isobyte/internal/host/machine"
)

// Loader is memory that can read a file for itself, as a device's buffer can.
type Loader interface {
	io.WriterAt
	Load(ctx context.Context, file *os.File, offset, size int64) error
}

// CopyTo sets the first size bytes of some memory to the input's from offset on.
func (in *Input) CopyTo(ctx context.Context, to Loader, offset, size int64) error {
	if in.file == nil {
		return Copy(ctx, io.NewOffsetWriter(to, 0), io.NewSectionReader(in, offset, size), size)
	}
	err := to.Load(ctx, in.file, offset, size)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return failure("read", in.path, errChanged)
	}
	if errors.As(err, new(*fs.PathError)) {
		return failure("read", in.path, err)
	}
	return err
}

// ReadAhead has the system bring bytes from the disk into its cache, until ctx ends. It holds none itself.
func (in *Input) ReadAhead(ctx context.Context, offset, size int64) {
	// Linux heeds no more than this of one request, on some disks.
	const stepBytes = 128 << 10
	end := min(in.Size, offset+min(size, int64(machine.Memory()/4)))
	for ; in.file != nil && offset < end && ctx.Err() == nil; offset += stepBytes {
		willNeed(in.file, offset, stepBytes)
	}
}
