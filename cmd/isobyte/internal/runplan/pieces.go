//go:build !js

package runplan

import (
	"context"
	"fmt"

	"github.com/isobyte/isobyte/internal/host/files"
)

// runPieces runs each piece of a stream. A buffer whose size follows the piece is made anew for each,
// and its results are appended. Any other is carried from piece to piece.
func (l *Loaded) runPieces(ctx context.Context, result *Result) error {
	j := l.job
	if err := j.startSpools(result); err != nil {
		return err
	}
	for more := true; more; {
		result.Pieces++
		err := l.runOnce(ctx, result)
		for _, a := range j.appended {
			if err == nil {
				err = files.Copy(ctx, a.spool, l.buffers[a.slot], j.outputSize(a.slot, a.trim))
			}
		}
		if err != nil && ctx.Err() == nil {
			return fmt.Errorf("piece %d: %w", result.Pieces, err)
		} else if err != nil {
			return err
		}
		before := j.contents
		if more, err = j.advance(); more && err == nil {
			err = l.renew(ctx, before)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (j *Job) startSpools(result *Result) error {
	start := func(slot int, path string, trim bool) (*files.Spool, error) {
		if !j.contents[slot].perPiece {
			return nil, nil
		}
		spool, err := files.NewSpool(path)
		if err == nil {
			j.appended = append(j.appended, appended{slot, trim, spool})
		}
		return spool, err
	}
	var err error
	for i, o := range j.outputs {
		if j.outputs[i].spool, err = start(o.slot, o.path, j.request.Trim); err != nil {
			return err
		}
	}
	result.spools = map[int]*files.Spool{}
	for _, s := range j.shown {
		if result.spools[s.slot] == nil {
			if result.spools[s.slot], err = start(s.slot, files.Standard, false); err != nil {
				return err
			}
		}
	}
	return nil
}

// renew gives the next piece its buffers, in place of those with the contents before.
func (l *Loaded) renew(ctx context.Context, before []*content) (err error) {
	j := l.job
	for i, given := range j.contents {
		if !given.perPiece {
			continue
		}
		// A buffer that is overwritten whole can stay.
		if given.data == nil || given.size != before[i].size {
			l.buffers[i].Close()
			if l.buffers[i], err = j.allocateOne(l.device, i); err != nil {
				return err
			}
		}
		if err := given.upload(ctx, l.buffers[i]); err != nil {
			return err
		}
	}
	return nil
}
