// Package files reads inputs and writes outputs as a command line needs: pipes and devices work, a
// context ends a wait on one, and regular files are replaced all together or not at all.
package files

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"

	"github.com/isobyte/isobyte/internal/base/source"
)

// Standard is the path that stands for standard input or output.
const Standard = "-"

// Error reports a file that cannot be read or written.
type Error struct {
	// Verb is "read" or "write".
	Verb, Path string
	Err        error
}

func (e *Error) Error() string {
	fix := "check the path, and that you may " + e.Verb + " it"
	switch {
	case errors.Is(e.Err, syscall.ENOSPC), errors.Is(e.Err, syscall.EDQUOT), errors.Is(e.Err, syscall.EFBIG):
		fix = "make room, or write elsewhere"
	case errors.Is(e.Err, errFolder), errors.Is(e.Err, syscall.EISDIR):
		fix = "name a file"
	case errors.Is(e.Err, errExists):
		fix = "move it away, or choose another name"
	case errors.Is(e.Err, errNamedTwice):
		fix = "give each output its own file"
	case errors.Is(e.Err, errEndless), errors.Is(e.Err, errChanged):
		fix = "copy the bytes that you want to a file first"
	case errors.Is(e.Err, errLargePiece):
		fix = "stream it in smaller pieces"
	}
	return fmt.Sprintf("cannot %s %s: %v. Fix: %s.", e.Verb, source.Printable(e.Path), e.Err, fix)
}

func (e *Error) Unwrap() error { return e.Err }

var (
	errFolder     = errors.New("it is a folder")
	errExists     = errors.New("another file has that name")
	errNamedTwice = errors.New("two outputs name this file")
	errEndless    = errors.New("it gives more bytes than can be held")
	errLargePiece = errors.New("two of its pieces cannot be held at once")
	errChanged    = errors.New("it became shorter while it was read")
)

// failure words an error by the path that the user gave, not by that of a temporary file.
func failure(verb, path string, err error) error {
	if err == nil {
		return nil
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	} else if inner, ok := errors.AsType[*os.LinkError](err); ok {
		err = inner.Err
	}
	return &Error{Verb: verb, Path: path, Err: err}
}

// await gives up on work when ctx ends. A pipe or a terminal may block for ever, in open too.
func await[T any](ctx context.Context, work func() (T, error)) (T, error) { return start(ctx, work)() }

// start is await whose waiting is left for later, and done once.
func start[T any](ctx context.Context, work func() (T, error)) (wait func() (T, error)) {
	type result struct {
		value T
		err   error
	}
	done := make(chan result, 1)
	go func() {
		value, err := work()
		done <- result{value, err}
	}()
	return func() (T, error) {
		select {
		case r := <-done:
			// Work that ctx has cut short fails in its own words.
			if r.err == nil || ctx.Err() == nil {
				return r.value, r.err
			}
		case <-ctx.Done():
		}
		var none T
		return none, context.Cause(ctx)
	}
}

// chunkBytes is how much is moved at a time: enough to hide a GPU transfer's latency.
const chunkBytes = 4 << 20

// Copy moves size bytes in chunks, and stops between two when ctx ends.
func Copy(ctx context.Context, to io.Writer, from io.ReaderAt, size int64) error {
	chunk := make([]byte, min(size, chunkBytes))
	for offset := int64(0); offset < size; offset += chunkBytes {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		part := chunk[:min(size-offset, chunkBytes)]
		if n, err := from.ReadAt(part, offset); n < len(part) {
			return err
		}
		if _, err := to.Write(part); err != nil {
			return err
		}
	}
	return nil
}
