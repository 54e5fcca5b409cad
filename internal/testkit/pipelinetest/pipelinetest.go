// Package pipelinetest runs a pipeline in tests, on the reference and on targets.
package pipelinetest

import (
	"testing"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/internal/testkit/skip"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/reference"
)

// Subject is a compiled pipeline.
type Subject struct {
	Interpreted bool
	run         func(t *testing.T, buffers [][]byte) error
}

// Run takes the buffers in the pipeline's order, and changes them in place.
func (s Subject) Run(t *testing.T, buffers ...[]byte) {
	t.Helper()
	if err := s.run(t, buffers); err != nil {
		t.Fatal(err)
	}
}

// Parse reads a pipeline that must be valid.
func Parse(t *testing.T, source string) *ir.Pipeline {
	t.Helper()
	p, err := isobyte.ParsePipeline("test.iso", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// Everywhere checks a pipeline on the reference, where it looks for races and also reverses the
// schedule, and then on each target.
func Everywhere(t *testing.T, p *ir.Pipeline, check func(*testing.T, Subject)) {
	on(t, p, isobyte.Targets()[1:], check)
}

// OnHost is Everywhere with only one target, unless the tests are to be thorough.
func OnHost(t *testing.T, p *ir.Pipeline, check func(*testing.T, Subject)) {
	if skip.Thorough() {
		Everywhere(t, p, check)
		return
	}
	on(t, p, []string{"wasm"}, check)
}

func on(t *testing.T, p *ir.Pipeline, targets []string, check func(*testing.T, Subject)) {
	interpreted, err := reference.CompilePipeline(p)
	if err != nil {
		t.Fatal(err)
	}
	for name, options := range map[string]reference.Options{"races": {DetectRaces: true}, "reversed": {Schedule: reference.Reverse}} {
		t.Run(name, func(t *testing.T) {
			check(t, Subject{Interpreted: true, run: func(t *testing.T, buffers [][]byte) error { return interpreted.Run(t.Context(), buffers, options) }})
		})
	}
	for _, target := range targets {
		t.Run(target, func(t *testing.T) { check(t, compile(t, p, target)) })
	}
}

func compile(t *testing.T, p *ir.Pipeline, target string) Subject {
	device, err := isobyte.Open(t.Context(), target)
	skip.IfMissing(t, err)
	t.Cleanup(device.Close)
	compiled, err := device.CompilePipeline(t.Context(), p)
	skip.IfMissing(t, err)
	return Subject{run: func(t *testing.T, buffers [][]byte) error {
		args := make([]isobyte.Arg, len(buffers))
		for i, buffer := range buffers {
			args[i] = isobyte.Slice(p.Buffers[i].Name, buffer)
		}
		return compiled.Run(t.Context(), args...)
	}}
}
