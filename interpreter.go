package isobyte

import (
	"bytes"
	"context"
	"sync/atomic"
	"time"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/internal/host/machine"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/reference"
)

// interpreter makes the reference behave as any other device does.
type interpreter struct {
	options reference.Options
	// turn is held while buffers are read or written.
	turn      chan struct{}
	allocated atomic.Int64
	closed    atomic.Bool
}

func newInterpreter(options reference.Options) *interpreter {
	return &interpreter{options: options, turn: make(chan struct{}, 1)}
}

func (in *interpreter) do(ctx context.Context, work func() error) error {
	select {
	case in.turn <- struct{}{}:
		defer func() { <-in.turn }()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	if in.closed.Load() {
		return ErrClosed
	}
	return work()
}

func (in *interpreter) compile(ctx context.Context, p *ir.Program, _ []Lowered) (executable, error) {
	kernel, err := reference.Compile(p)
	if err != nil {
		return nil, err
	}
	workgroupSize := p.WorkgroupSize
	return in.newKernel(ctx, func(ctx context.Context, s step, buffers [][]byte) error {
		if err := in.checkRoom(kernel, buffers); err != nil {
			return err
		}
		options := in.options
		if s.ofPipeline && !dispatch.Holds(s.groups, workgroupSize, options.TraceInvocation) {
			options.Trace = nil
		}
		return kernel.Run(ctx, s.groups, buffers, options)
	})
}

// hostFunction runs a dispatch, given a slice for each of the program's host buffers.
type hostFunction func(ctx context.Context, s step, buffers [][]byte) error

func (in *interpreter) newKernel(ctx context.Context, run hostFunction) (executable, error) {
	if in.closed.Load() {
		return nil, ErrClosed
	}
	return &interpretedKernel{run: run}, context.Cause(ctx)
}

func (in *interpreter) allocate(_ context.Context, size uint64) (memory, error) {
	if in.closed.Load() {
		return nil, ErrClosed
	}
	if need := uint64(in.allocated.Load()) + size; need > machine.Memory() {
		return nil, &LimitError{Name: "bytes of memory", Need: need, Maximum: machine.Memory()}
	}
	if err := device.CheckRoom(size); err != nil {
		return nil, err
	}
	in.allocated.Add(int64(size))
	data := make([]byte, size)
	m := &hostMemory{on: in}
	m.data.Store(&data)
	return m, nil
}

func (in *interpreter) upload(ctx context.Context, transfers []transfer) error {
	return in.transferAll(ctx, transfers, func(held, host []byte) { copy(held, host) })
}

func (in *interpreter) download(ctx context.Context, transfers []transfer) error {
	return in.transferAll(ctx, transfers, func(held, host []byte) { copy(host, held) })
}

func (in *interpreter) transferAll(ctx context.Context, transfers []transfer, move func(held, host []byte)) error {
	return in.do(ctx, func() error {
		for _, t := range transfers {
			held := t.memory.(*hostMemory).data.Load()
			if held == nil {
				return ErrClosed
			}
			move(*held, t.data)
		}
		return nil
	})
}

func (in *interpreter) close() { in.closed.Store(true) }

func (in *interpreter) submit(ctx context.Context, steps []step) (elapsed time.Duration, err error) {
	err = in.do(ctx, func() error {
		start := time.Now()
		for _, s := range steps {
			if err := in.take(ctx, s); err != nil {
				return err
			}
		}
		elapsed = time.Since(start)
		return nil
	})
	if err != nil && err == ctx.Err() {
		err = context.Cause(ctx)
	}
	return elapsed, err
}

func (in *interpreter) take(ctx context.Context, s step) error {
	if s.kernel == nil {
		data, err := operand{memory: s.clear}.onHost()
		clear(data)
		return err
	}
	k := s.kernel.(*interpretedKernel)
	if k.closed.Load() {
		return ErrClosed
	}
	buffers := make([][]byte, len(s.operands))
	for i, given := range s.operands {
		var err error
		if buffers[i], err = given.onHost(); err != nil {
			return err
		}
	}
	return k.run(ctx, s, buffers)
}

func (o operand) onHost() ([]byte, error) {
	if o.memory == nil {
		return o.value, nil
	}
	data := o.memory.(*hostMemory).data.Load()
	if data == nil {
		return nil, ErrClosed
	}
	return *data, nil
}

type interpretedKernel struct {
	run    hostFunction
	closed atomic.Bool
}

func (in *interpreter) checkRoom(kernel *reference.Kernel, buffers [][]byte) error {
	if !in.options.DetectRaces {
		return nil
	}
	sizes := make([]uint64, len(buffers))
	for i, buffer := range buffers {
		sizes[i] = uint64(len(buffer))
	}
	return device.CheckRoom(kernel.CheckingBytes(sizes))
}

func (*interpretedKernel) lateCompile() (time.Duration, bool) { return 0, false }

func (k *interpretedKernel) Close() { k.closed.Store(true) }

type hostMemory struct {
	on *interpreter
	// data is nil once the memory is closed.
	data atomic.Pointer[[]byte]
}

func (m *hostMemory) use(work func(data []byte) (int, error)) (n int, err error) {
	err = m.on.do(context.Background(), func() (err error) {
		data := m.data.Load()
		if data == nil {
			return ErrClosed
		}
		n, err = work(*data)
		return err
	})
	return n, err
}

func (m *hostMemory) ReadAt(to []byte, offset int64) (int, error) {
	return m.use(func(data []byte) (int, error) {
		if offset < 0 {
			return 0, dispatch.Refuse("read within the buffer", "offset %d is negative", offset)
		}
		if len(to) == 0 {
			return 0, nil
		}
		return bytes.NewReader(data).ReadAt(to, offset)
	})
}

func (m *hostMemory) WriteAt(from []byte, offset int64) (int, error) {
	return m.use(func(data []byte) (int, error) {
		if err := dispatch.CheckWrite(len(from), offset, uint64(len(data))); err != nil {
			return 0, err
		}
		return copy(data[offset:], from), nil
	})
}

func (m *hostMemory) Close() {
	if data := m.data.Swap(nil); data != nil {
		m.on.allocated.Add(-int64(len(*data)))
	}
}
