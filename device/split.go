package device

import (
	"iter"
	"math"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
)

// maxLaunchGroups bounds a launch's workgroups over all axes. No API states such a
// limit, but software drivers count them in a signed 32-bit integer.
const maxLaunchGroups = math.MaxInt32

// split cuts a dispatch into launches that the device takes, and yields the first workgroup and the
// counts of each. A dispatch with no workgroups yields nothing.
func split(whole [3]uint32, traits *driver.Traits) iter.Seq2[[3]uint32, [3]uint32] {
	return func(yield func(first, groups [3]uint32) bool) {
		if dispatch.Product(whole) == 0 {
			return
		}
		step := launchShape(whole, traits)
		for first := range corners(whole, step) {
			groups := step
			for axis := range groups {
				groups[axis] = min(step[axis], whole[axis]-first[axis])
			}
			if !yield(first, groups) {
				return
			}
		}
	}
}

// launchShape returns the largest box of workgroups that one launch may hold.
func launchShape(groups [3]uint32, traits *driver.Traits) [3]uint32 {
	if traits.LinearGroups {
		return groups
	}
	room := uint32(maxLaunchGroups)
	for axis := range groups {
		groups[axis] = min(groups[axis], traits.Limits.Groups[axis], room)
		room /= groups[axis]
	}
	return groups
}

// corners yields the first workgroup of each box of size step within groups.
func corners(groups, step [3]uint32) iter.Seq[[3]uint32] {
	return func(yield func([3]uint32) bool) {
		// Counting in 64 bits keeps the last step from wrapping.
		for z := uint64(0); z < uint64(groups[2]); z += uint64(step[2]) {
			for y := uint64(0); y < uint64(groups[1]); y += uint64(step[1]) {
				for x := uint64(0); x < uint64(groups[0]); x += uint64(step[0]) {
					if !yield([3]uint32{uint32(x), uint32(y), uint32(z)}) {
						return
					}
				}
			}
		}
	}
}
