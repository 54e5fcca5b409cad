package webgpu

import "github.com/isobyte/isobyte/device/internal/driver"

// stage is a buffer that is mapped while the host has it.
type stage struct {
	memory
	direction driver.Direction
	size      uint64
	mapped    []byte
	// copied is the submission of its last copy.
	copied uint64
}

func (d *device) NewStage(direction driver.Direction, size uint64) (driver.Stage, error) {
	usage := uint64(usageMapRead | usageCopyTarget)
	if direction == driver.ToDevice {
		usage = usageMapWrite | usageCopySource
	}
	s := &stage{memory: memory{d, d.newBuffer(usage, size)}, direction: direction, size: size}
	if err := d.check("wgpuDeviceCreateBuffer"); err != nil {
		s.Free()
		return nil, err
	}
	return s, nil
}

func (s *stage) Start(other driver.Memory, offset, size uint64) (err error) {
	if s.mapped != nil {
		s.mapped = nil
		wgpu.BufferUnmap(s.buffer)
	}
	s.copied, err = s.device.start("copying on WebGPU", func(encoder handle) {
		if s.direction == driver.ToDevice {
			wgpu.CommandEncoderCopyBufferToBuffer(encoder, s.buffer, 0, other.(*memory).buffer, offset, size)
		} else {
			wgpu.CommandEncoderCopyBufferToBuffer(encoder, other.(*memory).buffer, offset, s.buffer, 0, size)
		}
	})
	return err
}

func (s *stage) Wait() (_ []byte, err error) {
	if s.mapped == nil {
		s.mapped, err = s.device.mapBuffer(s.buffer, s.direction, s.size, s.copied)
	}
	return s.mapped, err
}
