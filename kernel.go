package isobyte

import (
	"context"
	"errors"
	"time"

	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/ir"
)

// Kernel is a program that is ready to run on a device.
type Kernel struct {
	callee
	executable    executable
	workgroupSize [3]uint32
	compileTime   time.Duration
	// linked is true when Go code of this program runs, and not the device's own.
	linked bool
}

// Compile validates a program, lowers it and loads it. Later changes to the program do not reach
// the kernel. An invalid program gives an [ErrorList], and one that the target does not claim an
// [UnsupportedError].
//
// When a device that [Auto] chose offers less than the program needs, the kernel goes to the fastest
// one that does not. It then takes slices, and no [Buffer].
func (d *Device) Compile(ctx context.Context, p *ir.Program) (*Kernel, error) {
	return d.compile(ctx, p, nil)
}

func (d *Device) compile(ctx context.Context, p *ir.Program, lowered []Lowered) (*Kernel, error) {
	if p == nil {
		return nil, dispatch.Refuse("pass one from Load or Parse, or build one with package ir", "the program is nil")
	}
	kernel, err := d.compileHere(ctx, p, lowered)
	if _, tooSmall := errors.AsType[*LimitError](err); !tooSmall || d.auto == nil {
		return kernel, err
	}
	lacking := err
	err = d.auto.elsewhere(ctx, func(other *Device) (err error) {
		kernel, err = other.compileHere(ctx, p, lowered)
		return err
	})
	if err != nil {
		return nil, err
	}
	kernel.displaced = lacking
	return kernel, nil
}

func (d *Device) compileHere(ctx context.Context, p *ir.Program, lowered []Lowered) (*Kernel, error) {
	start := time.Now()
	compiled, linked, err := d.load(ctx, p, lowered)
	if err != nil {
		return nil, err
	}
	return &Kernel{callee: newCallee(d, p), executable: compiled, linked: linked, workgroupSize: p.WorkgroupSize, compileTime: time.Since(start)}, nil
}

// Run runs the kernel once and waits for it. It takes one argument for each buffer that the host
// gives and each parameter, in any order, and reports all that is wrong with them as [InputError]s.
//
// A dispatch that fails changes no slice. The contents of a writable [Buffer] are then unspecified.
func (k *Kernel) Run(ctx context.Context, grid Grid, args ...Arg) error {
	_, err := k.RunTimed(ctx, grid, args...)
	return err
}

// RunTimed is [Kernel.Run] that also gives the kernel's time without the copies, by the device's own
// clock where it has one.
func (k *Kernel) RunTimed(ctx context.Context, grid Grid, args ...Arg) (time.Duration, error) {
	c, err := k.call(grid, args)
	if err != nil {
		return 0, err
	}
	return submit(ctx, k.device, c)
}

func (k *Kernel) call(grid Grid, args []Arg) (call, error) {
	groups, gridErr := grid.groups(k.workgroupSize)
	ordered, err := k.order(args)
	return call{callee: &k.callee, kernel: k, groups: groups, args: ordered}, errors.Join(gridErr, err)
}

// CompileTime gives the time that lowering and compiling have taken, and whether the driver is still
// at it. Some drivers put off part of that work until a run; [Kernel.RunTimed] does not count it.
func (k *Kernel) CompileTime() (spent time.Duration, running bool) {
	late, running := k.executable.lateCompile()
	return k.compileTime + late, running
}

// Close frees the kernel. Closing twice is harmless.
func (k *Kernel) Close() {
	k.executable.Close()
	if k.displaced != nil {
		k.device.Close()
	}
}
