package text

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/isobyte/isobyte/internal/base/limit"
)

// FromFS gives a value for Options.ReadFile that reads from a file system, such as an embed.FS.
func FromFS(files fs.FS) func(path string) ([]byte, error) {
	return func(path string) ([]byte, error) { return read(files, filepath.ToSlash(path)) }
}

func readFromDisk(path string) ([]byte, error) { return read(disk{}, path) }

// disk takes any path of the host, unlike os.DirFS.
type disk struct{}

func (disk) Open(path string) (fs.File, error) { return os.Open(path) }

func (disk) Stat(path string) (fs.FileInfo, error) { return os.Stat(path) }

// read reads no more than shows that a file is too large, and no pipe or device, which might never end.
func read(files fs.FS, path string) ([]byte, error) {
	info, err := fs.Stat(files, path)
	if err == nil && !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "read", Path: path, Err: errors.New("not a regular file")}
	}
	file, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, limit.FileBytes+1))
	return data, errors.Join(err, file.Close())
}
