package hostmem

import (
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/isobyte/isobyte/internal/host/ffi"
)

// Reserve takes a range of addresses, and no memory. A part of it must be committed before its use.
func Reserve(size uint64) ([]byte, error) {
	address, err := windows.VirtualAlloc(0, uintptr(size), windows.MEM_RESERVE, windows.PAGE_READWRITE)
	if err != nil {
		return nil, err
	}
	return unsafe.Slice(ffi.Pointer[byte](address), size), nil
}

// Commit puts zeroed memory behind whole pages of a reserved range.
func Commit(part []byte) error {
	_, err := windows.VirtualAlloc(uintptr(unsafe.Pointer(&part[0])), uintptr(len(part)), windows.MEM_COMMIT, windows.PAGE_READWRITE)
	return err
}

// Decommit returns the memory of such pages to the system.
func Decommit(part []byte) {
	_ = windows.VirtualFree(uintptr(unsafe.Pointer(&part[0])), uintptr(len(part)), windows.MEM_DECOMMIT)
}

// Release gives up a reserved range.
func Release(space []byte) {
	_ = windows.VirtualFree(uintptr(unsafe.Pointer(&space[0])), 0, windows.MEM_RELEASE)
}
