package vulkan

import "unsafe"

// recorder is a command buffer with a pool of its own.
type recorder struct{ pool, commands handle }

// newRecorder is a step that makes a recorder, which o then owns.
func (d *device) newRecorder(o *owner) *recorder {
	r := &recorder{}
	r.pool = create(d, o, "vkCreateCommandPool", vk.CreateCommandPool, vk.DestroyCommandPool,
		&commandPoolInfo{header: is(typeCommandPool), family: d.physical.family})
	d.step("vkAllocateCommandBuffers", func() result {
		info := commandAllocateInfo{header: is(typeCommandAllocate), pool: r.pool, count: 1}
		return vk.AllocateCommandBuffers(d.device, &info, &r.commands)
	})
	return r
}

// start records commands and starts them. Later commands see all their writes, as does the host
// once it has waited. The fence may be 0.
func (d *device) start(r *recorder, fence handle, record func(commands handle)) error {
	d.step("vkResetCommandPool", func() result { return vk.ResetCommandPool(d.device, r.pool, 0) })
	d.step("vkBeginCommandBuffer", func() result {
		return vk.BeginCommandBuffer(r.commands, &beginInfo{header: is(typeBegin), flags: oneTimeSubmit})
	})
	d.step("vkEndCommandBuffer", func() result {
		record(r.commands)
		afterAll.record(r.commands)
		return vk.EndCommandBuffer(r.commands)
	})
	if err := d.failure(); err != nil {
		return err
	}
	d.ok("vkQueueSubmit", vk.QueueSubmit(d.queue, 1, &submitInfo{header: is(typeSubmit), commandCount: 1, commands: &r.commands}, fence))
	return d.failure()
}

// submit records commands, runs them and waits.
func (d *device) submit(record func(commands handle)) error {
	if err := d.start(d.recorder, 0, record); err != nil {
		return err
	}
	d.ok("vkQueueWaitIdle", vk.QueueWaitIdle(d.queue))
	return d.failure()
}

// barrier makes later commands in some stages wait for earlier ones, and see their writes.
type barrier struct {
	from, to uintptr
	accesses memoryBarrier
}

var (
	afterAll = &barrier{stageAllCommands, stageAllCommands | stageHost,
		memoryBarrier{is(typeMemoryBarrier), accessMemoryWrite, accessMemoryRead | accessMemoryWrite | accessHostRead}}
	betweenDispatches = &barrier{stageCompute, stageCompute,
		memoryBarrier{is(typeMemoryBarrier), accessShaderWrite, accessShaderRead | accessShaderWrite}}
)

func (b *barrier) record(commands handle) {
	vk.CmdPipelineBarrier.Call(uintptr(commands), b.from, b.to, 0, 1, uintptr(unsafe.Pointer(&b.accesses)), 0, 0, 0, 0)
}
