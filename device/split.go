package device

import (
	"iter"
	"math"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/lower"
)

// maxLaunchGroups bounds a launch's workgroups over all axes. No API states such a
// limit, but software drivers count them in a signed 32-bit integer.
const maxLaunchGroups = math.MaxInt32

// split cuts a dispatch into launches that the device takes, and yields them in
// batches for Kernel.Run. A dispatch with no workgroups yields nothing.
func split(whole driver.Launch, traits driver.Traits) iter.Seq[[]driver.Launch] {
	return func(yield func([]driver.Launch) bool) {
		if dispatch.Product(whole.Groups) == 0 {
			return
		}
		step := launchShape(whole.Groups, traits)
		var batch []driver.Launch
		for first := range corners(whole.Groups, step) {
			launch := whole
			for axis := range first {
				launch.Groups[axis] = min(step[axis], whole.Groups[axis]-first[axis])
				launch.Parameters[lower.ParameterFirstGroup+axis] = first[axis]
			}
			if batch = append(batch, launch); len(batch) == driver.MaxLaunches {
				if !yield(batch) {
					return
				}
				batch = nil
			}
		}
		if len(batch) > 0 {
			yield(batch)
		}
	}
}

// launchShape returns the largest box of workgroups that one launch may hold.
func launchShape(groups [3]uint32, traits driver.Traits) [3]uint32 {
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
