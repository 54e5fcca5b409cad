package runplan

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/host/files"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/internal/launch/signature"
)

// stream is an input that --stream cuts into pieces. The job describes one piece at a time.
type stream struct {
	slot       int
	pieceBytes int64
	path       string
	// pieces is nil until the file is open.
	pieces *files.Pieces
}

// planStreams reads --stream. It comes before any file is opened.
func (j *Job) planStreams() {
	for _, text := range j.request.Stream {
		assignment := text
		if !strings.Contains(text, "=") {
			if len(j.request.In) != 1 {
				j.note(&SyntaxError{"stream", text, "give one file with --in, or write --stream BUF=SIZE for each that is to be cut"})
				continue
			}
			name, _ := j.split(j.request.In[0])
			if name < 0 {
				continue // That fault is reported with the file.
			}
			assignment = j.signature[name].Name + "=" + text
		}
		if i, size := j.find(assignment); i >= 0 {
			j.note(j.addStream(i, size))
		}
	}
}

func (j *Job) addStream(i int, text string) error {
	slot := j.signature[i]
	count, unit, ok := parseRun(text, slot.ElementBytes())
	high, size := bits.Mul64(count, unit)
	fromFile := slices.ContainsFunc(j.request.In, func(in string) bool { named, _ := j.split(in); return named == i })
	switch {
	case !ok || high != 0 || size > math.MaxInt64:
		return &SyntaxError{"stream", text, "give the size of a piece, as in 256MiB"}
	case !fromFile || j.streamOf(i) != nil:
		return dispatch.Refuse("name it once in --stream, and give it with --in", "%s cannot be streamed", slot)
	case slot.Padded(size) != size:
		return dispatch.Refuse(fmt.Sprintf("use pieces of %dB", slot.Padded(size)),
			"pieces of %d bytes would cut the elements of %s, which have %d", size, slot, slot.ElementBytes())
	}
	j.streams = append(j.streams, &stream{slot: i, pieceBytes: int64(size)})
	return nil
}

func (j *Job) streamOf(slot int) *stream {
	if at := slices.IndexFunc(j.streams, func(s *stream) bool { return s.slot == slot }); at >= 0 {
		return j.streams[at]
	}
	return nil
}

// open gives the first piece.
func (s *stream) open(ctx context.Context, slot signature.Slot, path string, pad bool) (_ content, err error) {
	if s.pieces, err = files.OpenPieces(ctx, path, s.pieceBytes); err != nil {
		return content{}, err
	}
	s.path = path
	return s.next(slot, pad)
}

func (s *stream) next(slot signature.Slot, pad bool) (content, error) {
	piece, err := s.pieces.Next()
	if err != nil {
		return content{}, err
	}
	given := content{size: piece.Size, data: piece, following: following{perPiece: true, full: piece.Size == s.pieceBytes}}
	return given, checkPadding(slot, s.path, max(s.pieces.Size, s.pieces.Taken()), pad)
}

// checkPieceCounts refuses files that are known to end at different pieces.
func (j *Job) checkPieceCounts() error {
	count := func(s *stream) uint64 { return dispatch.Ceil(uint64(s.pieces.Size), uint64(s.pieceBytes)) }
	known := slices.DeleteFunc(slices.Clone(j.streams), func(s *stream) bool { return s.pieces == nil || s.pieces.Size < 0 })
	for _, s := range known {
		if count(s) < count(known[0]) {
			return j.endsEarly(s, known[0])
		} else if count(s) > count(known[0]) {
			return j.endsEarly(known[0], s)
		}
	}
	return nil
}

func (j *Job) endsEarly(short, long *stream) error {
	return dispatch.Refuse("give them sizes in --stream that cut them into as many pieces",
		"%s has fewer pieces in %s than %s has in %s",
		j.signature[short.slot], source.Printable(short.path), j.signature[long.slot], source.Printable(long.path))
}

// advance makes the job describe its next piece, if it has one.
func (j *Job) advance() (more bool, err error) {
	next := slices.Clone(j.given)
	var ended, going *stream
	for _, s := range j.streams {
		piece, err := s.next(j.signature[s.slot], j.request.Pad)
		if err != nil {
			return false, err
		}
		if next[s.slot] = &piece; piece.size == 0 {
			ended = s
		} else {
			going = s
		}
	}
	if going == nil {
		return false, nil
	} else if ended != nil {
		return false, j.endsEarly(ended, going)
	}
	j.earlierBytes += j.bytesOf(func(c *content) bool { return c.perPiece })
	j.contents = next
	j.derive()
	return true, errors.Join(j.faults...)
}

// checkCut refuses a count that a full piece does not divide evenly. Each piece would round it up,
// and so the result would depend on where the file was cut.
func checkCut(flag, text string, of *content, count, unit uint64) error {
	if size := uint64(of.size); !of.full || size%unit == 0 && size/unit%count == 0 {
		return nil
	}
	fix := "give --stream a size that it divides"
	if high, run := bits.Mul64(count, unit); high == 0 && run <= math.MaxInt64/2 && of.data != nil {
		fix += fmt.Sprintf(", such as %dB", max(uint64(of.size)/run, 1)*run)
	}
	return dispatch.Refuse(fix, "--%s counts %s, which does not divide a piece of %d bytes", flag, source.Quote(text), of.size)
}
