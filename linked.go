package isobyte

import (
	"context"
	"encoding/binary"
	"runtime"
	"slices"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/internal/launch/qualify"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
)

// linkedTarget is the target whose code can be part of a Go program.
const linkedTarget = "go"

// Linked is code of the go target that `isobyte bind` has written as Go, and not as text.
type Linked struct {
	Run device.Function
}

// Target names the target whose code runs. That is the device's, unless [Auto] chose the device and
// has found a better way for this kernel: its linked Go code, or a device with higher limits.
func (k *Kernel) Target() string {
	if k.linked {
		return linkedTarget
	}
	return k.device.target
}

// Driver says what runs the kernel: the driver of the device's Info, or this program's own Go code.
func (k *Kernel) Driver() string {
	if k.linked {
		return runtime.Version() + " in process"
	}
	return k.device.info.Driver
}

// Target is [Kernel.Target] for the pipeline's kernels.
func (p *Pipeline) Target() string {
	if len(p.kernels) == 0 {
		return p.device.target
	}
	return p.kernels[0].Target()
}

// Driver is [Kernel.Driver] for the pipeline's kernels.
func (p *Pipeline) Driver() string {
	if len(p.kernels) == 0 {
		return p.device.info.Driver
	}
	return p.kernels[0].Driver()
}

// openDeferred needs no toolchain until a program comes that is not linked.
func openDeferred(ctx context.Context, target lower.Target) (*Device, error) {
	execution := target.Table().Execution
	opened, err := device.OpenDeferred(ctx, execution, execution.Run, device.Options{Exam: qualify.Exam(target)})
	if err != nil {
		return nil, err
	}
	return newLoweredDevice(target, opened, Options{}), nil
}

// A linker is a backend over whose memory Go code may be able to run.
type linker interface {
	canLink() bool
	link(ctx context.Context, function device.Function, manifest *lower.Manifest) (executable, error)
}

// load prefers linked code to the backend's own, unless the user has asked for another target by
// name. The backends that are faster than Go cannot link.
func (d *Device) load(ctx context.Context, p *ir.Program, lowered []Lowered) (loaded executable, linked bool, err error) {
	i := slices.IndexFunc(lowered, func(code Lowered) bool { return code.Linked != nil })
	host, isLinker := d.backend.(linker)
	if i < 0 || !isLinker || !host.canLink() || !d.chosen && d.target != lowered[i].Target {
		loaded, err = d.backend.compile(ctx, p, lowered)
		return loaded, false, err
	}
	manifest, err := lowered[i].manifest()
	if err != nil {
		return nil, false, err
	}
	loaded, err = host.link(ctx, lowered[i].Linked.Run, manifest)
	return loaded, true, err
}

func (b loweredBackend) canLink() bool { return b.device.CanLink() }

func (b loweredBackend) link(ctx context.Context, function device.Function, manifest *lower.Manifest) (executable, error) {
	kernel, err := b.device.Link(ctx, function, manifest)
	return loweredKernel{kernel}, err
}

func (*interpreter) canLink() bool { return true }

func (in *interpreter) link(ctx context.Context, function device.Function, manifest *lower.Manifest) (executable, error) {
	return in.newKernel(ctx, func(ctx context.Context, s step, arguments [][]byte) error {
		buffers, block := packBlock(manifest, arguments)
		_, err := function.Call(ctx, s.groups, buffers, block)
		return err
	})
}

// packBlock turns the interpreter's arguments, which have a buffer for each param, into those of
// linked code. That code fills in the workgroup counts itself.
func packBlock(manifest *lower.Manifest, arguments [][]byte) (buffers [][]byte, block []uint32) {
	bytes := make([]byte, manifest.ParameterBytes())
	buffers = slices.Clone(arguments)
	for _, param := range slices.Backward(manifest.Params) {
		copy(bytes[param.Offset:][:param.Bytes], arguments[param.Position])
		buffers = slices.Delete(buffers, param.Position, param.Position+1)
	}
	block = make([]uint32, len(bytes)/4)
	for i := range block {
		block[i] = binary.LittleEndian.Uint32(bytes[4*i:])
	}
	for i, buffer := range buffers {
		block[lower.ParameterLengths+i] = uint32(len(buffer) / int(manifest.Resources[i].ElementBytes))
	}
	return buffers, block
}
