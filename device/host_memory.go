package device

import (
	"context"

	"github.com/isobyte/isobyte/device/internal/transfer"
	"github.com/isobyte/isobyte/internal/host/machine"
)

// HostMemory is memory of the Go heap that is pinned, where the driver can do that: the device's copy
// engine then reaches it, so transfers of any part of Bytes need no staging.
type HostMemory struct {
	// Bytes stays usable, as ordinary memory, after it or its device is closed.
	Bytes  []byte
	device *Device
	pin    *transfer.Pin
}

// NewHostMemory returns size zero bytes. The size may be 0.
func (d *Device) NewHostMemory(size uint64) (*HostMemory, error) {
	if err := CheckHostBytes(size); err != nil {
		return nil, err
	}
	data := transfer.Pinnable(size)
	m := &HostMemory{Bytes: data[:size:size], device: d}
	err := d.turns.do(context.Background(), func() (err error) {
		if m.pin, err = d.mover.Pin(data); m.pin != nil {
			d.turns.add(m.pin, 0)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return m, nil
}

// CheckHostBytes gives a *LimitError for a slice that Go would end the process over.
func CheckHostBytes(size uint64) error {
	if size > machine.Memory() {
		return &LimitError{Name: "bytes of host memory", Need: size, Maximum: machine.Memory(), Fix: "use less"}
	}
	return CheckRoom(size)
}

// Pinned reports whether the driver pinned the memory when it was made.
func (m *HostMemory) Pinned() bool { return m.pin != nil }

// Close unpins the memory, which the collector can then free. Closing twice is harmless.
func (m *HostMemory) Close() {
	if m.pin != nil {
		m.device.turns.discard(m.pin)
	}
}
