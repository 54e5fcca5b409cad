package machine

import (
	"math"

	"golang.org/x/sys/unix"
)

// Memory returns the bytes of memory that the machine has.
func Memory() uint64 {
	total, err := unix.SysctlUint64("hw.memsize")
	if err != nil {
		return math.MaxInt
	}
	return total
}
