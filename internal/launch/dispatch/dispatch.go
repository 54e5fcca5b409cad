// Package dispatch holds what the spec refuses of a dispatch, whatever runs it.
package dispatch

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/isobyte/isobyte/internal/base/source"
)

// Error reports input that is refused before anything runs.
type Error struct {
	Problem string
	Fix     string
}

func (e *Error) Error() string { return fmt.Sprintf("%s. Fix: %s.", e.Problem, e.Fix) }

// Refuse makes an *Error.
func Refuse(fix, format string, args ...any) error {
	return &Error{Problem: fmt.Sprintf(format, args...), Fix: fix}
}

// CheckGroups refuses a dispatch whose invocation ids would wrap.
func CheckGroups(groups, workgroupSize [3]uint32) error {
	for axis, count := range groups {
		size := uint64(workgroupSize[axis])
		if uint64(count)*size > 1<<32 && !slices.Contains(groups[:], 0) {
			return Refuse(fmt.Sprintf("use at most %d workgroups on that axis", (1<<32)/size),
				"%d workgroups of %d on axis %c give invocation ids past 2^32-1", count, size, "xyz"[axis])
		}
	}
	return nil
}

// CheckSize refuses a size in bytes that a host buffer cannot have. most is its access mode's bound, or 0.
func CheckSize(buffer string, size, element, most uint64) error {
	switch {
	case size%element != 0:
		return Refuse(fmt.Sprintf("pad it to %d bytes", size-size%element+element),
			"buffer %s has %d bytes, which is no multiple of its element size, %d", source.Quote(buffer), size, element)
	case size/element > math.MaxUint32:
		return Refuse("split it into buffers of fewer than 2^32 elements",
			"buffer %s has %d elements, and the most is 2^32-1", source.Quote(buffer), size/element)
	case most != 0 && size > most:
		return Refuse("shorten it, or declare it ReadOnly",
			"buffer %s has %d bytes, and its access mode allows %d", source.Quote(buffer), size, most)
	}
	return nil
}

// Aliased is the refusal of two buffers that share memory.
func Aliased(first, second string) error {
	return Refuse("give each its own; buffers never alias", "buffers %s and %s share memory", source.Quote(first), source.Quote(second))
}

// Overlap reports whether two slices share a byte.
func Overlap(a, b []byte) bool {
	address := func(p *byte) uintptr { return uintptr(unsafe.Pointer(p)) }
	return len(a) > 0 && len(b) > 0 && address(&a[0]) <= address(&b[len(b)-1]) && address(&b[0]) <= address(&a[len(a)-1])
}

// CheckWrite refuses a write that does not lie within a buffer of size bytes.
func CheckWrite(length int, offset int64, size uint64) error {
	if offset < 0 || uint64(offset)+uint64(length) > size {
		return Refuse("write within the buffer", "%d bytes at offset %d do not fit a buffer of %d bytes", length, offset, size)
	}
	return nil
}

// CheckLoad refuses length bytes from an offset of a file as the start of a buffer of size bytes.
func CheckLoad(offset, length int64, size uint64) error {
	if offset < 0 || length < 0 || offset > math.MaxInt64-length {
		return Refuse("give an offset and a size within the file", "a file has no %d bytes at offset %d", length, offset)
	}
	return CheckWrite(int(length), 0, size)
}

// Groups gives the workgroups of a dispatch that is counted in them, or else in invocations.
func Groups(counts [3]uint64, invocations bool, workgroupSize [3]uint32) (groups [3]uint32, err error) {
	for axis, count := range counts {
		if invocations {
			count = Ceil(count, uint64(workgroupSize[axis]))
		}
		if count > math.MaxUint32 {
			return groups, Refuse("use fewer, or a second axis", "%d workgroups on axis %c are more than 2^32-1", count, "xyz"[axis])
		}
		groups[axis] = uint32(count)
	}
	return groups, CheckGroups(groups, workgroupSize)
}

// Ceil divides, rounding up.
func Ceil(dividend, divisor uint64) uint64 { return dividend/divisor + min(dividend%divisor, 1) }

// Product multiplies the three counts, stopping at the greatest uint64.
func Product(counts [3]uint32) uint64 {
	high, low := bits.Mul64(uint64(counts[0])*uint64(counts[1]), uint64(counts[2]))
	if high != 0 {
		return math.MaxUint64
	}
	return low
}

// Holds reports whether a dispatch has the invocation with an id.
func Holds(groups, workgroupSize, id [3]uint32) bool {
	for axis := range id {
		if uint64(id[axis]) >= uint64(groups[axis])*uint64(workgroupSize[axis]) {
			return false
		}
	}
	return true
}
