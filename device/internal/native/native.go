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
	pointers := make([]unsafe.Pointer, len(bindings))
	for i, binding := range bindings {
		pointers[i] = unsafe.Pointer(unsafe.SliceData(hostmem.Bytes(binding)))
	}
	whole := &launches[0]
	return pool.run(ctx, &job{
		entry:        k.entry,
		buffers:      unsafe.SliceData(pointers),
		parameters:   &whole.Parameters,
		groups:       uint64(whole.Groups[0]) * uint64(whole.Groups[1]) * uint64(whole.Groups[2]),
		scratchBytes: k.scratchBytes,
	})
}

func (k *kernel) Free() { k.library.Close() }
