package reference

import (
	"bytes"
	"context"
	"io"
	"slices"

	"github.com/isobyte/isobyte/internal/launch/element"
	"github.com/isobyte/isobyte/ir"
)

// Findings tells what Examine saw in a run that it does not blame.
type Findings struct {
	// Contended tells that atomics of different invocations met on an element with nothing to order
	// them. Without that, the output is the same under every order. With it, it was the same under
	// the schedules that were tried.
	Contended bool
	// orderMayShow leaves out contention that provably changes nothing, as in a histogram.
	orderMayShow bool
}

// Examine is Run for a dispatch whose output is to be compared with a target's. It gives a
// *RaceError or an *OrderError when it finds the run to be outside the spec's promise.
func Examine(ctx context.Context, p *ir.Program, groups [3]uint32, buffers [][]byte) (Findings, error) {
	k, err := Compile(p)
	if err != nil {
		return Findings{}, err
	}
	return k.Examine(ctx, groups, buffers, nil)
}

// Examine is [Examine] for a compiled program. The prints of its first run, the one in lockstep, go
// to prints unless that is nil.
func (k *Kernel) Examine(ctx context.Context, groups [3]uint32, buffers [][]byte, prints io.Writer) (Findings, error) {
	if err := k.refuse(groups, buffers, Options{}); err != nil {
		return Findings{}, err
	}
	if err := ctx.Err(); err != nil || slices.Contains(groups[:], 0) {
		return Findings{}, err
	}
	detector := k.newDetector(groups, buffers)
	return examine(k.hostBuffers(), detector.initial, buffers, prints, func(buffers [][]byte, options Options) (Findings, error) {
		return detector.run(ctx, buffers, options)
	})
}

// examine runs in lockstep, and then from the initial contents under other schedules if their order may show.
func examine(hosted []*ir.Buffer, initial, buffers [][]byte, prints io.Writer, run func([][]byte, Options) (Findings, error)) (Findings, error) {
	findings, err := run(buffers, Options{Print: prints})
	if err != nil || !findings.orderMayShow {
		return findings, err
	}
	outputs := copyOutputs(hosted, initial)
	for _, options := range []Options{{Schedule: Reverse}, {Schedule: Forward}, {Schedule: Seeded, Seed: 1}, {Schedule: Seeded, Seed: 2}} {
		for i, b := range hosted {
			if b.Access.Writable() {
				copy(outputs[i], initial[i])
			}
		}
		// Another order may take other branches, and race there.
		if _, err := run(outputs, options); err != nil {
			return findings, err
		}
		if err := compare(hosted, buffers, outputs, options); err != nil {
			return findings, err
		}
	}
	return findings, nil
}

// CheckingBytes gives the most memory that Examine, or a run with DetectRaces, takes beside host
// buffers of these sizes: two copies of each writable one, and the race detector's marks.
func (k *Kernel) CheckingBytes(sizes []uint64) uint64 {
	return checkingBytes(k.hostBuffers(), sizes, 2)
}

func checkingBytes(hosted []*ir.Buffer, sizes []uint64, copies uint64) (total uint64) {
	for i, b := range hosted {
		if b.Access.Writable() && i < len(sizes) {
			total += copies*sizes[i] + shadowBytes(sizes[i]/uint64(elementBytes(b)))
		}
	}
	return total
}

// copyOutputs copies the buffers that a run may change, and shares the rest.
func copyOutputs(hosted []*ir.Buffer, buffers [][]byte) [][]byte {
	copies := slices.Clone(buffers)
	for i, b := range hosted {
		if b.Access.Writable() {
			copies[i] = bytes.Clone(buffers[i])
		}
	}
	return copies
}

func compare(hosted []*ir.Buffer, want, got [][]byte, options Options) error {
	for i, b := range hosted {
		if bytes.Equal(want[i], got[i]) {
			continue
		}
		at := 0
		for want[i][at] == got[i][at] {
			at++
		}
		index, field := element.Locate(b, uint64(at))
		return &OrderError{Buffer: b.Name, Element: index, Field: field, Schedule: options.Schedule, Seed: options.Seed}
	}
	return nil
}
