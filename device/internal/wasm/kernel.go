package wasm

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/tetratelabs/wazero/api"
	"golang.org/x/sync/errgroup"

	"github.com/isobyte/isobyte/device/internal/driver"
)

const (
	// addressesOffset is where the buffers' addresses lie in the page of arguments.
	addressesOffset = driver.ParameterStride
	// lineBytes keeps the scratch of two threads off one pair of cache lines.
	lineBytes = 128
	// piecesPerThread evens out workgroups that take different times.
	piecesPerThread = 32
)

type kernel struct {
	device   *device
	compiled *compiled
	// entries holds the entry point once for each thread, since each has a stack.
	entries      []api.Function
	scratchBytes uint64
}

func (k *kernel) start(entry string) error {
	module, err := k.device.instantiate(k.compiled)
	if err != nil {
		return &driver.Error{Operation: "starting the module", Log: err.Error()}
	}
	const narrow, wide = api.ValueTypeI32, api.ValueTypeI64
	for range k.device.threads {
		function, err := find(module, entry, []api.ValueType{narrow, narrow, wide, wide, narrow}, nil)
		if err != nil {
			return err
		}
		k.entries = append(k.entries, function)
	}
	scratch, err := find(module, entry+"_scratch", nil, []api.ValueType{narrow})
	if err != nil {
		return err
	}
	results, err := scratch.Call(context.Background())
	if err != nil {
		return &driver.Error{Operation: "asking for the size of scratch memory", Log: err.Error()}
	}
	k.scratchBytes = (uint64(api.DecodeU32(results[0])) + lineBytes - 1) / lineBytes * lineBytes
	return k.device.needScratch(k.scratchBytes * uint64(len(k.entries)))
}

func find(module api.Module, name string, params, results []api.ValueType) (api.Function, error) {
	function := module.ExportedFunction(name)
	if function == nil || !slices.Equal(function.Definition().ParamTypes(), params) || !slices.Equal(function.Definition().ResultTypes(), results) {
		return nil, &driver.Error{Operation: "finding function " + name, Log: fmt.Sprintf("the module exports none of that name with the %d parameters of docs/hosts.md", len(params))}
	}
	return function, nil
}

func (k *kernel) Run(ctx context.Context, bindings []driver.Binding, launches []driver.Launch) (time.Duration, error) {
	whole, arguments := &launches[0], k.device.arguments.Bytes
	whole.AppendParameters(arguments[:0])
	for i, binding := range bindings {
		binary.LittleEndian.PutUint32(arguments[addressesOffset+4*i:], uint32(binding.Memory.(*block).address+binding.Offset))
	}
	groups := uint64(whole.Groups[0]) * uint64(whole.Groups[1]) * uint64(whole.Groups[2])
	start := time.Now()
	err := k.spread(ctx, groups)
	switch {
	case ctx.Err() != nil:
		return 0, context.Cause(ctx)
	case err != nil:
		return 0, &driver.Error{Operation: "running the kernel", Log: err.Error()}
	}
	return time.Since(start), nil
}

// spread has each thread take pieces of the dispatch until none is left.
func (k *kernel) spread(ctx context.Context, groups uint64) error {
	threads := min(uint64(len(k.entries)), groups)
	if threads <= 1 {
		return k.call(ctx, 0, 0, groups)
	}
	piece := max(groups/(threads*piecesPerThread), 1)
	var taken atomic.Uint64
	all, ctx := errgroup.WithContext(ctx)
	for thread := range threads {
		all.Go(func() error {
			for ctx.Err() == nil {
				begin := taken.Add(piece) - piece
				if begin >= groups {
					break
				}
				if err := k.call(ctx, thread, begin, min(begin+piece, groups)); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return all.Wait()
}

func (k *kernel) call(ctx context.Context, thread, begin, end uint64) error {
	arguments, scratch := k.device.arguments.address, k.device.scratch.address+thread*k.scratchBytes
	return k.entries[thread].CallWithStack(ctx, []uint64{arguments + addressesOffset, arguments, begin, end, scratch})
}

func (k *kernel) Free() { k.compiled.close() }
