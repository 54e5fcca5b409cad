// Package native runs a shared library's kernel on all cores of this machine.
package native

import (
	"context"
	"fmt"
	"time"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/isobyte/isobyte/device/internal/build"
	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/device/internal/hostmem"
	"github.com/isobyte/isobyte/internal/host/ffi"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
)

type device struct{ builder *build.Builder }

// Open starts the process's thread pool, if this is its first use. With catchFaults,
// a kernel that faults fails from then on, where it would have ended the process.
func Open(ctx context.Context, builder *build.Builder, catchFaults bool) (driver.Device, error) {
	if err := pool.start(ctx); err != nil {
		return nil, err
	}
	if catchFaults {
		pool.catchFaults()
	}
	return device{builder}, nil
}

func (d device) Traits() driver.Traits {
	return driver.Traits{
		Name:   fmt.Sprintf("%s, %d threads", d.builder.Tool(), pool.threads.Load()),
		Limits: hostmem.Limits(), Interruptible: true, LinearGroups: true,
	}
}

func (device) Allocate(size uint64) (driver.Memory, error) { return hostmem.Allocate(size) }

func (device) Close() {}

type kernel struct {
	library      ffi.Library
	entry        uintptr
	scratchBytes uint64
}

func (d device) Load(_ context.Context, program driver.Program) (driver.Kernel, error) {
	name := program.Manifest.EntryPoint
	library, functions, err := load(d.builder, program.Code, name, name+"_scratch")
	if err != nil {
		return nil, err
	}
	scratchBytes, _, _ := purego.SyscallN(functions[1])
	return &kernel{library: library, entry: functions[0], scratchBytes: uint64(scratchBytes)}, nil
}

// load loads a library from a private copy, which nothing can evict or damage while
// it is mapped, and looks up its functions.
func load(builder *build.Builder, code []byte, names ...string) (ffi.Library, []uintptr, error) {
	dir, err := builder.NewFolder(driver.Program{Code: code})
	if err != nil {
		return 0, nil, err
	}
	defer dir.Remove()
	library, err := ffi.Open(dir.Output())
	if err != nil {
		return 0, nil, &driver.Error{Operation: "loading the built library", Log: err.Error()}
	}
	functions := make([]uintptr, len(names))
	for i, name := range names {
		if functions[i], err = library.Symbol(name); err != nil {
			library.Close()
			return 0, nil, &driver.Error{Operation: "finding function " + name, Log: err.Error()}
		}
	}
	return library, functions, nil
}

func (k *kernel) Run(ctx context.Context, bindings []driver.Binding, launches []driver.Launch) (time.Duration, error) {
	return device{}.RunBatch(ctx, driver.BatchOf(k, bindings, launches))
}

func (device) RunBatch(ctx context.Context, batch *driver.Batch) (time.Duration, error) {
	calls := make([]job, len(batch.Calls))
	for i, call := range batch.Calls {
		if call.Kernel == nil {
			calls[i] = clearing(hostmem.Bytes(call.Bindings[0]))
		} else {
			calls[i] = call.Kernel.(*kernel).over(call.Bindings)
		}
	}
	jobs := make([]job, len(batch.Commands))
	for i := range jobs {
		command := &batch.Commands[i]
		jobs[i] = calls[command.Call]
		if batch.Calls[command.Call].Kernel != nil {
			jobs[i].parameters, jobs[i].groups = &command.Parameters[0], dispatch.Product(command.Groups)
		}
	}
	return pool.run(ctx, jobs)
}

// over gives a job that lacks only its launch.
func (k *kernel) over(bindings []driver.Binding) job {
	pointers := make([]*byte, len(bindings))
	for i, binding := range bindings {
		pointers[i] = unsafe.SliceData(hostmem.Bytes(binding))
	}
	return job{entry: k.entry, buffers: unsafe.SliceData(pointers), scratchBytes: k.scratchBytes}
}

func clearing(data []byte) job {
	const groupBytes = 64 << 10
	ends := []*byte{&data[0], &data[len(data)-1]}
	return job{entry: pool.clear, buffers: &ends[0], parameters: new(uint32(groupBytes)), groups: dispatch.Ceil(uint64(len(data)), groupBytes)}
}

func (k *kernel) Free() { k.library.Close() }
