package vulkan

import (
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/isobyte/isobyte/device/internal/driver"
)

// hostMemoryExtension lets a driver take memory of the host's own.
const hostMemoryExtension = "VK_EXT_external_memory_host"

func (m *memory) Visible() []byte { return m.mapped }

// copying gives the commands of a copy between host memory and other memory.
func copying(direction driver.Direction, host *memory, at uint64, other driver.Memory, offset, size uint64) func(commands handle) {
	return func(commands handle) {
		if direction == driver.ToDevice {
			vk.CmdCopyBuffer(commands, host.buffer, other.(*memory).buffer, 1, &bufferCopy{at, offset, size})
		} else {
			vk.CmdCopyBuffer(commands, other.(*memory).buffer, host.buffer, 1, &bufferCopy{offset, at, size})
		}
	}
}

type stage struct {
	*memory
	direction driver.Direction
	recorder  *recorder
	fence     handle
	started   bool
}

func (d *device) NewStage(direction driver.Direction, size uint64) (driver.Stage, error) {
	s := &stage{memory: d.newMemory(size, 0, onHost), direction: direction}
	s.mapToHost()
	s.recorder = d.newRecorder(&s.owner)
	s.fence = create(d, &s.owner, "vkCreateFence", vk.CreateFence, vk.DestroyFence, &fenceInfo{header: is(typeFence)})
	if err := d.failure(); err != nil {
		s.Free()
		return nil, err
	}
	return s, nil
}

func (s *stage) Start(other driver.Memory, offset, size uint64) error {
	err := s.device.start(s.recorder, s.fence, copying(s.direction, s.memory, 0, other, offset, size))
	s.started = err == nil
	return err
}

func (s *stage) Wait() ([]byte, error) {
	const all, forEver = 1, ^uint64(0)
	d := s.device
	if s.started {
		s.started = false
		d.step("vkWaitForFences", func() result { return vk.WaitForFences(d.device, 1, &s.fence, all, forEver) })
		d.step("vkResetFences", func() result { return vk.ResetFences(d.device, 1, &s.fence) })
	}
	return s.mapped, d.failure()
}

// pinned is memory whose mapped bytes are the host's own.
type pinned struct{ *memory }

func (d *device) Pin(data []byte) (driver.Pinned, error) {
	if !d.takesHostMemory {
		return nil, nil
	}
	var describe func(device handle, kind uint32, data []byte, properties *hostPointerProperties) result
	purego.RegisterFunc(&describe, vk.GetInstanceProcAddr(d.instance, "vkGetMemoryHostPointerPropertiesEXT"))
	properties := hostPointerProperties{header: is(typeHostPointerProperties)}
	if !d.ok("vkGetMemoryHostPointerPropertiesEXT", describe(d.device, hostAllocation, data, &properties)) {
		return nil, d.failure()
	}
	m := &memory{device: d, size: uint64(len(data)), mapped: data}
	needs := m.createBuffer(0, unsafe.Pointer(&externalBufferInfo{header: is(typeExternalBuffer), kinds: hostAllocation}))
	needs.types &= properties.types
	if m.buffer != 0 && (len(d.memory.choices(needs.types, onHost)) == 0 || needs.size > m.size) {
		m.Free()
		return nil, d.failure()
	}
	needs.size = m.size
	m.back(needs, onHost, unsafe.Pointer(&importInfo{header: is(typeImportHostPointer), kind: hostAllocation, data: &data[0]}))
	if err := d.failure(); err != nil {
		m.Free()
		return nil, err
	}
	return pinned{m}, nil
}

func (p pinned) Copy(direction driver.Direction, other driver.Memory, offset uint64, part []byte) error {
	at := uintptr(unsafe.Pointer(&part[0])) - uintptr(unsafe.Pointer(&p.mapped[0]))
	return p.device.submit(copying(direction, p.memory, uint64(at), other, offset, uint64(len(part))))
}
