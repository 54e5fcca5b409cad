package webgpu

import (
	"context"
	"encoding/binary"
	"time"
	"unicode/utf8"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/lower"
)

const timestampBytes = 2 * 8

type kernel struct {
	parameterBytes   uint64
	device           *device
	resources        []lower.Resource
	layout, pipeline handle
}

func (d *device) Load(ctx context.Context, program driver.Program) (driver.Kernel, error) {
	const compiling = "compiling WGSL with naga"
	if !utf8.Valid(program.Code) || !utf8.ValidString(program.Manifest.EntryPoint) {
		return nil, &driver.Error{Operation: compiling, Log: "the code is not UTF-8"}
	}
	// The newline keeps empty code from being a null pointer, on which the library aborts.
	source := &shaderSource{chain: chain{kind: typeShaderSourceWGSL}, code: viewOf(string(program.Code) + "\n")}
	module := wgpu.DeviceCreateShaderModule(d.device, &shaderModuleDescriptor{source: source})
	defer release(wgpu.ShaderModuleRelease, module)
	if err := d.check(compiling); err != nil {
		return nil, err
	}
	k := &kernel{device: d, resources: program.Manifest.Resources, parameterBytes: uint64(program.Manifest.ParameterBytes())}
	k.layout = wgpu.DeviceCreateBindGroupLayout(d.device, &listDescriptor[layoutEntry]{entries: layoutOf(k.resources)})
	layout := wgpu.DeviceCreatePipelineLayout(d.device, &listDescriptor[handle]{entries: listOf(k.layout)})
	defer release(wgpu.PipelineLayoutRelease, layout)
	k.pipeline = wgpu.DeviceCreateComputePipeline(d.device,
		&pipelineDescriptor{layout: layout, module: module, entryPoint: viewOf(program.Manifest.EntryPoint)})
	err := d.check("wgpuDeviceCreateComputePipeline")
	if err == nil && !d.traits.GPU {
		// Lavapipe makes machine code only at the first dispatch.
		err = driver.RunNothing(ctx, d, k, len(k.resources)-1)
	}
	if err != nil {
		k.Free()
		return nil, err
	}
	return k, nil
}

func layoutOf(resources []lower.Resource) list[layoutEntry] {
	entries := make([]layoutEntry, len(resources))
	for i, resource := range resources {
		entries[i] = layoutEntry{binding: resource.Slot, visibility: stageCompute, kind: bindingReadOnlyStorage}
		if resource.Kind == lower.ParameterResource {
			entries[i].kind, entries[i].dynamicOffset = bindingUniform, 1
		} else if resource.Writable {
			entries[i].kind = bindingStorage
		}
	}
	return listOf(entries...)
}

func (k *kernel) Free() {
	release(wgpu.ComputePipelineRelease, k.pipeline)
	release(wgpu.BindGroupLayoutRelease, k.layout)
}

func (k *kernel) Run(_ context.Context, bindings []driver.Binding, launches []driver.Launch) (time.Duration, error) {
	d := k.device
	if err := d.write(d.parameters, 0, driver.PackParameters(launches)); err != nil {
		return 0, err
	}
	group := k.bind(bindings)
	defer release(wgpu.BindGroupRelease, group)
	start := time.Now()
	if err := d.submit("dispatching on WebGPU", func(encoder handle) { k.record(encoder, group, launches) }); err != nil {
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

// record adds the launches as one timed pass, and leaves its timestamps in the staging buffer.
func (k *kernel) record(encoder, group handle, launches []driver.Launch) {
	d := k.device
	var timed passDescriptor
	if d.queries != 0 {
		timed.timestamps = &timestampWrites{queries: d.queries, begin: 0, end: 1}
	}
	pass := wgpu.CommandEncoderBeginComputePass(encoder, &timed)
	wgpu.ComputePassEncoderSetPipeline(pass, k.pipeline)
	for i, launch := range launches {
		offset := uint32(i * driver.ParameterStride)
		wgpu.ComputePassEncoderSetBindGroup(pass, 0, group, 1, &offset)
		wgpu.ComputePassEncoderDispatchWorkgroups(pass, launch.Groups[0], launch.Groups[1], launch.Groups[2])
	}
	wgpu.ComputePassEncoderEnd(pass)
	wgpu.ComputePassEncoderRelease(pass)
	if d.queries != 0 {
		wgpu.CommandEncoderResolveQuerySet(encoder, d.queries, 0, 2, d.timestamps, 0)
		wgpu.CommandEncoderCopyBufferToBuffer(encoder, d.timestamps, 0, d.staging, 0, timestampBytes)
	}
}
