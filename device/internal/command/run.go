package command

import (
	"context"
	"encoding/binary"
	"time"

	"github.com/isobyte/isobyte/device/internal/driver"
)

func (k *kernel) Run(ctx context.Context, bindings []driver.Binding, launches []driver.Launch) (time.Duration, error) {
	if err := k.load(ctx); err != nil {
		return 0, err
	}
	buffers, written, err := k.parts(bindings)
	if err != nil {
		return 0, err
	}
	nanoseconds := make([]byte, 8)
	reply := append([][]byte{nanoseconds}, written...)
	var total time.Duration
	for _, launch := range launches {
		var shape []byte
		for _, word := range append(launch.Groups[:], k.writable()) {
			shape = binary.LittleEndian.AppendUint32(shape, word)
		}
		parts := append([][]byte{shape, launch.AppendParameters(nil)}, buffers...)
		if err := k.runner.process.request(ctx, verbRun, parts, reply); err != nil {
			return 0, err
		}
		total += time.Duration(binary.LittleEndian.Uint64(nanoseconds))
	}
	return total, nil
}

// parts gives what stands for the buffers in a request, and where the reply puts those that come back.
func (k *kernel) parts(bindings []driver.Binding) (sent, written [][]byte, err error) {
	for i, binding := range bindings {
		part := binding.Visible()
		if process := k.runner.process; process.shares {
			if part, err = binding.Memory.(*memory).lend(process); err != nil {
				return nil, nil, err
			}
		} else if k.buffers[i].Writable {
			written = append(written, part)
		}
		sent = append(sent, part)
	}
	return sent, written, nil
}

func (k *kernel) writable() (mask uint32) {
	for i, buffer := range k.buffers {
		if buffer.Writable {
			mask |= 1 << i
		}
	}
	return mask
}
