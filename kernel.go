package isobyte

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/internal/launch/signature"
	"github.com/isobyte/isobyte/ir"
)

// Kernel is a program that is ready to run on a device.
type Kernel struct {
	device        *Device
	executable    executable
	workgroupSize [3]uint32
	signature     signature.Signature
	compileTime   time.Duration
	// linked is true when Go code of this program runs, and not the device's own.
	linked bool
	// displaced is set for a kernel that has a device to itself. It holds the limit of the one that was asked.
	displaced error
	// agreements is the set of each agreement that has been found.
	agreements *sync.Map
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
	start := time.Now()
	compiled, linked, err := d.load(ctx, p, lowered)
	if _, tooSmall := errors.AsType[*LimitError](err); tooSmall && d.auto != nil {
		return d.auto.compileElsewhere(ctx, p, lowered, err)
	}
	if err != nil {
		return nil, err
	}
	return &Kernel{device: d, executable: compiled, linked: linked, workgroupSize: p.WorkgroupSize, signature: signature.Of(p), compileTime: time.Since(start), agreements: &sync.Map{}}, nil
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
	groups, gridErr := grid.groups(k.workgroupSize)
	ordered, err := k.order(args)
	if err = errors.Join(gridErr, err); err != nil {
		return 0, err
	}
	backend := k.device.backend
	buffers := make([]memory, len(ordered))
	values := make([][]byte, len(ordered))
	var inputs, outputs []transfer
	for i, arg := range ordered {
		if arg.buffer != nil {
			buffers[i] = arg.buffer.memory
			arg.buffer.ranAs.Store(&k.signature[i].Buffer)
			continue
		}
		if k.executable.packs(i) {
			values[i] = make([]byte, k.signature[i].ElementBytes())
			copy(values[i], arg.data)
			continue
		}
		buffers[i], err = backend.allocate(ctx, k.signature[i].Padded(uint64(len(arg.data))))
		if err != nil {
			return 0, err
		}
		defer buffers[i].Close()
		inputs = append(inputs, transfer{buffers[i], arg.data})
		if k.signature[i].Access.Writable() {
			outputs = append(outputs, transfer{buffers[i], arg.data})
		}
	}
	if err := backend.upload(ctx, inputs); err != nil {
		return 0, err
	}
	elapsed, err := k.executable.dispatch(ctx, groups, buffers, values)
	if err != nil || len(outputs) == 0 {
		return elapsed, err
	}
	return elapsed, backend.download(ctx, outputs)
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
