package files

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"os"

	"github.com/isobyte/isobyte/internal/host/machine"
)

// deviceBytes bounds what is read from a character device, since most of them never end.
const deviceBytes = 256 << 20

func open(path string) (*os.File, fs.FileInfo, error) {
	file := os.Stdin
	if path != Standard {
		var err error
		if file, err = os.Open(path); err != nil {
			return nil, nil, err
		}
	}
	info, err := file.Stat()
	if err == nil && info.IsDir() {
		err = errFolder
	}
	if err != nil {
		release(file)
		return nil, nil, err
	}
	return file, info, nil
}

func release(file *os.File) {
	if file != nil && file != os.Stdin {
		_ = file.Close()
	}
}

// ReadUpTo reads a file's first bytes, at most so many.
func ReadUpTo(ctx context.Context, path string, most int64) ([]byte, error) {
	return await(ctx, func() ([]byte, error) {
		file, info, err := open(path)
		if err != nil {
			return nil, failure("read", path, err)
		}
		defer release(file)
		var data bytes.Buffer
		data.Grow(int(min(info.Size(), most)) + bytes.MinRead)
		_, err = data.ReadFrom(io.LimitReader(file, most))
		return data.Bytes(), failure("read", path, err)
	})
}

// SameStream reports whether two paths draw on one pipe, so that the second to be read would seem empty.
func SameStream(a, b string) bool {
	stat := func(path string) (fs.FileInfo, error) {
		if path == Standard {
			return os.Stdin.Stat()
		}
		return os.Stat(path)
	}
	first, firstErr := stat(a)
	second, secondErr := stat(b)
	if firstErr != nil || secondErr != nil {
		return false
	}
	return a == Standard && b == Standard || first.Mode()&(fs.ModeNamedPipe|fs.ModeSocket) != 0 && os.SameFile(first, second)
}

// Input is a file's contents. A large regular file is read when asked, and all else is held in memory.
type Input struct {
	Size   int64
	path   string
	file   *os.File
	chunks [][]byte
	// start is where a piece lies in its file, which it has only borrowed.
	start    int64
	borrowed bool
}

// OpenInput opens a file, and reads a pipe or device to its end.
func OpenInput(ctx context.Context, path string) (*Input, error) {
	return await(ctx, func() (*Input, error) {
		file, info, err := open(path)
		if err != nil {
			return nil, failure("read", path, err)
		}
		if isLargeFile(file, info) {
			return &Input{Size: info.Size(), path: path, file: file}, nil
		}
		defer release(file)
		most := holdableBytes()
		if info.Mode()&fs.ModeCharDevice != 0 {
			most = min(most, deviceBytes)
		}
		in := &Input{path: path}
		return in, failure("read", path, in.hold(ctx, file, most))
	})
}

// isLargeFile reports whether a file can be read when asked. A small size may be false, as in /proc;
// and standard input may stand anywhere in its file.
func isLargeFile(file *os.File, info fs.FileInfo) bool {
	return info.Mode().IsRegular() && info.Size() > chunkBytes && file != os.Stdin
}

func holdableBytes() int64 {
	room, _ := machine.Room()
	return int64(min(machine.Memory(), room) / 2)
}

// hold reads in chunks, because a growing slice would need the memory twice.
func (in *Input) hold(ctx context.Context, from io.Reader, most int64) error {
	for in.Size <= most && ctx.Err() == nil {
		chunk := make([]byte, min(chunkBytes, most+1))
		n, err := io.ReadFull(from, chunk)
		in.chunks, in.Size = append(in.chunks, chunk[:n]), in.Size+int64(n)
		if err == io.EOF || err == io.ErrUnexpectedEOF {
			return nil
		} else if err != nil {
			return err
		}
	}
	return errEndless
}

// ReadAt implements io.ReaderAt.
func (in *Input) ReadAt(to []byte, offset int64) (n int, err error) {
	if in.file != nil {
		if n, err = io.NewSectionReader(in.file, in.start, in.Size).ReadAt(to, offset); err == io.EOF && offset+int64(n) < in.Size {
			err = errChanged
		}
		if err != io.EOF {
			err = failure("read", in.path, err)
		}
		return n, err
	}
	for n < len(to) {
		at := offset + int64(n)
		if at >= in.Size {
			return n, io.EOF
		}
		n += copy(to[n:], in.chunks[at/chunkBytes][at%chunkBytes:])
	}
	return n, nil
}

// HeldBytes gives the size of the contents that are in memory.
func (in *Input) HeldBytes() int64 {
	if in.file != nil {
		return 0
	}
	return in.Size
}

// Close frees the file or the memory.
func (in *Input) Close() {
	if !in.borrowed {
		release(in.file)
	}
	*in = Input{}
}
