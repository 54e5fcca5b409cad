// Package reference runs programs on the CPU exactly as the spec says. Every target is compared
// with it, so it shares no code with the lowering passes.
//
// A program becomes blocks of steps over registers, and a register is a column with one word for
// each invocation. A step works on a run of neighbouring invocations in one tight loop, generated
// from the operator's meaning. Each invocation has its own place in the code, and a [Schedule]
// decides who goes next: for speed all that stand at the same block, or else one at a time.
package reference

import (
	"context"
	"io"
	"slices"

	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/reference/internal/code"
)

// targetName is what rejections call the reference.
const targetName = "reference"

// Options changes how a dispatch runs. The zero value is the fastest.
type Options struct {
	Schedule Schedule
	// Seed picks the order of the Seeded schedule.
	Seed uint64
	// DetectRaces ends the run with a *RaceError at the first data race.
	DetectRaces bool
	// CheckBounds ends the run with a *BoundsError at the first access out of bounds.
	CheckBounds bool
	// Trace gets a line for each statement of the invocation whose id is TraceInvocation.
	Trace           io.Writer
	TraceInvocation [3]uint32
	// Print gets the lines of the program's prints, each in one Write and in the schedule's order.
	// When it is nil, they are dropped.
	Print io.Writer
}

// Kernel is a program made ready to run. It is safe for concurrent use.
type Kernel struct {
	code    *code.Program
	size    [3]uint32
	buffers []ir.Buffer
}

// Compile checks a program. It gives an *ir.UnsupportedError for one that holds an unknown
// variant, and an ir.ErrorList for an invalid one.
func Compile(p *ir.Program) (*Kernel, error) {
	if err := ir.Analyze(p).Accept(p, targetName, ir.Latest); err != nil {
		return nil, err
	}
	compiled, rejected := code.Compile(p)
	if rejected != nil {
		return nil, &ir.UnsupportedError{Target: targetName, Variant: rejected.Variant(), Spec: p.Spec, Pos: rejected.Pos()}
	}
	return &Kernel{code: compiled, size: p.WorkgroupSize, buffers: slices.Clone(p.Buffers)}, nil
}

// Run compiles a program and runs it once.
func Run(ctx context.Context, p *ir.Program, groups [3]uint32, buffers [][]byte, options Options) error {
	kernel, err := Compile(p)
	if err != nil {
		return err
	}
	return kernel.Run(ctx, groups, buffers, options)
}

// Run runs one dispatch. The buffers are those that the host gives, in the program's order, and
// are changed in place. After an *InputError they are untouched; after any other error, such as the
// *AssertError of a failed assert, they hold what had been written so far.
func (k *Kernel) Run(ctx context.Context, groups [3]uint32, buffers [][]byte, options Options) error {
	if err := k.refuse(groups, buffers, options); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil || slices.Contains(groups[:], 0) {
		return err
	}
	if options.DetectRaces {
		_, err := k.newDetector(groups, buffers).run(ctx, buffers, options)
		return err
	}
	m := newMachine(ctx, k, groups, buffers, options)
	m.dispatch()
	return m.err
}
