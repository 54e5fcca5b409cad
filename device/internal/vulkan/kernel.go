package vulkan

import (
	"context"
	"encoding/binary"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/internal/host/ffi"
	"github.com/isobyte/isobyte/lower"
)

type kernel struct {
	parameterBytes uint64
	owner
	device                      *device
	resources                   []lower.Resource
	setLayout, layout, pipeline handle
}

func (d *device) Load(ctx context.Context, program driver.Program) (driver.Kernel, error) {
	words, err := decodeModule(program.Code, program.Manifest.EntryPoint)
	if err != nil {
		return nil, &driver.Error{Operation: "reading SPIR-V", Log: err.Error()}
	}
	k := &kernel{device: d, resources: program.Manifest.Resources, parameterBytes: uint64(program.Manifest.ParameterBytes())}
	k.setLayout = k.createSetLayout()
	k.layout = create(d, &k.owner, "vkCreatePipelineLayout", vk.CreatePipelineLayout, vk.DestroyPipelineLayout,
		&pipelineLayoutInfo{header: is(typePipelineLayout), count: 1, sets: &k.setLayout})
	module := create(d, &k.owner, "vkCreateShaderModule", vk.CreateShaderModule, vk.DestroyShaderModule,
		&shaderInfo{header: is(typeShader), size: uintptr(binary.Size(words)), code: &words[0]})
	stage := stageInfo{kind: typeStage, stage: shaderStageCompute, module: module, name: ffi.CString(program.Manifest.EntryPoint)}
	stage.fixSubgroups(program.Manifest.Requires)
	k.pipeline = create(d, &k.owner, "vkCreateComputePipelines", createPipeline, vk.DestroyPipeline,
		&pipelineInfo{header: is(typePipeline), stage: stage, layout: k.layout})
	err = d.failure()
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

func createPipeline(device handle, info *pipelineInfo, allocator uintptr, created *handle) result {
	return vk.CreateComputePipelines(device, 0, 1, info, allocator, created)
}

func descriptorKind(resource lower.Resource) uint32 {
	if resource.Kind == lower.ParameterResource {
		return descriptorUniformDynamic
	}
	return descriptorStorage
}

func (k *kernel) createSetLayout() handle {
	d, count := k.device, uint32(len(k.resources))
	bindings := make([]layoutBinding, count)
	for i, resource := range k.resources {
		bindings[i] = layoutBinding{binding: resource.Slot, kind: descriptorKind(resource), count: 1, stages: shaderStageCompute}
	}
	return create(d, &k.owner, "vkCreateDescriptorSetLayout", vk.CreateDescriptorSetLayout, vk.DestroyDescriptorSetLayout,
		&setLayoutInfo{header: is(typeSetLayout), count: count, bindings: &bindings[0]})
}
