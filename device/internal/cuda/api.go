package cuda

import (
	"fmt"
	"sync"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/internal/host/ffi"
)

type (
	// handle is a context, module, function, stream or event.
	handle uintptr
	// result is a CUresult.
	result int32
)

const (
	success            result = 0
	errorStub          result = 34
	errorNoDevice      result = 100
	errorInvalidDevice result = 101
	errorNotSupported  result = 801

	attributeInvocations    = 1
	attributeWorkgroupSizeX = 2
	attributeGroupsX        = 5
	attributeWorkgroupBytes = 8
	attributeMajor          = 75
	attributeMinor          = 76

	functionInvocations = 0

	eventWithoutTime = 2

	jitErrorLog     = 5
	jitErrorLogSize = 6
)

// api holds the functions of the driver API, without their prefix.
type api struct {
	Init             func(flags uint32) result
	DriverGetVersion func(*int32) result
	GetErrorName     func(result, **byte) result
	GetErrorString   func(result, **byte) result

	DeviceGet          func(device *int32, ordinal int32) result
	DeviceGetName      func(name []byte, size, device int32) result
	DeviceGetAttribute func(value *uint32, attribute, device int32) result
	DeviceTotalMem     func(size *uint64, device int32) result `c:"cuDeviceTotalMem_v2"`

	CtxCreate     func(created *handle, flags uint32, device int32) result `c:"cuCtxCreate_v2"`
	CtxDestroy    func(handle) result                                      `c:"cuCtxDestroy_v2"`
	CtxSetCurrent func(handle) result

	MemAlloc   func(address *uint64, size uint64) result        `c:"cuMemAlloc_v2"`
	MemFree    func(address uint64) result                      `c:"cuMemFree_v2"`
	MemsetD8   func(to uint64, value uint8, size uint64) result `c:"cuMemsetD8_v2"`
	MemcpyHtoD func(to uint64, from []byte, size uint64) result `c:"cuMemcpyHtoD_v2"`
	MemcpyDtoH func(to []byte, from, size uint64) result        `c:"cuMemcpyDtoH_v2"`

	MemHostAlloc      func(data **byte, size uint64, flags uint32) result
	MemFreeHost       func(data []byte) result
	MemHostRegister   func(data []byte, size uint64, flags uint32) result `c:"cuMemHostRegister_v2"`
	MemHostUnregister func(data []byte) result
	MemcpyHtoDAsync   func(to uint64, from []byte, size uint64, stream handle) result `c:"cuMemcpyHtoDAsync_v2"`
	MemcpyDtoHAsync   func(to []byte, from, size uint64, stream handle) result        `c:"cuMemcpyDtoHAsync_v2"`

	ModuleLoadDataEx  func(module *handle, image *byte, count uint32, options *[2]int32, values *jitLog) result
	ModuleGetFunction func(function *handle, module handle, name string) result
	ModuleUnload      func(handle) result
	FuncGetAttribute  func(value *uint32, attribute int32, function handle) result
	LaunchKernel      ffi.Function

	EventCreate      func(created *handle, flags uint32) result
	EventDestroy     func(handle) result `c:"cuEventDestroy_v2"`
	EventRecord      func(event, stream handle) result
	EventSynchronize func(handle) result
	EventElapsedTime func(milliseconds *float32, start, end handle) result
}

// jitLog holds the values of the options jitErrorLog and jitErrorLogSize.
type jitLog struct {
	text *byte
	size uintptr
}

var cu api

var loadAPI = sync.OnceValue(func() error {
	missing := func(problem string) error {
		return &driver.UnavailableError{
			Cause: driver.MissingGPU, Problem: problem, Fix: "install NVIDIA's driver on a machine with an NVIDIA GPU, or choose another target",
		}
	}
	library, err := ffi.System(ffi.Names{"linux": {"libcuda.so.1"}, "windows": {"nvcuda.dll"}})
	if err == nil {
		err = library.Bind(&cu, "cu")
	}
	if err != nil {
		return missing(fmt.Sprintf("there is no NVIDIA GPU with a CUDA driver (%v)", err))
	}
	status := cu.Init(0)
	if status == errorNoDevice || status == errorStub {
		return missing("the CUDA driver finds no NVIDIA GPU")
	}
	return status.of("cuInit")
})

// of returns nil, or the error of the named call.
func (r result) of(call string) error {
	if r == success {
		return nil
	}
	return &driver.Error{Operation: call, Log: r.String()}
}

func (r result) String() string {
	var name, text *byte
	if cu.GetErrorName(r, &name) != success || cu.GetErrorString(r, &text) != success {
		return fmt.Sprintf("CUresult %d", int32(r))
	}
	return ffi.GoString(name) + ": " + ffi.GoString(text)
}
