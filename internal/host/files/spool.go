package files

import (
	"context"
	"io"
	"os"
)

// Spool gathers an output on the disk, bit by bit, until Write takes it. For a regular file it lies
// beside that, and is only moved. For anything else it lies in the temporary folder, and can be read.
type Spool struct {
	Size   int64
	path   string
	writer namedWriter
	beside bool
}

// NewSpool makes the spool of the output with that path.
func NewSpool(path string) (*Spool, error) {
	d, err := resolve(path)
	if err != nil {
		return nil, failure("write", path, err)
	}
	if !d.stream {
		file, err := d.createBeside()
		if err != nil {
			return nil, failure("write", path, err)
		}
		return &Spool{path: path, writer: namedWriter{file, path}, beside: true}, nil
	}
	file, err := os.CreateTemp("", "isobyte-")
	if err != nil {
		return nil, failure("write", os.TempDir(), err)
	}
	// Where an open file can lose its name, not even a kill leaves it behind.
	_ = os.Remove(file.Name())
	return &Spool{path: path, writer: namedWriter{file, file.Name()}}, nil
}

func (s *Spool) Write(data []byte) (int, error) {
	n, err := s.writer.Write(data)
	s.Size += int64(n)
	return n, err
}

// ReadAt implements io.ReaderAt, for the spool of what is no regular file.
func (s *Spool) ReadAt(to []byte, offset int64) (int, error) { return s.writer.file.ReadAt(to, offset) }

// Output gives all that was written to the spool.
func (s *Spool) Output(ctx context.Context) Output {
	if s.beside {
		return Output{Path: s.path, Write: func(io.Writer) error { return nil }, begun: s.writer.file}
	}
	return Output{Path: s.path, Write: func(to io.Writer) error { return Copy(ctx, to, s, s.Size) }}
}

// Close removes what Write has not moved into its place.
func (s *Spool) Close() {
	release(s.writer.file)
	_ = os.Remove(s.writer.file.Name())
}
