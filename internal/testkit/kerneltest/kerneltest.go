// Package kerneltest runs kernels in the text form for tests, on the reference and on the targets.
package kerneltest

import (
	"bytes"
	"maps"
	"testing"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/testkit/skip"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/text"
	"github.com/isobyte/isobyte/lower"
	"github.com/isobyte/isobyte/reference"
)

// Buffers holds contents by name. A param stands under its own name.
type Buffers map[string][]byte

// Kernel runs workgroups along x, and gives every buffer's new contents at its old length. It pads
// buffers and fills in their byte lengths, and leaves those that it is given unchanged.
type Kernel func(groups uint32, buffers Buffers) Buffers

// Parse reads a program that must be valid.
func Parse(t testing.TB, source string, defines map[string]string) *ir.Program {
	t.Helper()
	p, err := text.Options{Defines: defines}.Parse("test.iso", []byte(source))
	if err == nil {
		err = ir.Validate(p)
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	return p
}

// LastKernel gives a program itself, and of a pipeline the kernel that it names last.
func LastKernel(job ir.Job) *ir.Program {
	if pipeline, isPipeline := job.(*ir.Pipeline); isPipeline {
		return pipeline.Kernels[len(pipeline.Kernels)-1].Program
	}
	return job.(*ir.Program)
}

// Reference gives a kernel that also fails the test on a data race or an access out of bounds.
func Reference(t testing.TB, p *ir.Program) Kernel {
	t.Helper()
	compiled, err := reference.Compile(p)
	if err != nil {
		t.Fatal(err)
	}
	return bind(t, p, func(groups [3]uint32, data [][]byte) error {
		return compiled.Run(t.Context(), groups, data, reference.Options{DetectRaces: true, CheckBounds: true})
	})
}

// Everywhere runs a check as a subtest for the reference and for each target.
func Everywhere(t *testing.T, p *ir.Program, check func(t *testing.T, run Kernel)) {
	t.Run("reference", func(t *testing.T) { check(t, Reference(t, p)) })
	for _, target := range targets.All() {
		t.Run(target.Table().Name, func(t *testing.T) { check(t, onTarget(t, p, target)) })
	}
}

// Open starts a target's usual setup for the length of a test, with canaries around its buffers.
func Open(t testing.TB, target lower.Target) *device.Device {
	t.Helper()
	execution := target.Table().Execution
	opened, err := device.Open(t.Context(), execution, execution.Run, device.Options{Guard: true})
	skip.IfMissing(t, err)
	t.Cleanup(opened.Close)
	return opened
}

func onTarget(t *testing.T, p *ir.Program, target lower.Target) Kernel {
	lowered, err := lower.Lower(p, target, lower.Options{Verify: true})
	if err != nil {
		t.Fatal(err)
	}
	kernel, err := Open(t, target).Compile(t.Context(), lowered.Code, lowered.Manifest)
	if err != nil {
		t.Fatal(err)
	}
	return bind(t, p, func(groups [3]uint32, data [][]byte) error {
		_, err := kernel.Run(t.Context(), groups, data)
		return err
	})
}

func bind(t testing.TB, p *ir.Program, run func(groups [3]uint32, data [][]byte) error) Kernel {
	hosts := p.HostBuffers()
	return func(groups uint32, buffers Buffers) Buffers {
		t.Helper()
		data := make([][]byte, len(hosts))
		for i, b := range hosts {
			contents, size := buffers[b.Name], int(b.Element.Bytes())
			if name, ok := b.Param(); ok {
				contents = buffers[name]
			} else if name, ok := b.ByteLengthOf(); ok {
				contents = Pack(uint64(len(buffers[name])))
			}
			data[i] = append(bytes.Clone(contents), make([]byte, -len(contents)&(size-1))...)
		}
		if err := run([3]uint32{groups, 1, 1}, data); err != nil {
			t.Fatal(err)
		}
		after := maps.Clone(buffers)
		for i, b := range hosts {
			if before, given := buffers[b.Name]; given {
				after[b.Name] = data[i][:len(before)]
			}
		}
		return after
	}
}
