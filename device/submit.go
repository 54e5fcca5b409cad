package device

import (
	"context"
	"time"
)

// Step is a dispatch, as [Kernel.Call] takes it, or else the clearing of a buffer.
type Step struct {
	Kernel    *Kernel
	Groups    [3]uint32
	Arguments []Argument
	// Clear is set to zero by a step that has no Kernel.
	Clear *Buffer
}

// Submit runs the steps in order, each seeing the writes of those before, and gives their time on the device.
func (d *Device) Submit(ctx context.Context, steps []Step) (total time.Duration, err error) {
	for _, step := range steps {
		var elapsed time.Duration
		switch {
		case step.Kernel == nil && step.Clear != nil:
			err = d.Upload(ctx, Transfer{step.Clear, make([]byte, step.Clear.size)})
		case step.Kernel == nil || step.Kernel.device != d:
			err = refuse("compile it on that device", "a step has no kernel of the device")
		default:
			elapsed, err = step.run(ctx)
		}
		if err != nil {
			return 0, err
		}
		total += elapsed
	}
	return total, nil
}

func (s Step) run(ctx context.Context) (time.Duration, error) {
	k := s.Kernel
	if err := k.checkCount(len(s.Arguments)); err != nil {
		return 0, err
	}
	arguments := append([]Argument{}, s.Arguments...)
	for i, argument := range arguments {
		if argument.Buffer != nil || k.Packs(i) || k.buffers[i].Writable {
			continue
		}
		buffer, err := k.device.NewBufferContext(ctx, uint64(len(argument.Value)))
		if err != nil {
			return 0, err
		}
		defer buffer.Close()
		if err := k.device.Upload(ctx, Transfer{buffer, argument.Value}); err != nil {
			return 0, err
		}
		arguments[i].Buffer = buffer
	}
	return k.Call(ctx, s.Groups, arguments)
}
