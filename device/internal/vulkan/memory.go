package vulkan

import (
	"slices"
	"unsafe"

	"github.com/isobyte/isobyte/device/internal/driver"
)

// stagingBytes is the size of the buffer that small transfers, and a batch's parameter blocks, pass through.
const stagingBytes = 8 << 20

// placement lists the flags that a memory type should have, from the best choice.
type placement []uint32

const fastForHost = memoryHostVisible | memoryHostCoherent | memoryHostCached

var (
	onDevice = placement{memoryDeviceLocal, 0}
	onHost   = placement{fastForHost, memoryHostVisible | memoryHostCoherent}
)

type memory struct {
	owner
	device             *device
	buffer, allocation handle
	size               uint64
	flags              uint32
	// mapped is nil for memory that is reached through the staging buffer.
	mapped []byte
}

// choices lists the allowed types that suit a placement, from the best. Drivers list the faster ones first.
func (p *memoryProperties) choices(allowed uint32, where placement) (types []uint32) {
	for _, wanted := range where {
		for i := range p.typeCount {
			flags := p.types[i].flags
			if allowed&(1<<i) != 0 && flags&wanted == wanted && flags&^ordinaryMemory == 0 && !slices.Contains(types, i) {
				types = append(types, i)
			}
		}
	}
	return types
}

// usableBytes sums the heaps that buffers may go to. An integrated GPU's own heap may be tiny.
func (p *memoryProperties) usableBytes() (total uint64) {
	counted := map[uint32]bool{}
	for _, index := range p.choices(^uint32(0), onDevice) {
		if heap := p.types[index].heap; !counted[heap] {
			counted[heap] = true
			total += p.heaps[heap].size
		}
	}
	return total
}

// allocate takes the best type of memory whose heap has room.
func (m *memory) allocate(needs memoryRequirements, where placement, chain unsafe.Pointer) result {
	d, status := m.device, outOfDeviceMemory
	for _, index := range d.memory.choices(needs.types, where) {
		kind := d.memory.types[index]
		// A driver may take more than a heap holds, and fail only when the memory is used.
		if d.traits.GPU && d.heapUse[kind.heap]+needs.size > d.memory.heaps[kind.heap].size {
			continue
		}
		status = vk.AllocateMemory(d.device, &allocateInfo{header: header{typeAllocate, chain}, size: needs.size, memoryType: index}, 0, &m.allocation)
		if status == outOfDeviceMemory || status == outOfHostMemory {
			continue
		}
		if status == success {
			m.flags = kind.flags
			d.heapUse[kind.heap] += needs.size
			m.onClose(func() {
				vk.FreeMemory(d.device, m.allocation, 0)
				d.heapUse[kind.heap] -= needs.size
			})
		}
		break
	}
	return status
}

func (d *device) newMemory(size uint64, usage uint32, where placement) *memory {
	m := &memory{device: d, size: size}
	m.back(m.createBuffer(usage, nil), where, nil)
	return m
}

// createBuffer is a step. Here and below, chain extends the structure that Vulkan is given.
func (m *memory) createBuffer(usage uint32, chain unsafe.Pointer) (needs memoryRequirements) {
	d := m.device
	m.buffer = create(d, &m.owner, "vkCreateBuffer", vk.CreateBuffer, vk.DestroyBuffer,
		&bufferInfo{header: header{typeBuffer, chain}, size: m.size, usage: usage | usageTransfer})
	if m.buffer != 0 {
		vk.GetBufferMemoryRequirements(d.device, m.buffer, &needs)
	}
	return needs
}

// back is a step that gives the buffer its memory.
func (m *memory) back(needs memoryRequirements, where placement, chain unsafe.Pointer) {
	d := m.device
	d.step("vkAllocateMemory", func() result { return m.allocate(needs, where, chain) })
	d.step("vkBindBufferMemory", func() result { return vk.BindBufferMemory(d.device, m.buffer, m.allocation, 0) })
}

func (m *memory) mapToHost() {
	var data *byte
	mapped := m.device.step("vkMapMemory", func() result {
		status := vk.MapMemory(m.device.device, m.allocation, 0, wholeSize, 0, &data)
		// Lavapipe passes on what a failed mmap gave it.
		if status == success && (data == nil || uintptr(unsafe.Pointer(data)) == ^uintptr(0)) {
			return memoryMapFailed
		}
		return status
	})
	if mapped {
		m.mapped = unsafe.Slice(data, m.size)
	}
}

func (d *device) Allocate(size uint64) (driver.Memory, error) {
	m := d.newMemory(size, usageStorage, onDevice)
	// Memory that the device shares with the host needs no staging. Under validation it
	// is staged all the same, so that the layers check what a discrete GPU would get.
	if m.flags&fastForHost == fastForHost && !d.validate {
		m.mapToHost()
	}
	err := d.failure()
	if m.mapped != nil {
		clear(m.mapped)
	} else if err == nil {
		err = d.submit(func(commands handle) { vk.CmdFillBuffer(commands, m.buffer, 0, wholeSize, 0) })
	}
	if err != nil {
		m.Free()
		return nil, err
	}
	return m, nil
}

func (m *memory) Write(offset uint64, data []byte) error {
	if m.mapped != nil {
		copy(m.mapped[offset:], data)
		return nil
	}
	d := m.device
	for chunk := range slices.Chunk(data, stagingBytes) {
		copy(d.staging.mapped, chunk)
		if err := d.submit(copying(driver.ToDevice, d.staging, 0, m, offset, uint64(len(chunk)))); err != nil {
			return err
		}
		offset += stagingBytes
	}
	return nil
}

func (m *memory) Read(offset uint64, data []byte) error {
	if m.mapped != nil {
		copy(data, m.mapped[offset:])
		return nil
	}
	d := m.device
	for chunk := range slices.Chunk(data, stagingBytes) {
		if err := d.submit(copying(driver.ToHost, d.staging, 0, m, offset, uint64(len(chunk)))); err != nil {
			return err
		}
		copy(chunk, d.staging.mapped)
		offset += stagingBytes
	}
	return nil
}
