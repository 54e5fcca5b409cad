package reference

import (
	"runtime"
	"slices"

	host "github.com/isobyte/isobyte/internal/host/machine"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/internal/launch/schedule"
	"github.com/isobyte/isobyte/ir"
)

// slackBytes fits the headroom that host.Room keeps.
const slackBytes = 32 << 20

// checkRoom refuses a step whose temporaries, and race checks if any, do not fit. Go would end the process.
func (p *Pipeline) checkRoom(plan *schedule.Plan, given [][]byte, checking bool) error {
	room, _ := host.Room()
	room = max(slackBytes, min(room, host.Memory()))
	sizes, held := make([]uint64, p.schedule.Buffers()), uint64(0)
	copy(sizes, sizesOf(given))
	return plan.Each(func(a *schedule.Action) error {
		var checks uint64
		switch {
		case a.Kind == ir.Declare:
			for _, ended := range a.Ended {
				held -= sizes[ended]
			}
			sizes[a.Buffers[0]] = a.Bytes
			held += a.Bytes
		case a.Kind == ir.Dispatch && checking:
			checks = p.kernels[a.Kernel].CheckingBytes(operands(a, sizesOf(a.Values), sizes))
		}
		if need := held + checks; need > room {
			return schedule.Placed(a.At, dispatch.Refuse("use smaller buffers and temporaries",
				"this step needs %d more bytes of memory on the reference, and there is room for %d", need, room))
		}
		return nil
	})
}

// follow carries out a plan in host memory.
func (p *Pipeline) follow(plan *schedule.Plan, given [][]byte, checking bool, run func(k *Kernel, groups [3]uint32, buffers [][]byte) error) error {
	buffers := make([][]byte, p.schedule.Buffers())
	copy(buffers, given)
	// Left to itself, the collector lets the heap grow to twice what checkRoom allowed.
	var garbage uint64
	discard := func(bytes uint64) {
		if garbage += bytes; garbage > slackBytes {
			garbage = 0
			runtime.GC()
		}
	}
	return plan.Each(func(a *schedule.Action) error {
		switch a.Kind {
		case ir.Declare:
			for _, ended := range a.Ended {
				size := len(buffers[ended])
				buffers[ended] = nil
				discard(uint64(size))
			}
			buffers[a.Buffers[0]] = make([]byte, a.Bytes)
		case ir.Clear:
			clear(buffers[a.Buffers[0]])
		case ir.Dispatch:
			k, taken := p.kernels[a.Kernel], operands(a, slices.Clone(a.Values), buffers)
			if checking {
				defer discard(k.CheckingBytes(sizesOf(taken)))
			}
			return run(k, a.Groups, taken)
		}
		return nil
	})
}

// operands fills in, among the values of a dispatch, what stands for each of its buffers.
func operands[T any](a *schedule.Action, values, buffers []T) []T {
	for i, number := range a.Buffers {
		if number != schedule.Value {
			values[i] = buffers[number]
		}
	}
	return values
}

func sizesOf(buffers [][]byte) []uint64 {
	sizes := make([]uint64, len(buffers))
	for i, buffer := range buffers {
		sizes[i] = uint64(len(buffer))
	}
	return sizes
}
