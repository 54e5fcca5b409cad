//go:build unix

package hostmem

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	spaceAccess = unix.PROT_READ | unix.PROT_WRITE
	spaceFlags  = unix.MAP_ANON | unix.MAP_PRIVATE | unix.MAP_NORESERVE
)

// Reserve takes a range of addresses, and no memory. A part of it must be committed before its use.
func Reserve(size uint64) ([]byte, error) {
	return unix.Mmap(-1, 0, int(size), spaceAccess, spaceFlags)
}

// Commit puts zeroed memory behind whole pages of a reserved range.
func Commit(part []byte) error {
	_, err := unix.MmapPtr(-1, 0, unsafe.Pointer(&part[0]), uintptr(len(part)), spaceAccess, spaceFlags|unix.MAP_FIXED)
	if len(part) >= hugePageBytes {
		adviseHugePages(part)
	}
	return err
}

// Decommit returns the memory of such pages to the system.
func Decommit(part []byte) { _ = Commit(part) }

// Release gives up a reserved range.
func Release(space []byte) { _ = unix.Munmap(space) }
