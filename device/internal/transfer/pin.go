package transfer

import (
	"slices"
	"unsafe"

	"github.com/isobyte/isobyte/device/internal/driver"
)

// Pin is host memory that the mover's transfers need not stage.
type Pin struct {
	mover  *Mover
	data   []byte
	pinned driver.Pinned
}

// Pinnable gives size zero bytes, with the capacity and at an address that Pin needs. Go's collector
// does not move them.
func Pinnable(size uint64) []byte {
	whole := size + -size%driver.PinAlignment
	block := make([]byte, whole+driver.PinAlignment)
	return block[-addressOf(block)%driver.PinAlignment:][:size:whole]
}

func addressOf(data []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(data))) }

// Pin pins what Pinnable gave. It gives nil where the runner cannot, or would gain nothing.
func (m *Mover) Pin(data []byte) (*Pin, error) {
	if m.pinner == nil || len(data) == 0 {
		return nil, nil
	}
	pinned, err := m.pinner.Pin(data[:cap(data)])
	if pinned == nil || err != nil {
		return nil, err
	}
	pin := &Pin{m, data, pinned}
	m.pins = append(m.pins, pin)
	return pin, nil
}

// Free leaves the bytes as ordinary memory.
func (p *Pin) Free() {
	p.mover.pins = slices.DeleteFunc(p.mover.pins, func(other *Pin) bool { return other == p })
	p.pinned.Free()
}

// pinOf finds the pin that holds a slice, if any.
func (m *Mover) pinOf(data []byte) *Pin {
	for _, pin := range m.pins {
		if at := addressOf(data) - addressOf(pin.data); at < uintptr(len(pin.data)) && len(data) <= len(pin.data)-int(at) {
			return pin
		}
	}
	return nil
}
