// Package runplan turns the flags of `run` and `compare` into one checked dispatch or run of a pipeline, and carries it out.
//
// [Plan] finds every fault in the input before any driver starts. Files then stream to the device
// and back in chunks, so the host holds no copy of a buffer beside the device's own.
package runplan

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/host/files"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/internal/launch/signature"
	"github.com/isobyte/isobyte/ir"
)

// Request holds the flags as they were written.
type Request struct {
	// Program is the path that the program was read from.
	Program             string
	Groups, Invocations string
	// In, Set, Zero, Params and Out hold NAME=VALUE.
	In, Set, Zero, Params, Out []string
	// Print and Hex name buffers to show.
	Print, Hex []string
	// Pad fills an input's last element with zeros, and Trim leaves those bytes out of an output.
	Pad, Trim bool
}

// Job is a valid program with all its input.
type Job struct {
	// Groups is zero for a pipeline.
	Groups [3]uint32

	program   ir.Job
	signature signature.Signature
	// invocations holds the count asked for on each axis, before any rounding.
	invocations []uint64
	// contents is indexed as the signature is.
	contents []*content
	outputs  []output
	shown    []shown
	faults   []error
}

// content is what a buffer starts with, before padding.
type content struct {
	size int64
	// data is nil for zeros.
	data io.ReaderAt
	// failed says that the buffer was given, and its fault is reported.
	failed bool
}

func held(data []byte) content { return content{size: int64(len(data)), data: bytes.NewReader(data)} }

type output struct {
	slot int
	path string
	size int64
}

// CheckSyntax reports each NAME=VALUE flag that lacks its equals sign.
func (r *Request) CheckSyntax() error {
	var faults []error
	check := func(flag, shape string, values []string) {
		for _, value := range values {
			if strings.LastIndex(value, "=") < 1 {
				faults = append(faults, &SyntaxError{flag, value, "write --" + flag + " " + shape})
			}
		}
	}
	check("in", "BUF=FILE", r.In)
	check("set", "BUF=1,2,3", r.Set)
	check("zero", "BUF=ELEMENTS", r.Zero)
	check("param", "NAME=VALUE", r.Params)
	check("out", "BUF=FILE", r.Out)
	return errors.Join(faults...)
}

// Plan checks a request against a valid program, and reports all that is wrong with it.
func Plan(ctx context.Context, p ir.Job, request *Request) (*Job, error) {
	j := &Job{program: p, signature: signature.Of(p)}
	j.contents = make([]*content, len(j.signature))
	read := []string{request.Program}
	j.fill(request.In, "", func(slot signature.Slot, path string) (content, error) {
		if slices.ContainsFunc(read, func(earlier string) bool { return files.SameStream(earlier, path) }) {
			return content{}, dispatch.Refuse("save its bytes in a file first", "%s names %s, a stream that was read already", slot, source.Quote(path))
		}
		read = append(read, path)
		return readInput(ctx, slot, path, request.Pad)
	})
	j.fill(request.Set, "", func(slot signature.Slot, list string) (content, error) {
		data, err := slot.Parse(list)
		return held(data), err
	})
	j.fill(request.Params, ir.ParamBuffer(""), func(slot signature.Slot, value string) (content, error) {
		data, err := slot.ParseOne(value)
		return held(data), err
	})
	// The grid may name a zeroed buffer, unless that one's size rests on the grid.
	scaled := func(zero string) bool { return strings.HasSuffix(zero, perInvocation) }
	j.fill(slices.DeleteFunc(slices.Clone(request.Zero), scaled), "", j.zeros)
	j.note(j.grid(request))
	j.fill(slices.DeleteFunc(slices.Clone(request.Zero), func(zero string) bool { return !scaled(zero) }), "", j.zeros)
	j.checkGiven()
	j.planResults(request)
	if err := errors.Join(j.faults...); err != nil || ctx.Err() != nil {
		j.Close()
		if ctx.Err() != nil {
			err = context.Cause(ctx)
		}
		return nil, err
	}
	return j, nil
}

func (j *Job) note(fault error) {
	if fault != nil && fault != errFollowOn {
		j.faults = append(j.faults, fault)
	}
}

// find splits NAME=VALUE. Both may hold an equals sign, so the longest name that the program has wins.
func (j *Job) find(assignment string) (slot int, value string) {
	for cut := len(assignment); ; {
		if cut = strings.LastIndex(assignment[:cut], "="); cut < 0 {
			name, _, _ := strings.Cut(assignment, "=")
			j.note(j.signature.Unknown(name))
			return -1, ""
		}
		if slot := j.signature.Index(assignment[:cut]); slot >= 0 {
			return slot, assignment[cut+1:]
		}
	}
}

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

func readInput(ctx context.Context, slot signature.Slot, path string, pad bool) (content, error) {
	if path == "" {
		return content{}, &SyntaxError{"in", slot.Name + "=", "name a file after the equals sign"}
	}
	input, err := files.OpenInput(ctx, path)
	if err != nil {
		return content{}, err
	}
	if size := uint64(input.Size); !pad && slot.Padded(size) != size {
		err = dispatch.Refuse("add --pad to fill the last element with zeros",
			"%s has %d bytes in %s, which is no multiple of its element size, %d", slot, size, source.Printable(path), slot.ElementBytes())
	}
	return content{size: input.Size, data: input}, err
}

func (j *Job) zeros(slot signature.Slot, text string) (content, error) {
	count, err := j.elements(text)
	if err == nil && count > math.MaxUint32 {
		err = dispatch.Refuse("use fewer than 2^32", "%s would have %d elements, and the most is 2^32-1", slot, count)
	}
	return content{size: int64(count * slot.ElementBytes())}, err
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
				j.contents[i] = &length
			}
		case slot.IsParam():
			j.note(dispatch.Refuse("add --param "+name+"=VALUE", "%s is not given", slot))
		default:
			j.note(dispatch.Refuse(fmt.Sprintf("add --in %[1]s=FILE, --set %[1]s=1,2,3 or --zero %[1]s=ELEMENTS", name), "%s is not given", slot))
		}
	}
}

func (j *Job) planResults(request *Request) {
	var paths []string
	for _, assignment := range request.Out {
		switch i, path := j.find(assignment); {
		case i < 0:
		case path == "":
			j.note(&SyntaxError{"out", assignment, "name a file after the equals sign"})
		case !j.signature[i].Access.Writable():
			j.note(dispatch.Refuse("name a ReadWrite buffer", "%s is %s, so it is no output", j.signature[i], j.signature[i].Access))
		default:
			j.outputs = append(j.outputs, output{slot: i, path: path, size: j.outputSize(i, request.Trim)})
			paths = append(paths, path)
		}
	}
	j.note(files.CheckOutputs(paths...))
	for n, name := range slices.Concat(request.Print, request.Hex) {
		if i := j.signature.Index(name); i >= 0 {
			j.shown = append(j.shown, shown{slot: i, hex: n >= len(request.Print)})
		} else {
			j.note(j.signature.Unknown(name))
		}
	}
}

// WritesStandardOutput reports whether a buffer's raw bytes go to standard output.
func (j *Job) WritesStandardOutput() bool {
	return slices.ContainsFunc(j.outputs, func(o output) bool { return files.IsStandardOutput(o.path) })
}

// Bytes gives the size of all the buffers.
func (j *Job) Bytes() (total int64) {
	for i, slot := range j.signature {
		if slot.Measures < 0 && !slot.IsParam() {
			total += j.contents[i].size
		}
	}
	return total
}

func (j *Job) paddedSize(slot int) int64 {
	return int64(j.signature[slot].Padded(uint64(j.contents[slot].size)))
}

func (j *Job) outputSize(slot int, trim bool) int64 {
	switch {
	case j.contents[slot] == nil: // That fault is reported.
		return 0
	case trim:
		return j.contents[slot].size
	}
	return j.paddedSize(slot)
}

// Close releases the input files.
func (j *Job) Close() {
	for _, given := range j.contents {
		if given == nil {
			continue
		}
		if input, ok := given.data.(*files.Input); ok {
			input.Close()
		}
	}
}
