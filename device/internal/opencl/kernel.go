package opencl

import (
	"context"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/internal/host/ffi"
)

// Warnings are off because PoCL prints their count to this process's standard error.
const buildOptions = "-cl-std=CL1.2 -w"

type kernel struct {
	device   *device
	kernel   handle
	size     [3]uint32
	launched bool
	lateCompiler
}

func (d *device) Load(_ context.Context, source driver.Program) (driver.Kernel, error) {
	defer ffi.KeepSignals()()
	var status result
	program := cl.CreateProgramWithSource(d.context, 1, new(ffi.CString(string(source.Code))), nil, &status)
	if status != success {
		return nil, status.of("clCreateProgramWithSource")
	}
	defer cl.ReleaseProgram(program)
	if err := d.checkStack(source); err != nil {
		return nil, err
	}
	if status = cl.BuildProgram(program, 1, &d.id, buildOptions+d.floatOptions(), 0, 0); status != success {
		log := getText(d.onDevice(cl.GetProgramBuildInfo), program, programBuildLog)
		return nil, &driver.Error{Operation: "clBuildProgram", Log: status.String() + "\n" + log}
	}
	k := &kernel{device: d, size: source.Manifest.WorkgroupSize}
	if k.kernel = cl.CreateKernel(program, source.Manifest.EntryPoint, &status); status != success {
		return nil, status.of("finding kernel " + source.Manifest.EntryPoint)
	}
	maximum := get[uint64](d.onDevice(cl.GetKernelWorkGroupInfo), k.kernel, kernelInvocations)
	if need := uint64(k.size[0] * k.size[1] * k.size[2]); need > maximum {
		k.Free()
		return nil, &driver.LimitError{Name: "invocations per workgroup of this kernel", Need: need, Maximum: maximum}
	}
	return k, nil
}

func (k *kernel) Free() { cl.ReleaseKernel(k.kernel) }
