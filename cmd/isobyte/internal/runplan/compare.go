//go:build !js

package runplan

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/host/files"
	"github.com/isobyte/isobyte/internal/host/machine"
	"github.com/isobyte/isobyte/internal/launch/element"
	"github.com/isobyte/isobyte/internal/launch/signature"
	"github.com/isobyte/isobyte/ir"
)

// Expected is the reference's result for a run that the spec makes its promise for.
type Expected struct {
	Result
	data      [][]byte
	contended bool
}

// Examine runs the reference with its race detector and schedules. When the program is to blame,
// the error is a *reference.RaceError, a *reference.OrderError or a *reference.AssertError.
func (j *Job) Examine(ctx context.Context, prints io.Writer) (*Expected, error) {
	kernel, err := j.examiner()
	if err != nil {
		return nil, err
	}
	if err := j.checkMemory(kernel); err != nil {
		return nil, err
	}
	e := &Expected{Result: Result{job: j}}
	for i, given := range j.contents {
		data := make([]byte, j.paddedSize(i))
		if err := given.copyTo(ctx, bytes.NewBuffer(data[:0])); err != nil {
			return nil, err
		}
		e.data, e.buffers = append(e.data, data), append(e.buffers, io.ReaderAt(bytes.NewReader(data)))
	}
	findings, err := kernel.Examine(ctx, e.data, prints)
	e.contended = findings.Contended
	// Targets allocate outside Go's heap, which would otherwise keep all that the checks took.
	debug.FreeOSMemory()
	return e, err
}

// checkMemory refuses buffers that do not fit beside the reference's checks, or beside one target.
func (j *Job) checkMemory(kernel examiner) error {
	var total, held uint64
	sizes := make([]uint64, len(j.contents))
	for i, given := range j.contents {
		sizes[i] = uint64(j.paddedSize(i))
		total += sizes[i]
		if input, ok := given.data.(*files.Input); ok {
			held += uint64(input.HeldBytes())
		}
	}
	// An outside runner has a copy of its own beside the device's.
	const targetCopies = 2
	checking := kernel.CheckingBytes(sizes)
	if need := held + total + max(checking, targetCopies*total); need > machine.Memory() {
		return &isobyte.LimitError{Name: "bytes of memory", Need: need, Maximum: machine.Memory(), Fix: "compare on a smaller input"}
	}
	return device.CheckRoom(total + checking)
}

// Status is how a target stands against the reference.
type Status string

// The statuses.
const (
	Same    Status = "same"
	Differs Status = "differs"
	// Failed is for a driver or compiler that gave an error.
	Failed Status = "failed"
	// Skipped is for a target that cannot run here, or cannot take this program or input.
	Skipped Status = "skipped"
)

// Verdict is what became of one target.
type Verdict struct {
	Target string `json:"target"`
	Status Status `json:"status"`
	Driver string `json:"driver,omitempty"`
	// Detail says why the status is not Same.
	Detail      string       `json:"detail,omitempty"`
	Differences []Difference `json:"differences,omitempty"`
	// Err is the cause of a skip or a failure.
	Err error `json:"-"`
}

// Difference is the first element of a buffer that is not the reference's.
type Difference struct {
	Buffer  string `json:"buffer"`
	Element int64  `json:"element"`
	// Field is the first that differs in a struct. Expected and Actual are then its values.
	Field    string `json:"field,omitempty"`
	Expected string `json:"expected"`
	Actual   string `json:"actual"`
	// Count is the number of the buffer's elements that differ.
	Count int64 `json:"count"`
}

// Compare runs one target on the same input. The error is only for a context that ended.
func (e *Expected) Compare(ctx context.Context, target string, open Opener) (Verdict, error) {
	verdict := Verdict{Target: target, Status: Same}
	d, loaded, err := e.job.Open(ctx, open)
	if d != nil {
		defer d.Close()
		verdict.Target, verdict.Driver = d.Target(), d.Info().Driver
		if d.Info().Level == device.Emulated {
			verdict.Driver = "emulated on " + verdict.Driver
		}
	}
	if err == nil {
		verdict.Differences, err = e.differences(ctx, loaded)
	}
	switch {
	case errors.As(err, new(*StoppedError)):
		return verdict, err
	case ctx.Err() != nil:
		return verdict, context.Cause(ctx)
	case err != nil:
		verdict.Status, verdict.Detail, verdict.Err = Failed, err.Error(), err
		if errors.As(err, new(*isobyte.UnavailableError)) || errors.As(err, new(*isobyte.LimitError)) || errors.As(err, new(*isobyte.UnsupportedError)) {
			verdict.Status = Skipped
		}
	case len(verdict.Differences) > 0:
		verdict.Status, verdict.Detail = Differs, e.describe(verdict.Differences)
	}
	return verdict, nil
}

func (e *Expected) differences(ctx context.Context, loaded *Loaded) (found []Difference, err error) {
	actual, err := loaded.Run(ctx)
	if err != nil {
		return nil, err
	}
	for i, slot := range e.job.signature {
		difference, size, offset := Difference{Buffer: slot.Name}, int(slot.ElementBytes()), 0
		err := actual.chunks(ctx, i, size, func(got []byte) error {
			want := e.data[i][offset:][:len(got)]
			for at, same := 0, bytes.Equal(want, got); !same && at < len(got); at += size {
				if bytes.Equal(want[at:at+size], got[at:at+size]) {
					continue
				}
				if difference.Count++; difference.Count == 1 {
					difference.Element = int64((offset + at) / size)
					difference.show(slot, want[at:at+size], got[at:at+size])
				}
			}
			offset += len(got)
			return nil
		})
		if err != nil {
			return nil, err
		}
		if difference.Count > 0 {
			found = append(found, difference)
		}
	}
	return found, nil
}

// show fills in the values of two elements that differ.
func (d *Difference) show(slot signature.Slot, want, got []byte) {
	if slot.Struct == nil {
		d.Expected, d.Actual = slot.Format(want), slot.Format(got)
		return
	}
	var at uint32
	for want[at] == got[at] {
		at++
	}
	scalar, found := element.ScalarAt(slot.Struct, at)
	if !found {
		scalar = element.Scalar{Path: fmt.Sprintf("padding at offset %d", at&^3), Type: ir.U32, Offset: at &^ 3}
	}
	d.Field, d.Expected, d.Actual = scalar.Path, element.Format(scalar.Type, want[scalar.Offset:]), element.Format(scalar.Type, got[scalar.Offset:])
}

func (e *Expected) describe(differences []Difference) (text string) {
	for _, d := range differences {
		text += fmt.Sprintf("%s of buffer %s: expected %s, actual %s (%d in all). ", element.Place(uint64(d.Element), d.Field), source.Quote(d.Buffer), d.Expected, d.Actual, d.Count)
	}
	if e.contended {
		return text + "A contended atomic could be the cause: the reference's schedules agree, but they do not try every order."
	}
	return text + "No atomic was contended, so the fault is the target's or its driver's."
}
