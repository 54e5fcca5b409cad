// Package runplan turns the flags of `run` and `compare` into one checked dispatch or run of a pipeline, and carries it out.
//
// [Plan] finds every fault in the input before any driver starts. Files then stream to the device
// and back in chunks, so the host holds no copy of a buffer beside the device's own.
//
// Planning also builds for a web page, where there are no devices; see [Job.Buffers].
package runplan

import (
	"context"
	"errors"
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
	// Stream holds SIZE or BUF=SIZE, for the inputs that are to be run piece by piece.
	Stream []string
	// Print and Hex name buffers to show.
	Print, Hex []string
	// Pad fills an input's last element with zeros, and Trim leaves those bytes out of an output.
	Pad, Trim bool
	// ReadFile, if set, gives the inputs in place of the disk.
	ReadFile func(path string) ([]byte, error)
}

// Job is a valid program with all its input.
type Job struct {
	// Groups is zero for a pipeline.
	Groups [3]uint32

	program   ir.Job
	signature signature.Signature
	request   *Request
	// invocations holds the count asked for on each axis, before any rounding.
	invocations []uint64
	// contents is indexed as the signature is. given is the part of it that no count decides.
	contents, given []*content
	outputs         []output
	shown           []shown
	faults          []error

	streams []*stream
	// gridFollows is what the grid's counts follow.
	gridFollows following
	appended    []appended
	// earlierBytes counts the buffers of the pieces that are done.
	earlierBytes int64
}

type output struct {
	slot int
	path string
	// spool is nil unless the output is appended piece by piece.
	spool *files.Spool
}

// appended is a spool that gets a buffer after each piece.
type appended struct {
	slot  int
	trim  bool
	spool *files.Spool
}

// shown is a buffer that --print or --hex names.
type shown struct {
	slot int
	hex  bool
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
	j := &Job{program: p, signature: signature.Of(p), request: request}
	j.contents = make([]*content, len(j.signature))
	j.planStreams()
	read := []string{request.Program}
	j.fill(request.In, "", func(slot signature.Slot, path string) (content, error) {
		if slices.ContainsFunc(read, func(earlier string) bool { return files.SameStream(earlier, path) }) {
			return content{}, dispatch.Refuse("save its bytes in a file first", "%s names %s, a stream that was read already", slot, source.Quote(path))
		}
		read = append(read, path)
		return j.readInput(ctx, slot, path)
	})
	j.fill(request.Set, "", func(slot signature.Slot, list string) (content, error) {
		data, err := slot.Parse(list)
		return held(data), err
	})
	j.fill(request.Params, ir.ParamBuffer(""), func(slot signature.Slot, value string) (content, error) {
		data, err := slot.ParseOne(value)
		return held(data), err
	})
	j.note(j.checkPieceCounts())
	j.given = slices.Clone(j.contents)
	j.derive()
	j.planResults()
	if err := errors.Join(j.faults...); err != nil || ctx.Err() != nil {
		j.Close()
		if ctx.Err() != nil {
			err = context.Cause(ctx)
		}
		return nil, err
	}
	return j, nil
}

// derive works out the grid, and the contents that rest on counts.
func (j *Job) derive() {
	// The grid may name a zeroed buffer, unless that one's size rests on the grid.
	scaled := func(zero string) bool { return strings.HasSuffix(zero, perInvocation) }
	j.fill(slices.DeleteFunc(slices.Clone(j.request.Zero), scaled), "", j.zeros)
	j.note(j.grid())
	j.fill(slices.DeleteFunc(slices.Clone(j.request.Zero), func(zero string) bool { return !scaled(zero) }), "", j.zeros)
	j.checkGiven()
}

func (j *Job) note(fault error) {
	if fault != nil && fault != errFollowOn {
		j.faults = append(j.faults, fault)
	}
}

// find is split that notes an unknown name.
func (j *Job) find(assignment string) (slot int, value string) {
	if slot, value = j.split(assignment); slot < 0 {
		name, _, _ := strings.Cut(assignment, "=")
		j.note(j.signature.Unknown(name))
	}
	return slot, value
}

// split splits NAME=VALUE. Both may hold an equals sign, so the longest name that the program has wins.
func (j *Job) split(assignment string) (slot int, value string) {
	for cut := len(assignment); ; {
		if cut = strings.LastIndex(assignment[:cut], "="); cut < 0 {
			return -1, ""
		}
		if slot := j.signature.Index(assignment[:cut]); slot >= 0 {
			return slot, assignment[cut+1:]
		}
	}
}

func (j *Job) planResults() {
	request := j.request
	var paths []string
	for _, assignment := range request.Out {
		switch i, path := j.find(assignment); {
		case i < 0:
		case path == "":
			j.note(&SyntaxError{"out", assignment, "name a file after the equals sign"})
		case !j.signature[i].Access.Writable():
			j.note(dispatch.Refuse("name a ReadWrite buffer", "%s is %s, so it is no output", j.signature[i], j.signature[i].Access))
		default:
			j.outputs = append(j.outputs, output{slot: i, path: path})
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

// Bytes gives the size of all the buffers, over the pieces so far.
func (j *Job) Bytes() int64 { return j.earlierBytes + j.bytesOf(func(*content) bool { return true }) }

func (j *Job) bytesOf(counts func(*content) bool) (total int64) {
	for i, slot := range j.signature {
		if slot.Measures < 0 && !slot.IsParam() && counts(j.contents[i]) {
			total += j.contents[i].size
		}
	}
	return total
}

func (j *Job) paddedSize(slot int) int64 {
	return int64(j.signature[slot].Padded(uint64(j.contents[slot].size)))
}

func (j *Job) outputSize(slot int, trim bool) int64 {
	if trim {
		return j.contents[slot].size
	}
	return j.paddedSize(slot)
}

// Close releases the input files, and removes the spools that were not saved.
func (j *Job) Close() {
	for _, s := range j.streams {
		if s.pieces != nil {
			s.pieces.Close()
		}
	}
	for _, a := range j.appended {
		a.spool.Close()
	}
	for _, given := range j.contents {
		if given == nil {
			continue
		}
		if input, ok := given.data.(*files.Input); ok {
			input.Close()
		}
	}
}
