//go:build !js

package runplan

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/internal/host/files"
)

// Result is the buffers after a dispatch. Those of Run last until their device is closed.
type Result struct {
	// Compile is the time to lower and load the code, and Kernel that of the dispatch alone.
	Compile, Kernel time.Duration
	// Pieces is 0 unless an input was streamed.
	Pieces int

	job     *Job
	buffers []io.ReaderAt
	// spools holds all the pieces of a buffer that is shown, by slot.
	spools map[int]*files.Spool
}

// Loaded is a job whose kernel and empty buffers are on a device.
type Loaded struct {
	job     *Job
	kernel  compiled
	device  *isobyte.Device
	buffers []*isobyte.Buffer
}

// Opener opens a device and calls prepare with it. It may try several. Even with an error, it may
// give a device, which is then to be closed.
type Opener func(prepare func(*isobyte.Device) error) (*isobyte.Device, error)

// Open loads the job on the device that open gives. Meanwhile its files come from the disk.
func (j *Job) Open(ctx context.Context, open Opener) (d *isobyte.Device, loaded *Loaded, err error) {
	defer j.readAhead(ctx)()
	d, err = open(func(candidate *isobyte.Device) (err error) {
		loaded, err = j.load(ctx, candidate)
		return err
	})
	return d, loaded, err
}

func (j *Job) readAhead(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var reading sync.WaitGroup
	for _, given := range j.contents {
		if input, isFile := given.data.(*files.Input); isFile {
			reading.Go(func() { input.ReadAhead(ctx) })
		}
	}
	return func() {
		cancel()
		reading.Wait()
	}
}

// load makes the buffers and compiles the program, and so meets each limit of the device.
func (j *Job) load(ctx context.Context, d *isobyte.Device) (*Loaded, error) {
	buffers, err := j.allocate(d)
	if err != nil {
		return nil, err
	}
	kernel, err := j.compile(ctx, d)
	if err != nil {
		return nil, Compiling.Blame(ctx, err)
	}
	return &Loaded{job: j, kernel: kernel, device: d, buffers: buffers}, nil
}

// Run fills the buffers and runs the program: once, or once for each piece of a stream.
func (l *Loaded) Run(ctx context.Context) (*Result, error) {
	for i, buffer := range l.buffers {
		if err := l.job.contents[i].upload(ctx, buffer); err != nil {
			return nil, err
		}
	}
	result := &Result{job: l.job}
	if len(l.job.streams) > 0 {
		return result, l.runPieces(ctx, result)
	}
	return result, l.runOnce(ctx, result)
}

func (l *Loaded) runOnce(ctx context.Context, result *Result) error {
	j := l.job
	var args []isobyte.Arg
	result.buffers = nil
	for i, buffer := range l.buffers {
		args = append(args, buffer.As(j.signature[i].Name))
		result.buffers = append(result.buffers, buffer)
	}
	elapsed, err := l.kernel.RunTimed(ctx, args...)
	compileTime, compiling := l.kernel.CompileTime()
	if compiling {
		err = Compiling.Blame(ctx, err)
	}
	result.Compile, result.Kernel = compileTime, result.Kernel+elapsed
	return err
}

// allocate comes before any copying, so that buffers which cannot fit are refused at once.
func (j *Job) allocate(d *isobyte.Device) (buffers []*isobyte.Buffer, err error) {
	var faults []error
	for i := range j.signature {
		buffer, err := j.allocateOne(d, i)
		buffers, faults = append(buffers, buffer), append(faults, err)
	}
	return buffers, errors.Join(faults...)
}

func (j *Job) allocateOne(d *isobyte.Device, slot int) (*isobyte.Buffer, error) {
	buffer, err := d.NewBuffer(j.paddedSize(slot))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", j.signature[slot], err)
	}
	return buffer, nil
}

// upload lets the buffer read a file for itself.
func (c *content) upload(ctx context.Context, zeroed *isobyte.Buffer) error {
	if input, isFile := c.data.(*files.Input); isFile {
		return input.CopyTo(ctx, zeroed)
	}
	return c.copyTo(ctx, io.NewOffsetWriter(zeroed, 0))
}

func (c *content) copyTo(ctx context.Context, zeroed io.Writer) error {
	if c.data == nil {
		return nil
	}
	return files.Copy(ctx, zeroed, c.data, c.size)
}

// Save writes the output files and then report, if any, to standard output: all of it or no file.
func (r *Result) Save(ctx context.Context, report func(io.Writer) error) error {
	var outputs []files.Output
	for _, o := range r.job.outputs {
		if o.spool != nil {
			outputs = append(outputs, o.spool.Output(ctx))
			continue
		}
		size := r.job.outputSize(o.slot, r.job.request.Trim)
		write := func(to io.Writer) error { return files.Copy(ctx, to, r.buffers[o.slot], size) }
		outputs = append(outputs, files.Output{Path: o.path, Write: write})
	}
	if report != nil {
		outputs = append(outputs, files.Output{Path: files.Standard, Write: report})
	}
	return files.Write(ctx, outputs...)
}

// chunks passes a buffer on in chunks that split no unit of so many bytes. The last may be short.
func (r *Result) chunks(ctx context.Context, slot, unit int, take func(chunk []byte) error) error {
	from, size := r.buffers[slot], r.job.paddedSize(slot)
	if spool := r.spools[slot]; spool != nil {
		from, size = spool, spool.Size
	}
	var rest []byte
	err := files.Copy(ctx, writerFunc(func(chunk []byte) error {
		if len(rest) > 0 {
			chunk = append(rest, chunk...)
		}
		whole := len(chunk) - len(chunk)%unit
		rest = bytes.Clone(chunk[whole:])
		return take(chunk[:whole])
	}), from, size)
	if err != nil {
		return err
	}
	return take(rest)
}

type writerFunc func(chunk []byte) error

func (f writerFunc) Write(chunk []byte) (int, error) { return len(chunk), f(chunk) }
