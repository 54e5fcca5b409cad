package opencl

import (
	"cmp"
	"unsafe"

	"github.com/isobyte/isobyte/device/internal/driver"
)

// gpu is a device that gains by stages. On a CPU they would only add a copy.
type gpu struct{ *device }

// stage is a buffer in pinned host memory. It stays mapped, and serves as the host's side of copies.
type stage struct {
	memory
	enqueue copier
	data    []byte
	copied  handle
}

func (g gpu) NewStage(direction driver.Direction, size uint64) (driver.Stage, error) {
	var status result
	s := &stage{memory: memory{g.device, cl.CreateBuffer(g.context, memoryReadWrite|memoryOnHost, uintptr(size), nil, &status)}}
	if status != success {
		return nil, status.of("clCreateBuffer")
	}
	data := cl.EnqueueMapBuffer(g.queue, s.buffer, blocking, mapReadWrite, 0, uintptr(size), 0, nil, nil, &status)
	if status != success {
		s.memory.Free()
		return nil, status.of("clEnqueueMapBuffer")
	}
	s.data, s.enqueue = unsafe.Slice(data, size), cl.EnqueueReadBuffer
	if direction == driver.ToDevice {
		s.enqueue = cl.EnqueueWriteBuffer
	}
	return s, nil
}

func (s *stage) Start(other driver.Memory, offset, size uint64) error {
	queue := s.device.queue
	status := s.enqueue(queue, other.(*memory).buffer, notBlocking, uintptr(offset), uintptr(size), s.data, 0, nil, &s.copied)
	return cmp.Or(status, cl.Flush(queue)).of("starting a copy on OpenCL")
}

func (s *stage) Wait() ([]byte, error) {
	copied := s.copied
	if copied == 0 {
		return s.data, nil
	}
	s.copied = 0
	defer cl.ReleaseEvent(copied)
	return s.data, cl.WaitForEvents(1, &copied).of("copying on OpenCL")
}

func (s *stage) Free() {
	cl.EnqueueUnmapMemObject(s.device.queue, s.buffer, s.data, 0, nil, nil)
	cl.Finish(s.device.queue)
	s.memory.Free()
}
