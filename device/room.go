package device

import "github.com/isobyte/isobyte/internal/host/machine"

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
