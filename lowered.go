package isobyte

import (
	"cmp"
	"context"
	"time"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
)

// loweredBackend runs programs through a target's lowerer and runner.
type loweredBackend struct {
	target  lower.Target
	device  *device.Device
	options lower.Options
}

func newLoweredDevice(target lower.Target, opened *device.Device, options Options) *Device {
	info := opened.Info()
	if options.Portable {
		info.Features = 0
	}
	lowering := lower.Options{NoOptimize: options.NoOptimize, Features: info.Features}
	lowering.ABI = min(cmp.Or(target.Table().ABI, lower.ABI1), opened.ABI())
	return &Device{target: target.Table().Name, info: info, backend: loweredBackend{target, opened, lowering}}
}

func (b loweredBackend) compile(ctx context.Context, p *ir.Program, lowered []Lowered) (executable, error) {
	result, err := pickLowered(lowered, b.target.Table().Name)
	if result != nil && result.Manifest != nil && result.Manifest.Format > int(b.options.ABI) {
		// This setup's runner is older than the embedded code.
		result = nil
	}
	if result != nil && b.options.Features != result.Manifest.Requires {
		result = b.relower(p, result)
	}
	if result == nil && err == nil {
		result, err = lower.Lower(p, b.target, b.options)
	}
	if err != nil {
		return nil, err
	}
	kernel, err := b.device.Compile(ctx, result.Code, result.Manifest)
	return loweredKernel{kernel}, err
}

// relower gives code for this device's features in place of embedded code, unless they change nothing.
func (b loweredBackend) relower(p *ir.Program, embedded *lower.Result) *lower.Result {
	fresh, err := lower.Lower(p, b.target, b.options)
	if err != nil || fresh.Manifest.Requires == embedded.Manifest.Requires {
		return embedded
	}
	return fresh
}

func (b loweredBackend) allocate(ctx context.Context, size uint64) (memory, error) {
	return b.device.NewBufferContext(ctx, size)
}

func (b loweredBackend) upload(ctx context.Context, transfers []transfer) error {
	return b.device.Upload(ctx, onDevice(transfers)...)
}

func (b loweredBackend) download(ctx context.Context, transfers []transfer) error {
	return b.device.Download(ctx, onDevice(transfers)...)
}

func onDevice(transfers []transfer) []device.Transfer {
	converted := make([]device.Transfer, len(transfers))
	for i, t := range transfers {
		converted[i] = device.Transfer{Buffer: t.memory.(*device.Buffer), Data: t.data}
	}
	return converted
}

func (b loweredBackend) submit(ctx context.Context, steps []step) (time.Duration, error) {
	converted := make([]device.Step, len(steps))
	for i, s := range steps {
		if s.kernel == nil {
			converted[i].Clear = s.clear.(*device.Buffer)
			continue
		}
		arguments := make([]device.Argument, len(s.operands))
		for j, given := range s.operands {
			if arguments[j].Value = given.value; given.memory != nil {
				arguments[j].Buffer = given.memory.(*device.Buffer)
			}
		}
		converted[i] = device.Step{Kernel: s.kernel.(loweredKernel).Kernel, Groups: s.groups, Arguments: arguments}
	}
	return b.device.Submit(ctx, converted)
}

func (b loweredBackend) close() { b.device.Close() }

type loweredKernel struct{ *device.Kernel }

func (k loweredKernel) lateCompile() (time.Duration, bool) { return k.LateCompile() }
