package isobyte

import (
	"context"
	"encoding/json"
	"fmt"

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
	if kept, ok := d.embedded.Load(e); ok {
		return kept.(*Kernel), nil
	}
	p, err := irjson.Parse("embedded program", []byte(e.Program))
	if err != nil {
		return nil, err
	}
	kernel, err := d.compile(ctx, p, e.Lowered)
	if err != nil {
		return nil, err
	}
	kept, lostRace := d.embedded.LoadOrStore(e, kernel)
	if lostRace {
		kernel.Close()
	}
	return kept.(*Kernel), nil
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
