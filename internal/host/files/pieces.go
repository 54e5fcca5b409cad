package files

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
)

// Pieces is an input that is taken a piece at a time. While one is in use, the next is being read.
type Pieces struct {
	// Size is that of the whole, or -1 where only reading it would tell.
	Size int64

	path       string
	file       *os.File
	pieceBytes int64
	// most bounds the whole.
	most int64
	// offset is where the piece that is being read starts.
	offset int64
	next   func() (*Input, error)
	stop   context.CancelFunc
	ctx    context.Context
}

// OpenPieces opens a file, pipe or device. Its reading ends with ctx.
func OpenPieces(ctx context.Context, path string, pieceBytes int64) (*Pieces, error) {
	p, err := await(ctx, func() (*Pieces, error) {
		file, info, err := open(path)
		if err != nil {
			return nil, failure("read", path, err)
		}
		p := &Pieces{Size: -1, path: path, file: file, pieceBytes: pieceBytes, most: math.MaxInt64}
		if isLargeFile(file, info) {
			p.Size = info.Size()
		} else if info.Mode()&fs.ModeCharDevice != 0 {
			p.most = deviceBytes
		}
		return p, nil
	})
	if err != nil {
		return nil, err
	}
	p.ctx, p.stop = context.WithCancel(ctx)
	p.startNext()
	return p, nil
}

func (p *Pieces) startNext() {
	in := &Input{path: p.path}
	if p.Size >= 0 {
		in.file, in.borrowed = p.file, true
		in.start, in.Size = p.offset, min(p.pieceBytes, p.Size-p.offset)
		go new(*in).ReadAhead(p.ctx)
		p.next = func() (*Input, error) { return in, nil }
		return
	}
	// Two pieces are held at a time.
	room, left := holdableBytes()/2, p.most-p.offset
	p.next = start(p.ctx, func() (*Input, error) {
		err := in.hold(p.ctx, io.LimitReader(p.file, p.pieceBytes), min(p.pieceBytes, room, left))
		if errors.Is(err, errEndless) && room < left {
			err = errLargePiece
		}
		return in, failure("read", p.path, err)
	})
}

// Next gives the next piece. Only the last is short, and those after it are empty.
func (p *Pieces) Next() (*Input, error) {
	in, err := p.next()
	if err != nil {
		return nil, err
	}
	p.offset += in.Size
	if in.Size == p.pieceBytes {
		p.startNext()
	} else {
		// A terminal would be read again after its end.
		p.next = func() (*Input, error) { return &Input{path: p.path}, nil }
	}
	return in, nil
}

// Taken gives the size of all the pieces so far.
func (p *Pieces) Taken() int64 { return p.offset }

// Close frees the file, which the pieces then lack.
func (p *Pieces) Close() {
	p.stop()
	release(p.file)
}
