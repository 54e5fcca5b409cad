// Package qualify holds the exam that a driver must pass before it is trusted with a kernel: the
// files in cases/, and the probes of the driver's features. The reference gives the right bytes.
package qualify

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/launch/element"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
	"github.com/isobyte/isobyte/reference"
)

// Exam gives the exam for the drivers of a target.
func Exam(target lower.Target) device.Exam { return &exam{target: target, cases: builtIn} }

// Probes gives an exam of the features alone, or nil for a target that has none. It serves those
// who test a driver further, since a driver may grant what a feature asks and still lack it.
func Probes(target lower.Target) device.Exam {
	if target.Table().Execution.Features == 0 {
		return nil
	}
	return &exam{target: target, cases: func() ([]*testCase, error) { return nil, nil }}
}

type exam struct {
	target lower.Target
	cases  func() ([]*testCase, error)
}

// Trials gives the cases as portable code, then each feature's probe, and then again the cases
// whose code the features change.
func (e *exam) Trials(offered feature.Set) ([]device.Trial, error) {
	all, err := e.cases()
	if err != nil {
		return nil, err
	}
	var portable, probes, featured []device.Trial
	for _, p := range packsOf(all) {
		if trial, ok := e.trial(p, 0); ok {
			portable = append(portable, trial)
		}
		if offered == 0 {
			continue
		}
		if trial, ok := e.trial(p, offered); ok && trial.Manifest.Requires != 0 {
			trial.Probes = trial.Manifest.Requires
			featured = append(featured, trial)
		}
	}
	// A feature's rows may build on those of earlier ones, which have passed by then.
	var upToRow feature.Set
	for _, row := range offered.Rows() {
		upToRow |= row.Set
		probe, err := parseCase(row.Name, []byte(row.Probe))
		if err != nil {
			return nil, err
		}
		if trial, ok := e.trial(pack{probe}, upToRow); ok {
			trial.Probes = row.Set
			probes = append(probes, trial)
		}
	}
	return slices.Concat(portable, probes, featured), nil
}

// trial lowers those cases of a pack that the target takes, and reports whether there are any.
func (e *exam) trial(p pack, features feature.Set) (device.Trial, bool) {
	lowerPack := func(p pack) (*ir.Program, *lower.Result, error) {
		program := p.program()
		if claim := e.target.Table().Claims; !claim.Includes(program.Spec) {
			program.Spec = claim
		}
		lowered, err := lower.Lower(program, e.target, lower.Options{Features: features})
		return program, lowered, err
	}
	program, lowered, err := lowerPack(p)
	if err != nil {
		p = slices.DeleteFunc(slices.Clone(p), func(c *testCase) bool {
			_, _, err := lowerPack(pack{c})
			return err != nil
		})
		if len(p) == 0 {
			return device.Trial{}, false
		}
		if program, lowered, err = lowerPack(p); err != nil {
			return device.Trial{}, false
		}
	}
	trial := device.Trial{Name: p.name(), Code: lowered.Code, Manifest: lowered.Manifest}
	for i, c := range p {
		buffers := p.buffers(i)
		judge := func(ctx context.Context, after [][]byte) (string, error) {
			want, err := expected(ctx, program, c.groups, buffers)
			if err != nil {
				return "", err
			}
			return difference(program, want, after), nil
		}
		trial.Cases = append(trial.Cases, device.Case{Name: c.name, Groups: c.groups, Buffers: buffers, Judge: judge})
	}
	return trial, true
}

func expected(ctx context.Context, p *ir.Program, groups [3]uint32, given [][]byte) ([][]byte, error) {
	buffers := make([][]byte, len(given))
	for i := range given {
		buffers[i] = bytes.Clone(given[i])
	}
	err := reference.Run(ctx, p, groups, buffers, reference.Options{})
	return buffers, errors.Join(context.Cause(ctx), err)
}

// difference describes the first element that is wrong, or gives "".
func difference(p *ir.Program, want, got [][]byte) string {
	for i, buffer := range p.HostBuffers() {
		size := element.Bytes(buffer.Element)
		for at := 0; at < len(want[i]); at += size {
			if !bytes.Equal(want[i][at:at+size], got[i][at:at+size]) {
				return fmt.Sprintf("element %d of %s is %s, not %s", at/size, source.Quote(buffer.Name),
					element.Format(buffer.Element, got[i][at:]), element.Format(buffer.Element, want[i][at:]))
			}
		}
	}
	return ""
}
