package isobyte

import (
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

func newLoweredDevice(target lower.Target, opened *device.Device, options lower.Options) *Device {
	return &Device{target: target.Table().Name, info: opened.Info(), backend: loweredBackend{target, opened, options}}
}

func (b loweredBackend) compile(ctx context.Context, p *ir.Program, lowered []Lowered) (executable, error) {
	result, err := pickLowered(lowered, b.target.Table().Name)
	if result == nil && err == nil {
		result, err = lower.Lower(p, b.target, b.options)
	}
	if err != nil {
		return nil, err
	}
	kernel, err := b.device.Compile(ctx, result.Code, result.Manifest)
	return loweredKernel{kernel}, err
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

func (b loweredBackend) close() { b.device.Close() }

type loweredKernel struct{ *device.Kernel }

func (k loweredKernel) dispatch(ctx context.Context, groups [3]uint32, buffers []memory) (time.Duration, error) {
	bound := make([]*device.Buffer, len(buffers))
	for i, buffer := range buffers {
		bound[i] = buffer.(*device.Buffer)
	}
	return k.Dispatch(ctx, groups, bound)
}

func (k loweredKernel) lateCompile() (time.Duration, bool) { return k.LateCompile() }
