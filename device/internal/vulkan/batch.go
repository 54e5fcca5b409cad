package vulkan

import (
	"context"
	"time"
	"unsafe"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/lower"
)

// prepareBatches makes what the largest batch needs.
func (d *device) prepareBatches() {
	if d.physical.timestampBits > 0 {
		d.queries = create(d, &d.owner, "vkCreateQueryPool", vk.CreateQueryPool, vk.DestroyQueryPool,
			&queryPoolInfo{header: is(typeQueryPool), kind: queryTimestamp, count: 2})
	}
	const mostBuffers = lower.ParameterWords - lower.ParameterLengths
	sizes := []poolSize{{descriptorStorage, driver.MaxCommands * mostBuffers}, {descriptorUniformDynamic, driver.MaxCommands}}
	d.descriptors = create(d, &d.owner, "vkCreateDescriptorPool", vk.CreateDescriptorPool, vk.DestroyDescriptorPool,
		&descriptorPoolInfo{header: is(typeDescriptorPool), sets: driver.MaxCommands, sizeCount: uint32(len(sizes)), sizes: &sizes[0]})
	d.parameters = d.newMemory(driver.MaxCommands*driver.ParameterStride, usageUniform, onDevice)
	d.onClose(d.parameters.Free)
}

func (k *kernel) Run(ctx context.Context, bindings []driver.Binding, launches []driver.Launch) (time.Duration, error) {
	return k.device.RunBatch(ctx, driver.BatchOf(k, bindings, launches))
}

func (d *device) RunBatch(_ context.Context, batch *driver.Batch) (time.Duration, error) {
	defer vk.ResetDescriptorPool(d.device, d.descriptors, 0)
	sets := make([]handle, len(batch.Calls))
	for i, call := range batch.Calls {
		if call.Kernel != nil {
			sets[i] = call.Kernel.(*kernel).bind(call.Bindings)
		}
	}
	batch.PackParameters(d.staging.mapped)
	start := time.Now()
	if err := d.submit(func(commands handle) { d.recordBatch(commands, batch, sets) }); err != nil {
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

// bind is a step that makes a descriptor set, which lasts until the batch has run.
func (k *kernel) bind(bindings []driver.Binding) (set handle) {
	d := k.device
	allocated := d.step("vkAllocateDescriptorSets", func() result {
		return vk.AllocateDescriptorSets(d.device, &setAllocateInfo{header: is(typeSetAllocate), pool: d.descriptors, count: 1, layouts: &k.setLayout}, &set)
	})
	if !allocated {
		return 0
	}
	writes := make([]descriptorWrite, len(k.resources))
	for i, resource := range k.resources {
		bound := bufferRange{buffer: d.parameters.buffer, size: k.parameterBytes}
		if i < len(bindings) {
			bound = bufferRange{bindings[i].Memory.(*memory).buffer, bindings[i].Offset, bindings[i].Size}
		}
		writes[i] = descriptorWrite{
			header: is(typeDescriptorWrite), set: set, binding: resource.Slot, count: 1, kind: descriptorKind(resource), buffer: &bound,
		}
	}
	vk.UpdateDescriptorSets(d.device, uint32(len(writes)), &writes[0], 0, 0)
	return set
}

// recordBatch takes the parameter blocks from the staging buffer.
func (d *device) recordBatch(commands handle, batch *driver.Batch, sets []handle) {
	vk.CmdCopyBuffer(commands, d.staging.buffer, d.parameters.buffer, 1, &bufferCopy{size: uint64(batch.ParameterSpan())})
	if d.queries != 0 {
		vk.CmdResetQueryPool(commands, d.queries, 0, 2)
	}
	afterAll.record(commands)
	d.timestamp(commands, 0)
	var previous, pipeline *kernel
	offset := new(uint32)
	for i := range batch.Commands {
		command := &batch.Commands[i]
		call := batch.Calls[command.Call]
		k, dispatches := call.Kernel.(*kernel)
		switch {
		case i == 0 || command.Continues:
		case dispatches && previous != nil:
			betweenDispatches.record(commands)
		default:
			afterAll.record(commands)
		}
		previous = k
		if !dispatches {
			cleared := call.Bindings[0]
			vk.CmdFillBuffer(commands, cleared.Memory.(*memory).buffer, cleared.Offset, cleared.Size, 0)
			continue
		}
		if k != pipeline {
			vk.CmdBindPipeline.Call(uintptr(commands), bindPointCompute, uintptr(k.pipeline))
			pipeline = k
		}
		*offset = uint32(i * driver.ParameterStride)
		vk.CmdBindDescriptorSets.Call(uintptr(commands), bindPointCompute, uintptr(k.layout),
			0, 1, uintptr(unsafe.Pointer(&sets[command.Call])), 1, uintptr(unsafe.Pointer(offset)))
		vk.CmdDispatch.Call(uintptr(commands), uintptr(command.Groups[0]), uintptr(command.Groups[1]), uintptr(command.Groups[2]))
	}
	d.timestamp(commands, 1)
}

func (d *device) timestamp(commands handle, query uint32) {
	if d.queries != 0 {
		vk.CmdWriteTimestamp(commands, stageBottomOfPipe, d.queries, query)
	}
}
