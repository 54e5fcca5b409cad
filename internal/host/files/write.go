package files

import (
	"context"
	"crypto/rand"
	"io"
	"os"
	"path/filepath"
	"slices"
)

// Output is a path and the way to make its contents.
type Output struct {
	Path  string
	Write func(io.Writer) error
	// begun is the file beside its place, where a Spool has made that already.
	begun *os.File
}

// Bytes is an output whose contents are at hand.
func Bytes(path string, data []byte) Output {
	return Output{Path: path, Write: func(to io.Writer) error {
		_, err := to.Write(data)
		return err
	}}
}

// Write writes all outputs. When it fails, every regular file is as it was: each is first written
// beside its place, then the pipes and devices get their bytes, and only then do the files move in.
func Write(ctx context.Context, outputs ...Output) error {
	paths := make([]string, len(outputs))
	for i, output := range outputs {
		paths[i] = output.Path
	}
	destinations, err := resolveAll(paths)
	if err != nil {
		return err
	}
	var moves []*move
	defer func() {
		for _, m := range moves {
			m.cleanUp()
		}
	}()
	for i, d := range destinations {
		if !d.stream {
			m := &move{destination: d, given: paths[i]}
			moves = append(moves, m)
			if err := m.stage(outputs[i]); err != nil {
				return err
			}
		}
	}
	for i, d := range destinations {
		if d.stream {
			if _, err := await(ctx, func() (struct{}, error) { return struct{}{}, d.pour(outputs[i]) }); err != nil {
				return err
			}
		}
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return commit(moves)
}

// namedWriter tells a failure of the file from one of whatever makes the contents.
type namedWriter struct {
	file *os.File
	path string
}

func (w namedWriter) Write(data []byte) (int, error) {
	n, err := w.file.Write(data)
	return n, failure("write", w.path, err)
}

func (d destination) pour(output Output) error {
	if file := d.standard(); file != nil {
		name := output.Path
		if name == Standard {
			name = "standard output"
		}
		return output.Write(namedWriter{file, name})
	}
	flags := os.O_WRONLY
	if d.old.Mode().IsRegular() {
		flags |= os.O_APPEND
	}
	file, err := os.OpenFile(d.path, flags, 0)
	if err != nil {
		return failure("write", output.Path, err)
	}
	if err := output.Write(namedWriter{file, output.Path}); err != nil {
		release(file)
		return err
	}
	return failure("write", output.Path, file.Close())
}

func (d destination) nameBeside() string {
	return filepath.Join(filepath.Dir(d.path), ".isobyte-"+rand.Text())
}

// createBeside makes an empty file in the destination's folder, no more readable than the old one.
func (d destination) createBeside() (*os.File, error) {
	mode := os.FileMode(0o666)
	if d.old != nil {
		mode = d.old.Mode().Perm()
	}
	return os.OpenFile(d.nameBeside(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
}

// move is a regular output on its way.
type move struct {
	destination
	given string
	// staged holds the new contents, and backup the old ones while other moves may still fail.
	staged, backup string
}

func (m *move) stage(output Output) (err error) {
	file := output.begun
	if file == nil {
		file, err = m.createBeside()
	}
	if err != nil {
		return failure("write", m.given, err)
	}
	m.staged = file.Name()
	defer release(file)
	if m.old != nil {
		// The umask may have narrowed the mode. Some file systems have none to set.
		_ = file.Chmod(m.old.Mode().Perm())
	}
	if err := output.Write(namedWriter{file, m.given}); err != nil {
		return err
	}
	// A full disk may show only now.
	return failure("write", m.given, file.Sync())
}

func commit(moves []*move) error {
	for i, m := range moves {
		if err := m.moveIn(i < len(moves)-1); err != nil {
			for _, earlier := range slices.Backward(moves[:i+1]) {
				earlier.undo()
			}
			return failure("write", m.given, err)
		}
	}
	return nil
}

func (m *move) moveIn(keepOld bool) error {
	if keepOld && m.old != nil {
		backup := m.nameBeside()
		if os.Link(m.path, backup) != nil {
			if err := os.Rename(m.path, backup); err != nil {
				return err
			}
		}
		m.backup = backup
	}
	if err := os.Rename(m.staged, m.path); err != nil {
		return err
	}
	m.staged = ""
	return nil
}

func (m *move) undo() {
	if m.backup != "" && os.Rename(m.backup, m.path) != nil {
		m.backup = "" // It is the only copy now, so it stays.
	}
	if m.old == nil && m.staged == "" {
		_ = os.Remove(m.path)
	}
}

func (m *move) cleanUp() {
	for _, path := range []string{m.staged, m.backup} {
		if path != "" {
			_ = os.Remove(path)
		}
	}
}
