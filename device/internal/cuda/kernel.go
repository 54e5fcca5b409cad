package cuda

import (
	"context"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/internal/host/ffi"
	"github.com/isobyte/isobyte/lower"
)

type kernel struct {
	device           *device
	module, function handle
	size             [3]uint32
}

func (d *device) Load(_ context.Context, program driver.Program) (driver.Kernel, error) {
	image := program.Code
	if d.compiler != nil {
		var err error
		if image, err = d.compiler.Compile(image, d.architecture); err != nil {
			return nil, err
		}
	}
	k := &kernel{device: d, size: program.Manifest.WorkgroupSize}
	if err := d.do(func() error { return k.loadModule(image) }); err != nil {
		return nil, err
	}
	if err := d.do(func() error { return k.findFunction(program.Manifest) }); err != nil {
		k.Free()
		return nil, err
	}
	return k, nil
}

func (k *kernel) loadModule(image []byte) error {
	log := make([]byte, 16<<10)
	status := cu.ModuleLoadDataEx(&k.module, ffi.CString(string(image)), 2,
		&[2]int32{jitErrorLog, jitErrorLogSize}, &jitLog{&log[0], uintptr(len(log))})
	if status != success {
		return &driver.Error{Operation: "cuModuleLoadDataEx", Log: status.String() + "\n" + ffi.Text(log)}
	}
	return nil
}

func (k *kernel) findFunction(manifest *lower.Manifest) error {
	if err := cu.ModuleGetFunction(&k.function, k.module, manifest.EntryPoint).of("finding function " + manifest.EntryPoint); err != nil {
		return err
	}
	// A function that takes many registers allows fewer invocations than the device does.
	var maximum uint32
	if err := cu.FuncGetAttribute(&maximum, functionInvocations, k.function).of("cuFuncGetAttribute"); err != nil {
		return err
	}
	if need := k.size[0] * k.size[1] * k.size[2]; need > maximum {
		return &driver.LimitError{Name: "invocations per workgroup of this kernel", Need: uint64(need), Maximum: uint64(maximum)}
	}
	return nil
}

func (k *kernel) Free() {
	_ = k.device.call("cuModuleUnload", func() result { return cu.ModuleUnload(k.module) })
}
