package webgpu

import (
	"context"
	"encoding/binary"
	"slices"
	"time"
	"unsafe"

	"github.com/isobyte/isobyte/device/internal/driver"
)

const timestampBytes = 2 * 8

func (k *kernel) Run(ctx context.Context, bindings []driver.Binding, launches []driver.Launch) (time.Duration, error) {
	return k.device.RunBatch(ctx, driver.BatchOf(k, bindings, launches))
}

func (d *device) RunBatch(_ context.Context, batch *driver.Batch) (time.Duration, error) {
	parameters := make([]byte, batch.ParameterSpan())
	batch.PackParameters(parameters)
	if err := d.write(d.parameters, 0, parameters); err != nil {
		return 0, err
	}
	groups := make([]handle, len(batch.Calls))
	for i, call := range batch.Calls {
		if call.Kernel != nil {
			groups[i] = call.Kernel.(*kernel).bind(call.Bindings)
		}
	}
	defer release(wgpu.BindGroupRelease, groups...)
	start := time.Now()
	if err := d.submit("dispatching on WebGPU", func(encoder handle) { d.record(encoder, batch, groups) }); err != nil {
		return 0, err
	}
	if d.queries == 0 {
		return time.Since(start), nil
	}
	ticks := make([]byte, timestampBytes)
	if err := d.readStaging(0, ticks); err != nil {
		return 0, err
	}
	elapsed := binary.LittleEndian.Uint64(ticks[8:]) - binary.LittleEndian.Uint64(ticks)
	return time.Duration(float64(elapsed) * d.nanosecondsPerTick), nil
}

func (k *kernel) bind(bindings []driver.Binding) handle {
	entries := make([]bindGroupEntry, len(k.resources))
	for i, resource := range k.resources {
		entries[i] = bindGroupEntry{binding: resource.Slot, buffer: k.device.parameters, size: k.parameterBytes}
		if i < len(bindings) {
			entries[i].buffer = bindings[i].Memory.(*memory).buffer
			entries[i].offset, entries[i].size = bindings[i].Offset, bindings[i].Size
		}
	}
	return wgpu.DeviceCreateBindGroup(k.device.device, &bindGroupDescriptor{layout: k.layout, entries: listOf(entries...)})
}

// record adds the dispatches as passes, with the clears between them, and leaves the time of the
// first pass's start and the last one's end in the staging buffer. WebGPU adds the barriers itself.
func (d *device) record(encoder handle, batch *driver.Batch, groups []handle) {
	clears := func(command driver.Command) bool { return batch.Calls[command.Call].Kernel == nil }
	for from := 0; from <= len(batch.Commands); {
		to := len(batch.Commands)
		if found := slices.IndexFunc(batch.Commands[from:], clears); found >= 0 {
			to = from + found
		}
		d.recordPass(encoder, batch, groups, from, to)
		if to < len(batch.Commands) {
			cleared := batch.Calls[batch.Commands[to].Call].Bindings[0]
			wgpu.CommandEncoderClearBuffer(encoder, cleared.Memory.(*memory).buffer, cleared.Offset, cleared.Size)
		}
		from = to + 1
	}
	if d.queries != 0 {
		wgpu.CommandEncoderResolveQuerySet(encoder, d.queries, 0, 2, d.timestamps, 0)
		wgpu.CommandEncoderCopyBufferToBuffer(encoder, d.timestamps, 0, d.staging, 0, timestampBytes)
	}
}

// recordPass adds a stretch of the commands, which may be empty.
func (d *device) recordPass(encoder handle, batch *driver.Batch, groups []handle, from, to int) {
	var timed passDescriptor
	if first, last := from == 0, to == len(batch.Commands); d.queries != 0 && (first || last) {
		timed.timestamps = &timestampWrites{queries: d.queries, begin: noQuery, end: noQuery}
		if first {
			timed.timestamps.begin = 0
		}
		if last {
			timed.timestamps.end = 1
		}
	}
	pass := wgpu.CommandEncoderBeginComputePass(encoder, &timed)
	offset := new(uint32)
	for i := from; i < to; i++ {
		command := &batch.Commands[i]
		*offset = uint32(i * driver.ParameterStride)
		// The library drops a pipeline that is set already.
		wgpu.ComputePassEncoderSetPipeline.Call(uintptr(pass), uintptr(batch.Calls[command.Call].Kernel.(*kernel).pipeline))
		wgpu.ComputePassEncoderSetBindGroup.Call(uintptr(pass), 0, uintptr(groups[command.Call]), 1, uintptr(unsafe.Pointer(offset)))
		wgpu.ComputePassEncoderDispatchWorkgroups.Call(uintptr(pass), uintptr(command.Groups[0]), uintptr(command.Groups[1]), uintptr(command.Groups[2]))
	}
	wgpu.ComputePassEncoderEnd(pass)
	wgpu.ComputePassEncoderRelease(pass)
}
