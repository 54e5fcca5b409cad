package runplan

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"math"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/host/files"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/internal/launch/signature"
)

// content is what a buffer starts with, before padding.
type content struct {
	size int64
	// data is nil for zeros.
	data io.ReaderAt
	// failed says that the buffer was given, and its fault is reported.
	failed bool
	following
}

// following says whether a size follows a stream's piece, and whether that piece has its full size.
type following struct{ perPiece, full bool }

func (f following) or(other following) following {
	return following{f.perPiece || other.perPiece, f.full || other.full}
}

func held(data []byte) content { return content{size: int64(len(data)), data: bytes.NewReader(data)} }

// fill gives buffers their contents. prefix turns a flag's name into its buffer's.
func (j *Job) fill(assignments []string, prefix string, read func(signature.Slot, string) (content, error)) {
	for _, assignment := range assignments {
		i, value := j.find(prefix + assignment)
		if i < 0 {
			continue
		}
		slot := j.signature[i]
		if j.contents[i] != nil {
			j.note(slot.Repeated())
			continue
		}
		given, err := read(slot, value)
		if err == nil {
			err = slot.CheckSize(slot.Padded(uint64(given.size)))
		}
		given.failed = err != nil
		j.contents[i] = &given
		j.note(err)
	}
}

func (j *Job) readInput(ctx context.Context, slot signature.Slot, path string) (content, error) {
	if path == "" {
		return content{}, &SyntaxError{"in", slot.Name + "=", "name a file after the equals sign"}
	}
	if s := j.streamOf(j.signature.Index(slot.Name)); s != nil {
		return s.open(ctx, slot, path, j.request.Pad)
	}
	if read := j.request.ReadFile; read != nil {
		data, err := read(path)
		return held(data), cmp.Or(err, checkPadding(slot, path, int64(len(data)), j.request.Pad))
	}
	input, err := files.OpenInput(ctx, path)
	if err != nil {
		return content{}, err
	}
	return content{size: input.Size, data: input}, checkPadding(slot, path, input.Size, j.request.Pad)
}

func checkPadding(slot signature.Slot, path string, size int64, pad bool) error {
	if pad || slot.Padded(uint64(size)) == uint64(size) {
		return nil
	}
	return dispatch.Refuse("add --pad to fill the last element with zeros",
		"%s has %d bytes in %s, which is no multiple of its element size, %d", slot, size, source.Printable(path), slot.ElementBytes())
}

func (j *Job) zeros(slot signature.Slot, text string) (content, error) {
	count, follows, err := j.elements(text)
	if err == nil && count > math.MaxUint32 {
		err = dispatch.Refuse("use fewer than 2^32", "%s would have %d elements, and the most is 2^32-1", slot, count)
	}
	return content{size: int64(count * slot.ElementBytes()), following: follows}, err
}

func (j *Job) checkGiven() {
	for i, slot := range j.signature {
		name := source.Printable(slot.Label())
		switch {
		case j.contents[i] != nil:
		case slot.Measures >= 0:
			if measured := j.contents[slot.Measures]; measured != nil {
				data, _ := slot.ParseOne(fmt.Sprint(uint64(measured.size)))
				length := held(data)
				length.perPiece = measured.perPiece
				j.contents[i] = &length
			}
		case slot.IsParam():
			j.note(dispatch.Refuse("add --param "+name+"=VALUE", "%s is not given", slot))
		default:
			j.note(dispatch.Refuse(fmt.Sprintf("add --in %[1]s=FILE, --set %[1]s=1,2,3 or --zero %[1]s=ELEMENTS", name), "%s is not given", slot))
		}
	}
}

// Buffers gives what each buffer and param starts with, padded, in the order of the program's signature.
func (j *Job) Buffers() ([][]byte, error) {
	buffers := make([][]byte, len(j.contents))
	for i, given := range j.contents {
		buffers[i] = make([]byte, j.paddedSize(i))
		if given.data == nil {
			continue
		}
		if _, err := io.ReadFull(io.NewSectionReader(given.data, 0, given.size), buffers[i][:given.size]); err != nil {
			return nil, err
		}
	}
	return buffers, nil
}
