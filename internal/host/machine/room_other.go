//go:build !linux

package machine

import "math"

// Room returns the bytes that this process may still map. Only Linux enforces a bound on them.
func Room() (room uint64, limited bool) { return math.MaxUint64, false }
