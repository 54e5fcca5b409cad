package webgpu

import (
	"context"
	"unicode/utf8"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/lower"
)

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
