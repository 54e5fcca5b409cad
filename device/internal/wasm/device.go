// Package wasm runs WebAssembly kernels in this process, on all cores, through wazero.
// docs/hosts.md has their calling convention.
package wasm

import (
	"context"
	"runtime"
	"runtime/debug"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/device/internal/hostmem"
	"github.com/isobyte/isobyte/internal/host/cache"
)

type device struct {
	space *space
	// arguments is the first page: the parameter block, and then the buffers' addresses.
	arguments *block
	// scratch has room for each thread of the largest kernel so far. It is nil before the first.
	scratch *block
	threads int
	store   *cache.Cache
}

// Open reserves the addresses of a memory.
func Open(cached bool) (driver.Device, error) {
	s, err := newSpace()
	if err != nil {
		return nil, err
	}
	d := &device{space: s, threads: runtime.GOMAXPROCS(0)}
	if d.arguments, err = s.allocate(pageBytes); err != nil {
		d.Close()
		return nil, err
	}
	if cached {
		d.store = cache.Default()
	}
	return d, nil
}

func (d *device) Traits() driver.Traits {
	limits := hostmem.Limits()
	limits.MemoryBytes = min(limits.MemoryBytes, uint64(len(d.space.bytes)-len(d.arguments.Bytes)))
	limits.BufferBytes = limits.MemoryBytes
	return driver.Traits{Name: name(), Limits: limits, Interruptible: true, LinearGroups: true, Visible: true}
}

func name() string {
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, module := range build.Deps {
			if module.Path == "github.com/tetratelabs/wazero" {
				return "wazero " + module.Version
			}
		}
	}
	return "wazero"
}

func (d *device) Allocate(size uint64) (driver.Memory, error) {
	b, err := d.space.allocate(size)
	if err != nil {
		return nil, err
	}
	return b, nil
}

func (d *device) Close() { hostmem.Release(d.space.bytes) }

func (d *device) Load(ctx context.Context, program driver.Program) (driver.Kernel, error) {
	c, err := d.compile(ctx, program.Code)
	if err != nil {
		return nil, err
	}
	k := &kernel{device: d, compiled: c}
	if err := k.start(program.Manifest.EntryPoint); err != nil {
		k.Free()
		return nil, err
	}
	return k, nil
}

// compile leaves wazero to finish by itself when ctx ends, since it cannot be stopped.
func (d *device) compile(ctx context.Context, code []byte) (*compiled, error) {
	code, err := ownMemory(code, uint64(len(d.space.bytes)/pageBytes))
	if err != nil {
		return nil, &driver.Error{Operation: "wazero", Log: err.Error()}
	}
	return driver.Await(ctx, func() (*compiled, error) {
		c, err := compileCached(code, d.store)
		if err != nil {
			return nil, &driver.Error{Operation: "wazero", Log: err.Error()}
		}
		return c, nil
	}, (*compiled).close)
}

// instantiate gives a module its imports, and the device's memory.
func (d *device) instantiate(c *compiled) (api.Module, error) {
	ctx := experimental.WithMemoryAllocator(context.Background(), loan(d.space.bytes))
	host := c.runtime.NewHostModuleBuilder("env").NewFunctionBuilder().WithGoFunction(api.GoFunc(stopped), nil, []api.ValueType{api.ValueTypeI32})
	if _, err := host.Export("stopped").Instantiate(ctx); err != nil {
		return nil, err
	}
	return c.runtime.InstantiateModule(ctx, c.module, wazero.NewModuleConfig().WithStartFunctions())
}

// stopped is the kernel's poll. It must be a call: Go cannot preempt wazero's machine code, so a kernel
// that only watched a word would hold up the collector, and with it whoever is to set that word.
func stopped(ctx context.Context, results []uint64) {
	results[0] = 0
	if ctx.Err() != nil {
		results[0] = 1
	}
}

// needScratch makes room for a kernel. Its contents do not outlast a call.
func (d *device) needScratch(size uint64) error {
	if d.scratch != nil && uint64(len(d.scratch.Bytes)) >= size {
		return nil
	}
	larger, err := d.space.allocate(size)
	if err != nil {
		return err
	}
	if d.scratch != nil {
		d.scratch.Free()
	}
	d.scratch = larger
	return nil
}
