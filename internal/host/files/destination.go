package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"syscall"
)

// destination is where an output's path leads.
type destination struct {
	// path has no symbolic link in it, so that a rename replaces the file and keeps the links.
	path string
	// old describes the file that is there now, if any.
	old fs.FileInfo
	// stream is set for what cannot be replaced, only written to: a pipe, a device or an open descriptor.
	stream bool
}

// descriptorFolder matches where /dev/stdout leads. The shell may have opened a regular file there,
// perhaps to append to it.
var descriptorFolder = regexp.MustCompile(`^(/dev/fd|/proc/\d+(/task/\d+)?/fd)$`)

func resolve(path string) (destination, error) {
	if path == Standard {
		return destination{path: path, stream: true}, nil
	}
	const mostLinks = 40
	for range mostLinks {
		// Split, unlike Dir, leaves a ".." after a link for the system to follow.
		folder, name := filepath.Split(path)
		folder, err := realFolder(folder)
		if err != nil {
			return destination{}, err
		}
		path = filepath.Join(folder, name)
		if descriptorFolder.MatchString(folder) {
			info, err := os.Stat(path)
			return destination{path: path, old: info, stream: true}, err
		}
		info, err := os.Lstat(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return destination{path: path}, nil
		case err != nil:
			return destination{}, err
		case info.IsDir():
			return destination{}, errFolder
		case info.Mode()&fs.ModeSymlink == 0:
			return destination{path: path, old: info, stream: !info.Mode().IsRegular()}, nil
		}
		if path, err = os.Readlink(path); err != nil {
			return destination{}, err
		}
		if !filepath.IsAbs(path) {
			path = folder + string(filepath.Separator) + path
		}
	}
	return destination{}, syscall.ELOOP
}

func realFolder(folder string) (string, error) {
	if !filepath.IsAbs(folder) {
		here, err := os.Getwd()
		if err != nil {
			return "", err
		}
		folder = here + string(filepath.Separator) + folder
	}
	return filepath.EvalSymlinks(folder)
}

// standard gives the process's own file when the destination is standard output or error.
func (d destination) standard() *os.File {
	if d.path == Standard {
		return os.Stdout
	}
	for _, file := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := file.Stat(); err == nil && d.stream && os.SameFile(info, d.old) {
			return file
		}
	}
	return nil
}

// IsStandardOutput reports whether writing to path writes to standard output.
func IsStandardOutput(path string) bool {
	d, err := resolve(path)
	return err == nil && d.standard() == os.Stdout
}

// mayWrite refuses a file that its owner has protected, which a rename would not notice.
func (d destination) mayWrite() error {
	if d.stream || d.old == nil {
		return nil
	}
	file, err := os.OpenFile(d.path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return file.Close()
}

func resolveAll(paths []string) ([]destination, error) {
	var faults []error
	destinations := make([]destination, len(paths))
	seen := map[string]bool{}
	for i, path := range paths {
		d, err := resolve(path)
		if err == nil && !d.stream && seen[d.path] {
			err = errNamedTwice
		} else if err == nil {
			err = d.mayWrite()
		}
		destinations[i], seen[d.path] = d, true
		faults = append(faults, failure("write", path, err))
	}
	return destinations, errors.Join(faults...)
}

// CheckOutputs reports each path that Write would refuse, so that long work need not be lost to one.
func CheckOutputs(paths ...string) error {
	destinations, err := resolveAll(paths)
	faults := []error{err}
	for i, d := range destinations {
		if d.path == "" || d.stream {
			continue
		}
		file, err := d.createBeside()
		if err == nil {
			err = errors.Join(file.Close(), os.Remove(file.Name()))
		}
		faults = append(faults, failure("write", paths[i], err))
	}
	return errors.Join(faults...)
}
