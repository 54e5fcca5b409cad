package fuzz

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/isobyte/isobyte/conformance/internal/pinned"
	"github.com/isobyte/isobyte/conformance/internal/sample"
	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/internal/launch/discover"
	"github.com/isobyte/isobyte/internal/launch/qualify"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
)

// hangTime is far more than any kernel needs to compile and run, on a busy machine too.
const hangTime = 3 * time.Minute

var (
	// errBeyond marks a kernel past a device's limits or a partial claim.
	errBeyond = errors.New("the target does not offer what the kernel needs")
	errHang   = fmt.Errorf("the kernel had not ended after %v", hangTime)
)

var deviceOptions = device.Options{Guard: true, NoCache: true, AllowRefused: true}

// subject is a target under test.
type subject struct {
	target      lower.Target
	setup       lower.Setup
	surface     sample.Surface
	featureSets []feature.Set
	abi         lower.ABI
	tally       *Tally
	// A device compiles one kernel at a time, so each user takes a seat and a device of its own.
	seats chan struct{}
	idle  chan *device.Device
}

// fault is how a kernel failed. Its run is nil when that was before any.
type fault struct {
	kind   Kind
	detail string
	run    *run
}

func openSubject(ctx context.Context, target lower.Target, options *Options, devices int) (*subject, error) {
	table, setupName := target.Table(), options.Setup
	surface := sample.SurfaceOf(table.Claims, table.Rows)
	surface.Floats = options.Floats
	if options.Floats && !table.Claims.Includes(ir.F32.Since()) {
		return nil, fmt.Errorf("%s claims spec %s, which has no floats. Fix: raise its claim, or fuzz it without floats", table.Name, table.Claims)
	}
	setup, err := discover.FindSetup(target, setupName)
	if err != nil {
		return nil, err
	}
	probing := deviceOptions
	probing.Exam = qualify.Probes(target)
	info, err := device.ProbeWith(ctx, table.Execution, setup, probing)
	if err != nil && (info.Level != device.CompiledOnly || setupName == "") {
		return nil, err
	}
	return &subject{
		target: target, setup: setup, surface: surface, featureSets: table.FeatureSets(info.Features),
		abi:   table.ABIFor(setup),
		tally: &Tally{Target: table.Name, Setup: setup.Name, Driver: info.Driver, Level: info.Level},
		seats: make(chan struct{}, devices), idle: make(chan *device.Device, devices),
	}, nil
}

func (s *subject) close() {
	for len(s.idle) > 0 {
		(<-s.idle).Close()
	}
}

// check gives the first fault of a program over some runs, or nil.
func (s *subject) check(ctx context.Context, p *ir.Program, lowering lower.Options, runs []run) (*fault, error) {
	lowered, err := s.lower(p, lowering)
	if _, refused := errors.AsType[*ir.UnsupportedError](err); refused && s.target.Table().Partial() {
		return nil, errBeyond
	} else if err != nil {
		return &fault{kind: LoweringFailed, detail: err.Error()}, nil
	}
	s.seats <- struct{}{}
	defer func() { <-s.seats }()
	timed, cancel := context.WithTimeoutCause(ctx, hangTime, errHang)
	defer cancel()
	var found *fault
	if s.tally.Level == device.CompiledOnly {
		found, err = judge(device.Check(timed, s.target.Table().Execution, s.setup, lowered.Code, lowered.Manifest, deviceOptions), nil)
	} else {
		found, err = s.execute(timed, lowered, runs)
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return found, err
}

func (s *subject) lower(p *ir.Program, options lower.Options) (result *lower.Result, err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("panic: %v\n%s", value, debug.Stack())
		}
	}()
	options.Verify = true
	return lower.Lower(p, s.target, options)
}

func (s *subject) execute(ctx context.Context, lowered *lower.Result, runs []run) (*fault, error) {
	var d *device.Device
	var err error
	select {
	case d = <-s.idle:
	default:
		if d, err = pinned.Open(ctx, s.tally.Driver, s.target.Table().Execution, s.setup, deviceOptions); err != nil {
			return nil, err
		}
	}
	found, err := compare(ctx, d, lowered, runs)
	// After a failure of its driver, a device may be lost.
	if ctx.Err() != nil || found != nil && found.kind != Mismatch {
		d.Close()
	} else {
		s.idle <- d
	}
	return found, err
}

func compare(ctx context.Context, d *device.Device, lowered *lower.Result, runs []run) (*fault, error) {
	kernel, err := d.Compile(ctx, lowered.Code, lowered.Manifest)
	if err != nil {
		return judge(err, nil)
	}
	defer kernel.Close()
	for i := range runs {
		r := &runs[i]
		got := r.Inputs()
		if _, err := kernel.Run(ctx, r.Groups, got); err != nil {
			return judge(err, r)
		}
		for j, resource := range lowered.Manifest.Arguments() {
			if !bytes.Equal(r.want[j], got[j]) {
				return &fault{kind: Mismatch, detail: difference(resource, r.want[j], got[j]), run: r}, nil
			}
		}
	}
	return nil, nil
}

// judge tells a fault of the target from a limit of the device or a problem of the machine.
func judge(err error, r *run) (*fault, error) {
	var kind Kind
	switch {
	case is[*device.LimitError](err):
		return nil, errBeyond
	case errors.Is(err, errHang):
		kind = Hang
	case is[*device.GuardError](err):
		kind = StrayStore
	case is[*device.DriverError](err) && r == nil:
		kind = Rejected
	case is[*device.DriverError](err):
		kind = DriverFailed
	default:
		return nil, err
	}
	return &fault{kind: kind, detail: err.Error(), run: r}, nil
}

func is[E error](err error) bool {
	_, found := errors.AsType[E](err)
	return found
}

func difference(buffer lower.Resource, want, got []byte) string {
	size, element := int(buffer.ElementBytes), 0
	words := func(data []byte) (list []string) {
		for word := range slices.Chunk(data[element*size:][:size], 4) {
			var filled [4]byte // A narrow element is less than a word.
			copy(filled[:], word)
			list = append(list, fmt.Sprintf("0x%0*x", 2*len(word), binary.LittleEndian.Uint32(filled[:])))
		}
		return list
	}
	for slices.Equal(words(want), words(got)) {
		element++
	}
	return fmt.Sprintf("%s[%d] is %s, and the reference gives %s", buffer.Name, element, strings.Join(words(got), " "), strings.Join(words(want), " "))
}
