package isobyte

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/irjson"
	"github.com/isobyte/isobyte/lower"
)

// Embedded is a program that `isobyte bind` has written into Go source.
type Embedded struct {
	// Program is the JSON form. It serves the reference, and each target that Lowered lacks.
	Program string
	Lowered []Lowered
}

// Lowered is a program's code for one target.
type Lowered struct {
	Target string
	// Manifest is the JSON form of a lower.Manifest.
	Manifest string
	Code     string
	// Linked stands in place of Code where that is part of this program.
	Linked *Linked
}

// Kernel compiles the program on its first use with a device. The device keeps and closes the kernel.
func (e *Embedded) Kernel(ctx context.Context, d *Device) (*Kernel, error) {
	return compileOnce(d, e, func() (*Kernel, error) {
		p, err := irjson.Parse(embeddedFile, []byte(e.Program))
		if err != nil {
			return nil, err
		}
		return d.compile(ctx, p, e.Lowered)
	})
}

// EmbeddedPipeline is [Embedded] for a pipeline.
type EmbeddedPipeline struct {
	// Program is the JSON form.
	Program string
	// Kernels holds the code of each kernel, by its name.
	Kernels map[string][]Lowered
}

// Pipeline compiles the pipeline on its first use with a device. The device keeps and closes it.
func (e *EmbeddedPipeline) Pipeline(ctx context.Context, d *Device) (*Pipeline, error) {
	return compileOnce(d, e, func() (*Pipeline, error) {
		job, err := irjson.ParseJob(embeddedFile, []byte(e.Program))
		if err != nil {
			return nil, err
		}
		p, isPipeline := job.(*ir.Pipeline)
		if !isPipeline {
			return nil, dispatch.Refuse("run `isobyte bind` again", "the embedded program is no pipeline")
		}
		return d.compilePipeline(ctx, p, e.Kernels)
	})
}

const embeddedFile = "embedded program"

func compileOnce[Key comparable, Compiled interface{ Close() }](d *Device, key Key, compile func() (Compiled, error)) (Compiled, error) {
	if kept, ok := d.embedded.Load(key); ok {
		return kept.(Compiled), nil
	}
	compiled, err := compile()
	if err != nil {
		return compiled, err
	}
	kept, lostRace := d.embedded.LoadOrStore(key, compiled)
	if lostRace {
		compiled.Close()
	}
	return kept.(Compiled), nil
}

// pickLowered gives the text of the code for a target, or nil.
func pickLowered(lowered []Lowered, target string) (*lower.Result, error) {
	for _, candidate := range lowered {
		if candidate.Target != target || candidate.Linked != nil {
			continue
		}
		manifest, err := candidate.manifest()
		if err != nil {
			return nil, err
		}
		return &lower.Result{Code: []byte(candidate.Code), Manifest: manifest}, nil
	}
	return nil, nil
}

func (l Lowered) manifest() (*lower.Manifest, error) {
	manifest := &lower.Manifest{}
	if err := json.Unmarshal([]byte(l.Manifest), manifest); err != nil {
		return nil, fmt.Errorf("the embedded manifest for %s is damaged: %w. Fix: run `isobyte bind` again", l.Target, err)
	}
	return manifest, nil
}
