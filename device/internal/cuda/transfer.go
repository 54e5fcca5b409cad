package cuda

import (
	"cmp"
	"unsafe"

	"github.com/isobyte/isobyte/device/internal/driver"
)

type stage struct {
	device    *device
	direction driver.Direction
	data      []byte
	copied    handle
}

func (d *device) NewStage(direction driver.Direction, size uint64) (driver.Stage, error) {
	s := &stage{device: d, direction: direction}
	var data *byte
	if err := d.call("cuMemHostAlloc", func() result { return cu.MemHostAlloc(&data, size, 0) }); err != nil {
		return nil, err
	}
	s.data = unsafe.Slice(data, size)
	if err := d.call("cuEventCreate", func() result { return cu.EventCreate(&s.copied, eventWithoutTime) }); err != nil {
		s.Free()
		return nil, err
	}
	return s, nil
}

func (s *stage) Start(other driver.Memory, offset, size uint64) error {
	address := other.(*memory).address + offset
	return s.device.call("starting a copy on CUDA", func() result {
		if s.direction == driver.ToDevice {
			return cmp.Or(cu.MemcpyHtoDAsync(address, s.data, size, 0), cu.EventRecord(s.copied, 0))
		}
		return cmp.Or(cu.MemcpyDtoHAsync(s.data, address, size, 0), cu.EventRecord(s.copied, 0))
	})
}

func (s *stage) Wait() ([]byte, error) {
	return s.data, s.device.call("cuEventSynchronize", func() result { return cu.EventSynchronize(s.copied) })
}

func (s *stage) Free() {
	_ = s.device.call("cuMemFreeHost", func() result { return cmp.Or(cu.EventDestroy(s.copied), cu.MemFreeHost(s.data)) })
}

type pinned struct {
	device *device
	data   []byte
}

func (d *device) Pin(data []byte) (p driver.Pinned, err error) {
	err = d.call("cuMemHostRegister", func() result {
		status := cu.MemHostRegister(data, uint64(len(data)), 0)
		if status == errorNotSupported {
			return success
		}
		p = &pinned{d, data}
		return status
	})
	return p, err
}

// Copy needs no more than any other: the driver knows pinned memory by its address.
func (*pinned) Copy(direction driver.Direction, memory driver.Memory, offset uint64, part []byte) error {
	return driver.Copy(direction, memory, offset, part)
}

func (p *pinned) Free() {
	_ = p.device.call("cuMemHostUnregister", func() result { return cu.MemHostUnregister(p.data) })
}
