package device

import (
	"context"
	"encoding/binary"
	"time"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/lower"
)

// maxTemporaries bounds the buffers that hold the Values of one batch. Drivers allow few allocations.
const maxTemporaries = 64

// encoder turns checked steps into batches, and runs each when it is full. It belongs to whoever holds
// the turn. A batch refers to nothing of the caller's, since the driver may outlive a cancelled call.
type encoder struct {
	device  *Device
	batcher driver.Batcher
	batch   driver.Batch
	// calls gives the index of each of the batch's calls, by the serial numbers of its kernel and buffers.
	calls map[string]int
	key   []byte
	// bound holds the buffers of the step at hand.
	bound       []*Buffer
	temporaries []*Buffer
	// guarded holds the buffers whose canaries are to be checked after the batch.
	guarded []guardedBuffer
	elapsed time.Duration
}

type guardedBuffer struct {
	*Buffer
	name string
}

func (e *encoder) run(ctx context.Context, steps []Step) (_ time.Duration, err error) {
	e.elapsed = 0
	e.startBatch()
	defer e.freeTemporaries()
	for i := range steps {
		if step := &steps[i]; step.Kernel == nil {
			err = e.clear(ctx, step.Clear)
		} else {
			err = e.dispatch(ctx, step)
		}
		if err == nil && len(e.temporaries) >= maxTemporaries {
			err = e.flush(ctx)
			e.freeTemporaries()
		}
		if err != nil {
			return 0, err
		}
	}
	if err := e.flush(ctx); err != nil {
		return 0, err
	}
	return e.elapsed, nil
}

func (e *encoder) startBatch() {
	e.batch.Calls, e.batch.Commands, e.guarded = e.batch.Calls[:0], e.batch.Commands[:0], e.guarded[:0]
	clear(e.calls)
}

func (e *encoder) freeTemporaries() {
	for _, buffer := range e.temporaries {
		e.device.turns.free(buffer.binding.Memory)
	}
	e.temporaries = nil
}

// flush runs the commands so far.
func (e *encoder) flush(ctx context.Context) error {
	if len(e.batch.Commands) == 0 {
		return nil
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	var elapsed time.Duration
	err := e.device.await(ctx, func() (err error) {
		elapsed, err = e.batcher.RunBatch(ctx, &e.batch)
		return err
	})
	if err != nil {
		return err
	}
	e.elapsed += elapsed
	for _, buffer := range e.guarded {
		if err := buffer.checkCanaries(buffer.name); err != nil {
			return err
		}
	}
	e.startBatch()
	return nil
}

func (e *encoder) add(ctx context.Context, command *driver.Command) error {
	e.batch.Commands = append(e.batch.Commands, *command)
	if len(e.batch.Commands) == driver.MaxCommands {
		return e.flush(ctx)
	}
	return nil
}

func (e *encoder) clear(ctx context.Context, buffer *Buffer) error {
	words := buffer.binding
	words.Size = (buffer.size + 3) &^ 3
	if tail := buffer.size % 4; e.device.guard && tail != 0 {
		// A canary starts within the last word.
		words.Size -= 4
		if err := e.flush(ctx); err != nil {
			return err
		}
		if err := buffer.copy(driver.ToDevice, make([]byte, tail), words.Size); err != nil {
			return err
		}
	}
	if words.Size == 0 {
		return nil
	}
	e.batch.Calls = append(e.batch.Calls, driver.Call{Bindings: []driver.Binding{words}})
	return e.add(ctx, &driver.Command{Call: len(e.batch.Calls) - 1})
}

func (e *encoder) dispatch(ctx context.Context, step *Step) error {
	if dispatch.Product(step.Groups) == 0 {
		return nil
	}
	k := step.Kernel
	command := driver.Command{Launch: driver.Launch{ParameterBytes: k.parameterBytes}}
	copy(command.Parameters[lower.ParameterGroups:], step.Groups[:])
	if err := e.packParams(ctx, step, command.Parameters[:]); err != nil {
		return err
	}
	if err := e.gatherBuffers(step); err != nil {
		return err
	}
	for i, buffer := range e.bound {
		command.Parameters[lower.ParameterLengths+i] = uint32(buffer.size / uint64(k.bound[i].ElementBytes))
	}
	for first, groups := range split(step.Groups, &e.device.traits) {
		copy(command.Parameters[lower.ParameterFirstGroup:], first[:])
		command.Call, command.Groups = e.callOf(k), groups
		if err := e.add(ctx, &command); err != nil {
			return err
		}
		command.Continues = true
	}
	return nil
}

func (e *encoder) packParams(ctx context.Context, step *Step, block []uint32) error {
	for i := range step.Kernel.params {
		param := &step.Kernel.params[i]
		value := step.Arguments[param.Position].Value
		if buffer := step.Arguments[param.Position].Buffer; buffer != nil {
			if err := e.flush(ctx); err != nil {
				return err
			}
			value = make([]byte, min(uint64(param.Bytes), buffer.size))
			if err := buffer.copy(driver.ToHost, value, 0); err != nil {
				return err
			}
		}
		for at, b := range value[:min(len(value), int(param.Bytes))] {
			block[int(param.Offset)/4+at/4] |= uint32(b) << (at % 4 * 8)
		}
	}
	return nil
}

// gatherBuffers sets bound. A Value that the parameter block has no place for gets a buffer.
func (e *encoder) gatherBuffers(step *Step) error {
	e.bound = e.bound[:0]
	for i, argument := range step.Arguments {
		if step.Kernel.packed[i] {
			continue
		}
		buffer := argument.Buffer
		if buffer == nil {
			buffer = &Buffer{device: e.device, size: argument.size()}
			if err := buffer.allocate(); err != nil {
				return err
			}
			e.temporaries = append(e.temporaries, buffer)
			if err := buffer.copy(driver.ToDevice, argument.Value, 0); err != nil {
				return err
			}
		}
		e.bound = append(e.bound, buffer)
	}
	return nil
}

// callOf finds the batch's call of a kernel over the bound buffers, or adds it.
func (e *encoder) callOf(k *Kernel) int {
	e.key = binary.LittleEndian.AppendUint64(e.key[:0], k.serial)
	for _, buffer := range e.bound {
		e.key = binary.LittleEndian.AppendUint64(e.key, buffer.serial)
	}
	if index, found := e.calls[string(e.key)]; found {
		return index
	}
	call := driver.Call{Kernel: k.loaded, Bindings: make([]driver.Binding, len(e.bound))}
	for i, buffer := range e.bound {
		call.Bindings[i] = buffer.binding
		if e.device.guard {
			e.guarded = append(e.guarded, guardedBuffer{buffer, k.bound[i].Name})
		}
	}
	e.calls[string(e.key)] = len(e.batch.Calls)
	e.batch.Calls = append(e.batch.Calls, call)
	return len(e.batch.Calls) - 1
}
