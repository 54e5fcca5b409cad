package driver

import (
	"context"
	"time"
)

// MaxCommands is the most commands, and the most calls, of one Batch.
const MaxCommands = 1024

// Batcher is a Device that takes many commands in one submission. Package device then never calls
// the Run of its kernels.
type Batcher interface {
	// RunBatch runs at least one command, waits for all and returns the time that they took on the device.
	RunBatch(ctx context.Context, batch *Batch) (time.Duration, error)
}

// Batch is commands in their order. They share their Calls, so a runner need bind each only once.
type Batch struct {
	Calls    []Call
	Commands []Command
}

// Call is a kernel with its bindings, in manifest order. With no Kernel it sets its one binding,
// whose size is a positive multiple of 4, to zero.
type Call struct {
	Kernel   Kernel
	Bindings []Binding
}

// Command makes one of a batch's Calls. It sees the writes of all commands before it.
type Command struct {
	Call int
	Launch
	// Continues marks a further launch of the same dispatch, which need not wait for the one before.
	Continues bool
}

// BatchOf gives the batch that does what Kernel.Run does.
func BatchOf(kernel Kernel, bindings []Binding, launches []Launch) *Batch {
	batch := &Batch{Calls: []Call{{kernel, bindings}}}
	for i, launch := range launches {
		batch.Commands = append(batch.Commands, Command{Launch: launch, Continues: i > 0})
	}
	return batch
}

// ParameterSpan is the size of all the commands' parameter blocks, ParameterStride bytes apart.
func (b *Batch) ParameterSpan() int { return len(b.Commands) * ParameterStride }

// PackParameters lays out the blocks in ParameterSpan bytes.
func (b *Batch) PackParameters(data []byte) {
	for i := range b.Commands {
		b.Commands[i].AppendParameters(data[i*ParameterStride:][:0])
	}
}

// BatcherOf gives a device's own way to run a batch, or else one that waits for each dispatch.
func BatcherOf(device Device) Batcher {
	if batcher, ok := device.(Batcher); ok {
		return batcher
	}
	return oneByOne{}
}

type oneByOne struct{}

func (oneByOne) RunBatch(ctx context.Context, batch *Batch) (total time.Duration, err error) {
	var launches []Launch
	for i := range batch.Commands {
		command, next := &batch.Commands[i], batch.Commands[i+1:]
		launches = append(launches, command.Launch)
		if len(next) > 0 && next[0].Continues && len(launches) < MaxLaunches {
			continue
		}
		if ctx.Err() != nil {
			return 0, context.Cause(ctx)
		}
		var elapsed time.Duration
		if call := batch.Calls[command.Call]; call.Kernel == nil {
			elapsed, err = writeZeros(call.Bindings[0])
		} else {
			elapsed, err = call.Kernel.Run(ctx, call.Bindings, launches)
		}
		if err != nil {
			return 0, err
		}
		total, launches = total+elapsed, launches[:0]
	}
	return total, nil
}

func writeZeros(binding Binding) (time.Duration, error) {
	start := time.Now()
	zeros := make([]byte, min(binding.Size, 256<<10))
	for done := uint64(0); done < binding.Size; done += uint64(len(zeros)) {
		if err := binding.Memory.Write(binding.Offset+done, zeros[:min(uint64(len(zeros)), binding.Size-done)]); err != nil {
			return 0, err
		}
	}
	return time.Since(start), nil
}
