package isobyte

import (
	"slices"

	"github.com/isobyte/isobyte/internal/launch/dispatch"
)

// Grid is the size of a dispatch. The zero value runs nothing.
type Grid struct {
	counts      []int
	invocations bool
}

// Groups is a dispatch of so many workgroups on the x axis, and then on y and z, which default to 1.
func Groups(x int, yz ...int) Grid { return Grid{counts: slices.Concat([]int{x}, yz)} }

// Invocations is like [Groups], but counts invocations and rounds each axis up to whole workgroups.
// The kernel must let the surplus ones do no harm.
func Invocations(x int, yz ...int) Grid {
	grid := Groups(x, yz...)
	grid.invocations = true
	return grid
}

func (g Grid) groups(workgroupSize [3]uint32) ([3]uint32, error) {
	if g.counts == nil {
		return [3]uint32{}, nil
	}
	counts := [3]uint64{1, 1, 1}
	if len(g.counts) > len(counts) || slices.Min(g.counts) < 0 {
		return [3]uint32{}, dispatch.Refuse("give one to three counts, none negative", "the grid is %v", g.counts)
	}
	for axis, count := range g.counts {
		counts[axis] = uint64(count)
	}
	return dispatch.Groups(counts, g.invocations, workgroupSize)
}
