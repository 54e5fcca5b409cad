package hostmem

import (
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/isobyte/isobyte/internal/host/ffi"
)

func (m *Memory) reserve(size int) error {
	address, err := windows.VirtualAlloc(0, uintptr(size), windows.MEM_COMMIT|windows.MEM_RESERVE, windows.PAGE_READWRITE)
	if err != nil {
		return err
	}
	m.mapping = unsafe.Slice(ffi.Pointer[byte](address), size)
	m.Bytes = m.mapping
	return nil
}

func (m *Memory) release() {
	_ = windows.VirtualFree(uintptr(unsafe.Pointer(&m.mapping[0])), 0, windows.MEM_RELEASE)
}
