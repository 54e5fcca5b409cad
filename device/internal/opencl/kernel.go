package opencl

import (
	"cmp"
	"context"
	"time"
	"unsafe"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/internal/host/ffi"
)

// Warnings are off because PoCL prints their count to this process's standard error.
const buildOptions = "-cl-std=CL1.2 -w"

type kernel struct {
	device *device
	kernel handle
	size   [3]uint32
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

func (k *kernel) Run(_ context.Context, bindings []driver.Binding, launches []driver.Launch) (time.Duration, error) {
	defer ffi.KeepSignals()() // PoCL compiles again at the first launch.
	for i, binding := range bindings {
		buffer, status := binding.Memory.(*memory).buffer, success
		if binding.Offset != 0 {
			region := [2]uintptr{uintptr(binding.Offset), uintptr(binding.Size)}
			if buffer = cl.CreateSubBuffer(buffer, memoryReadWrite, bufferRegion, &region, &status); status != success {
				return 0, status.of("clCreateSubBuffer")
			}
			defer cl.ReleaseMemObject(buffer)
		}
		if err := k.setArgument(i, buffer); err != nil {
			return 0, err
		}
	}
	var total time.Duration
	for i := range launches {
		elapsed, err := k.launch(&launches[i], len(bindings))
		if err != nil {
			return 0, err
		}
		total += elapsed
	}
	return total, nil
}

func (k *kernel) setArgument(index int, buffer handle) error {
	return cl.SetKernelArg(k.kernel, uint32(index), unsafe.Sizeof(buffer), &buffer).of("clSetKernelArg")
}

func (k *kernel) launch(launch *driver.Launch, parameterIndex int) (time.Duration, error) {
	d, status := k.device, success
	parameters := cl.CreateBuffer(d.context, memoryReadOnly|memoryCopyHost, uintptr(launch.ParameterBytes), launch.AppendParameters(nil), &status)
	if status != success {
		return 0, status.of("clCreateBuffer")
	}
	defer cl.ReleaseMemObject(parameters)
	if err := k.setArgument(parameterIndex, parameters); err != nil {
		return 0, err
	}
	var global, local [3]uintptr
	for axis, size := range k.size {
		local[axis], global[axis] = uintptr(size), uintptr(size)*uintptr(launch.Groups[axis])
	}
	var event handle
	k.begin()
	status = cl.EnqueueNDRangeKernel(d.queue, k.kernel, 3, nil, &global, &local, 0, nil, &event)
	if status != success {
		k.end()
		return 0, status.of("clEnqueueNDRangeKernel")
	}
	defer cl.ReleaseEvent(event)
	k.follow(event)
	defer k.end()
	status = cmp.Or(cl.WaitForEvents(1, &event), cl.Finish(d.queue))
	return runningTime(event), status.of("running the kernel on OpenCL")
}
