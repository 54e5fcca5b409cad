package command

import (
	"crypto/rand"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/isobyte/isobyte/internal/host/ffi"
)

func mapShared(size int) (*memory, error) {
	name := `Local\isobyte-` + rand.Text()
	wide, err := windows.UTF16PtrFromString(name)
	if err != nil {
		return nil, err
	}
	section, err := windows.CreateFileMapping(windows.InvalidHandle, nil, windows.PAGE_READWRITE, uint32(uint64(size)>>32), uint32(size), wide)
	if err != nil {
		return nil, err
	}
	address, err := windows.MapViewOfFile(section, windows.FILE_MAP_WRITE, 0, 0, uintptr(size))
	if err != nil {
		_ = windows.CloseHandle(section)
		return nil, err
	}
	return &memory{bytes: unsafe.Slice(ffi.Pointer[byte](address), size), name: name, release: func() {
		_ = windows.UnmapViewOfFile(address)
		_ = windows.CloseHandle(section)
	}}, nil
}
