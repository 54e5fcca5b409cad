package webgpu

import (
	"unsafe"

	"github.com/isobyte/isobyte/device/internal/driver"
)

const (
	// stagingBytes bounds the host memory that a transfer without stages takes.
	stagingBytes = 8 << 20
	// wordBytes divides the offset and size of every WebGPU copy.
	wordBytes = 4
)

type memory struct {
	device *device
	buffer handle
}

func (d *device) newBuffer(usage, size uint64) handle {
	return wgpu.DeviceCreateBuffer(d.device, &bufferDescriptor{usage: usage, size: size})
}

func (d *device) Allocate(size uint64) (driver.Memory, error) {
	m := &memory{d, d.newBuffer(usageStorage|usageCopySource|usageCopyTarget, size)}
	if err := d.check("wgpuDeviceCreateBuffer"); err != nil {
		m.Free()
		return nil, err
	}
	return m, nil
}

func (m *memory) Free() { release(wgpu.BufferRelease, m.buffer) }

func (m *memory) Write(offset uint64, data []byte) error {
	for len(data) > 0 {
		var err error
		n := min(len(data), stagingBytes) &^ (wordBytes - 1)
		if within := int(offset % wordBytes); within != 0 || n == 0 {
			n = min(len(data), wordBytes-within)
			err = m.patchWord(offset, data[:n])
		} else {
			err = m.device.write(m.buffer, offset, data[:n])
		}
		if err != nil {
			return err
		}
		offset, data = offset+uint64(n), data[n:]
	}
	return nil
}

// patchWord writes part of one word.
func (m *memory) patchWord(offset uint64, data []byte) error {
	start, word := offset-offset%wordBytes, make([]byte, wordBytes)
	if err := m.Read(start, word); err != nil {
		return err
	}
	copy(word[offset-start:], data)
	return m.device.write(m.buffer, start, word)
}

// write queues whole words, and flushes the queue before its copies pile up.
func (d *device) write(buffer handle, offset uint64, data []byte) error {
	const operation, overhead = "wgpuQueueWriteBuffer", 4096
	wgpu.QueueWriteBuffer(d.queue, buffer, offset, data, uintptr(len(data)))
	if d.queuedBytes += len(data) + overhead; d.queuedBytes >= stagingBytes {
		return d.submit(operation, func(handle) {})
	}
	return d.check(operation)
}

func (m *memory) Read(offset uint64, data []byte) error {
	d := m.device
	for len(data) > 0 {
		skip := offset % wordBytes
		n := min(uint64(len(data)), stagingBytes-skip)
		err := d.submit("reading a buffer", func(encoder handle) {
			wgpu.CommandEncoderCopyBufferToBuffer(encoder, m.buffer, offset-skip, d.staging, 0, wholeWords(skip+n))
		})
		if err == nil {
			err = d.readStaging(skip, data[:n])
		}
		if err != nil {
			return err
		}
		offset, data = offset+n, data[n:]
	}
	return nil
}

func wholeWords(size uint64) uint64 { return (size + wordBytes - 1) &^ (wordBytes - 1) }

// readStaging reads what a submission that has ended left in the staging buffer.
func (d *device) readStaging(offset uint64, data []byte) error {
	mapped, err := d.mapBuffer(d.staging, driver.ToHost, wholeWords(offset+uint64(len(data))), 0)
	if err != nil {
		return err
	}
	copy(data, mapped[offset:])
	wgpu.BufferUnmap(d.staging)
	return d.check("wgpuBufferUnmap")
}

// mapBuffer maps a buffer's first bytes, after the last submission that uses it. With 0 it waits for all.
func (d *device) mapBuffer(buffer handle, direction driver.Direction, size, submission uint64) ([]byte, error) {
	mode, get := uint64(mapModeRead), wgpu.BufferGetConstMappedRange
	if direction == driver.ToDevice {
		mode, get = mapModeWrite, wgpu.BufferGetMappedRange
	}
	var last *uint64
	if submission != 0 {
		last = &submission
	}
	d.isMapped = false
	d.catchAbort(func() {
		wgpu.BufferMapAsync(buffer, mode, 0, uintptr(size), d.callback(callbacks().mapped))
		wgpu.DevicePoll(d.device, 1, last)
	})
	if !d.isMapped {
		d.log.Add("the buffer was not mapped")
		return nil, d.check("wgpuBufferMapAsync")
	}
	return unsafe.Slice(get(buffer, 0, uintptr(size)), size), nil
}
