package device

import (
	"runtime"

	"github.com/isobyte/isobyte/internal/host/ffi"
	"github.com/isobyte/isobyte/internal/host/machine"
)

// smallBytes is a size that fits the headroom which machine.Room keeps.
const smallBytes = 1 << 20

// CheckRoom gives a *LimitError when this process may not map size bytes more. Go, and some
// drivers, would end the process in place of failing.
func CheckRoom(size uint64) error {
	if size <= smallBytes {
		return nil
	}
	if room, _ := machine.Room(); size > room {
		return &LimitError{Name: "bytes of address space", Need: size, Maximum: room, Fix: "raise `ulimit -v` or `ulimit -d`, or use smaller buffers"}
	}
	return nil
}

// checkRoom refuses to start a runner in too small an address space. Drivers crash when they cannot
// map their compiler or start their threads, of which they take a few for each core.
func (s *search) checkRoom() error {
	// Lowering the exam's cases alone can grow Go's heap by two arenas, and start threads.
	const runnerBytes, libraryBytes, coreBytes = 192 << 20, 384 << 20, 32 << 20
	if _, limited := machine.Room(); !limited {
		return nil
	}
	ffi.ShareOneHeap()
	if !s.loadsDrivers() {
		return CheckRoom(runnerBytes)
	}
	return CheckRoom(libraryBytes + coreBytes*uint64(runtime.NumCPU()))
}
