package vulkan

import (
	"context"
	"encoding/binary"
	"time"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/internal/host/ffi"
	"github.com/isobyte/isobyte/lower"
)

type kernel struct {
	parameterBytes uint64
	owner
	device                *device
	resources             []lower.Resource
	layout, pipeline, set handle
}

func (d *device) Load(ctx context.Context, program driver.Program) (driver.Kernel, error) {
	words, err := decodeModule(program.Code, program.Manifest.EntryPoint)
	if err != nil {
		return nil, &driver.Error{Operation: "reading SPIR-V", Log: err.Error()}
	}
	k := &kernel{device: d, resources: program.Manifest.Resources, parameterBytes: uint64(program.Manifest.ParameterBytes())}
	setLayout := k.createSet()
	k.layout = create(d, &k.owner, "vkCreatePipelineLayout", vk.CreatePipelineLayout, vk.DestroyPipelineLayout,
		&pipelineLayoutInfo{header: is(typePipelineLayout), count: 1, sets: &setLayout})
	module := create(d, &k.owner, "vkCreateShaderModule", vk.CreateShaderModule, vk.DestroyShaderModule,
		&shaderInfo{header: is(typeShader), size: uintptr(binary.Size(words)), code: &words[0]})
	stage := stageInfo{header: is(typeStage), stage: shaderStageCompute, module: module, name: ffi.CString(program.Manifest.EntryPoint)}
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

// createSet makes the kernel's one descriptor set, and returns its layout.
func (k *kernel) createSet() handle {
	d, count := k.device, uint32(len(k.resources))
	bindings := make([]layoutBinding, count)
	for i, resource := range k.resources {
		bindings[i] = layoutBinding{binding: resource.Slot, kind: descriptorKind(resource), count: 1, stages: shaderStageCompute}
	}
	layout := create(d, &k.owner, "vkCreateDescriptorSetLayout", vk.CreateDescriptorSetLayout, vk.DestroyDescriptorSetLayout,
		&setLayoutInfo{header: is(typeSetLayout), count: count, bindings: &bindings[0]})
	sizes := []poolSize{{descriptorStorage, count}, {descriptorUniformDynamic, 1}}
	pool := create(d, &k.owner, "vkCreateDescriptorPool", vk.CreateDescriptorPool, vk.DestroyDescriptorPool,
		&descriptorPoolInfo{header: is(typeDescriptorPool), sets: 1, sizeCount: uint32(len(sizes)), sizes: &sizes[0]})
	d.step("vkAllocateDescriptorSets", func() result {
		return vk.AllocateDescriptorSets(d.device, &setAllocateInfo{header: is(typeSetAllocate), pool: pool, count: 1, layouts: &layout}, &k.set)
	})
	return layout
}

func (k *kernel) Run(_ context.Context, bindings []driver.Binding, launches []driver.Launch) (time.Duration, error) {
	d := k.device
	k.bind(bindings)
	start := time.Now()
	if err := d.submit(func() { k.record(launches) }); err != nil {
		return 0, err
	}
	if d.queries == 0 {
		return time.Since(start), nil
	}
	var ticks [2]uint64
	d.ok("vkGetQueryPoolResults", vk.GetQueryPoolResults(d.device, d.queries, 0, 2, 16, &ticks, 8, query64Bits|queryWait))
	elapsed := (ticks[1] - ticks[0]) & (1<<d.physical.timestampBits - 1)
	return time.Duration(float64(elapsed) * float64(d.physical.properties.limits.timestampPeriod)), d.failure()
}

func (k *kernel) bind(bindings []driver.Binding) {
	writes := make([]descriptorWrite, len(k.resources))
	for i, resource := range k.resources {
		bound := bufferRange{buffer: k.device.parameters.buffer, size: k.parameterBytes}
		if i < len(bindings) {
			bound = bufferRange{bindings[i].Memory.(*memory).buffer, bindings[i].Offset, bindings[i].Size}
		}
		writes[i] = descriptorWrite{
			header: is(typeDescriptorWrite), set: k.set, binding: resource.Slot, count: 1, kind: descriptorKind(resource), buffer: &bound,
		}
	}
	vk.UpdateDescriptorSets(k.device.device, uint32(len(writes)), &writes[0], 0, 0)
}

func (k *kernel) record(launches []driver.Launch) {
	d, parameters := k.device, driver.PackParameters(launches)
	vk.CmdUpdateBuffer(d.commands, d.parameters.buffer, 0, uint64(len(parameters)), parameters)
	if d.queries != 0 {
		vk.CmdResetQueryPool(d.commands, d.queries, 0, 2)
	}
	d.barrier()
	vk.CmdBindPipeline(d.commands, bindPointCompute, k.pipeline)
	d.timestamp(0)
	// The launches are workgroups of one dispatch, so they need no barriers between them.
	for i, launch := range launches {
		offset := uint32(i * driver.ParameterStride)
		vk.CmdBindDescriptorSets(d.commands, bindPointCompute, k.layout, 0, 1, &k.set, 1, &offset)
		vk.CmdDispatch(d.commands, launch.Groups[0], launch.Groups[1], launch.Groups[2])
	}
	d.timestamp(1)
}

func (d *device) timestamp(query uint32) {
	if d.queries != 0 {
		vk.CmdWriteTimestamp(d.commands, stageBottomOfPipe, d.queries, query)
	}
}
