package opencl

import (
	"fmt"
	"os"
	"sync"
	"unsafe"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/internal/host/ffi"
	"github.com/isobyte/isobyte/internal/host/toolchain"
)

type (
	// handle is any OpenCL object.
	handle uintptr
	// result is an OpenCL error code.
	result int32
)

const (
	success result = 0

	platformVersion = 0x0901
	platformName    = 0x0902

	deviceTypeGPU = 1 << 2
	deviceTypeAll = 0xFFFFFFFF

	deviceType           = 0x1000
	deviceInvocations    = 0x1004
	deviceWorkgroupSize  = 0x1005
	deviceBufferBytes    = 0x1010
	deviceFloatConfig    = 0x101B
	deviceMemoryBytes    = 0x101F
	deviceWorkgroupBytes = 0x1023
	deviceLittleEndian   = 0x1026
	deviceName           = 0x102B
	devicePlatform       = 0x1031
	driverVersion        = 0x102D

	queueProfiling    = 1 << 1
	memoryReadWrite   = 1 << 0
	memoryReadOnly    = 1 << 2
	memoryOnHost      = 1 << 4
	memoryCopyHost    = 1 << 5
	mapReadWrite      = 1<<0 | 1<<1
	bufferRegion      = 0x1220
	programBuildLog   = 0x1183
	kernelInvocations = 0x11B0
	eventStatus       = 0x11D3
	eventRunning      = 1
	profilingStart    = 0x1282
	profilingEnd      = 0x1283
	notBlocking       = 0
	blocking          = 1
)

type (
	getter         = func(object handle, name uint32, size uintptr, value unsafe.Pointer, written *uintptr) result
	getterOnDevice = func(object, device handle, name uint32, size uintptr, value unsafe.Pointer, written *uintptr) result
	copier         = func(queue, buffer handle, blocking uint32, offset, size uintptr, data []byte, waitCount uint32, wait, event *handle) result
)

// api holds the functions of OpenCL 1.2, without their prefix.
type api struct {
	GetPlatformIDs func(room uint32, platforms *handle, count *uint32) result
	GetDeviceIDs   func(platform handle, kind uint64, room uint32, devices *handle, count *uint32) result

	GetPlatformInfo, GetDeviceInfo, GetEventInfo, GetEventProfilingInfo getter
	GetProgramBuildInfo, GetKernelWorkGroupInfo                         getterOnDevice

	CreateContext           func(properties uintptr, count uint32, devices *handle, notify, userdata uintptr, status *result) handle
	CreateCommandQueue      func(context, device handle, properties uint64, status *result) handle
	CreateBuffer            func(context handle, flags uint64, size uintptr, data []byte, status *result) handle
	CreateSubBuffer         func(buffer handle, flags uint64, kind uint32, region *[2]uintptr, status *result) handle
	CreateProgramWithSource func(context handle, count uint32, sources **byte, lengths *uintptr, status *result) handle
	BuildProgram            func(program handle, count uint32, devices *handle, options string, notify, userdata uintptr) result
	CreateKernel            func(program handle, name string, status *result) handle
	SetKernelArg            func(kernel handle, index uint32, size uintptr, value *handle) result

	EnqueueReadBuffer, EnqueueWriteBuffer copier
	EnqueueFillBuffer                     func(queue, buffer handle, pattern []byte, patternSize, offset, size uintptr, waitCount uint32, wait, event *handle) result
	EnqueueNDRangeKernel                  func(queue, kernel handle, axes uint32, offset, global, local *[3]uintptr, waitCount uint32, wait, event *handle) result
	EnqueueMapBuffer                      func(queue, buffer handle, blocking uint32, flags uint64, offset, size uintptr, waitCount uint32, wait, event *handle, status *result) *byte
	EnqueueUnmapMemObject                 func(queue, buffer handle, data []byte, waitCount uint32, wait, event *handle) result
	WaitForEvents                         func(count uint32, events *handle) result

	Flush, Finish, ReleaseEvent, ReleaseMemObject, ReleaseKernel, ReleaseProgram, ReleaseCommandQueue, ReleaseContext func(handle) result
}

var cl api

var loadAPI = sync.OnceValue(func() error {
	if os.Getenv("PATH") == "" {
		// PoCL runs the linker, and aborts the process if it finds none.
		ffi.Setenv("PATH", toolchain.DefaultPath)
	}
	// PoCL 7 otherwise repeats a load after a barrier in place of keeping its value, which may have changed.
	ffi.Setenv("POCL_PREGION_VALUE_REMAT", "0")
	library, err := ffi.System(ffi.Names{
		"linux": {"libOpenCL.so.1"}, "darwin": {"/System/Library/Frameworks/OpenCL.framework/OpenCL"}, "windows": {"OpenCL.dll"},
	})
	if err == nil {
		err = library.Bind(&cl, "cl")
	}
	if err != nil {
		return missing(fmt.Sprintf("OpenCL is not installed (%v)", err))
	}
	return nil
})

func missing(problem string) *driver.UnavailableError {
	return &driver.UnavailableError{Cause: driver.MissingTool, Problem: problem, Fix: toolchain.InstallFix + ", or install PoCL"}
}

var resultNames = map[result]string{
	-2: "DEVICE_NOT_AVAILABLE", -3: "COMPILER_NOT_AVAILABLE", -4: "MEM_OBJECT_ALLOCATION_FAILURE",
	-5: "OUT_OF_RESOURCES", -6: "OUT_OF_HOST_MEMORY", -11: "BUILD_PROGRAM_FAILURE",
	-14: "EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST", -30: "INVALID_VALUE", -46: "INVALID_KERNEL_NAME",
	-49: "INVALID_ARG_INDEX", -51: "INVALID_ARG_SIZE", -52: "INVALID_KERNEL_ARGS", -54: "INVALID_WORK_GROUP_SIZE",
	-61: "INVALID_BUFFER_SIZE",
}

func (r result) String() string {
	if name, ok := resultNames[r]; ok {
		return "CL_" + name
	}
	return fmt.Sprintf("OpenCL error %d", int32(r))
}

// of returns nil, or the error of the named call.
func (r result) of(call string) error {
	if r == success {
		return nil
	}
	return &driver.Error{Operation: call, Log: r.String()}
}

// get returns a property of an object, or zero if it has none.
func get[T any](query getter, object handle, name uint32) (value T) {
	query(object, name, unsafe.Sizeof(value), unsafe.Pointer(&value), nil)
	return value
}

func getText(query getter, object handle, name uint32) string {
	var size uintptr
	query(object, name, 0, nil, &size)
	text := make([]byte, size+1)
	query(object, name, size, unsafe.Pointer(&text[0]), nil)
	return ffi.Text(text)
}
