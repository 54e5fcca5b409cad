package machine

import (
	"math"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// headroom is kept free of buffers, since Go ends a process that cannot grow its heap by an arena
// or start a thread.
const headroom = 96 << 20

// Room returns the bytes that this process may still map, and whether `ulimit -v` or `-d` bounds them.
func Room() (room uint64, limited bool) {
	room = math.MaxUint64
	for _, bound := range [...]struct{ resource, statmField int }{{unix.RLIMIT_AS, 0}, {unix.RLIMIT_DATA, 5}} {
		var limit unix.Rlimit
		if unix.Getrlimit(bound.resource, &limit) != nil || limit.Cur == unix.RLIM_INFINITY {
			continue
		}
		limited = true
		used := mappedBytes(bound.statmField) + headroom
		room = min(room, limit.Cur-min(limit.Cur, used))
	}
	return room, limited
}

func mappedBytes(statmField int) uint64 {
	text, _ := os.ReadFile("/proc/self/statm")
	fields := strings.Fields(string(text))
	if statmField >= len(fields) {
		return 0
	}
	pages, _ := strconv.ParseUint(fields[statmField], 10, 64)
	return pages * uint64(os.Getpagesize())
}
