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

// CopyTo puts the input at the start of some memory.
func (in *Input) CopyTo(ctx context.Context, to Loader) error {
	if in.file == nil {
		return Copy(ctx, io.NewOffsetWriter(to, 0), in, in.Size)
	}
	err := to.Load(ctx, in.file, in.start, in.Size)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return failure("read", in.path, errChanged)
	}
	if errors.As(err, new(*fs.PathError)) {
		return failure("read", in.path, err)
	}
	return err
}

// ReadAhead has the system bring the input from the disk into its cache, until ctx ends.
func (in *Input) ReadAhead(ctx context.Context) {
	// Linux heeds no more than this of one request, on some disks.
	const stepBytes = 128 << 10
	end := in.start + min(in.Size, int64(machine.Memory()/4))
	for offset := in.start; in.file != nil && offset < end && ctx.Err() == nil; offset += stepBytes {
		willNeed(in.file, offset, stepBytes)
	}
}
