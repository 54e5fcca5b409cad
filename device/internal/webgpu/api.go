package webgpu

import (
	"errors"
	"fmt"
	"sync"
	"unsafe"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/internal/host/ffi"
	"github.com/isobyte/isobyte/internal/host/toolchain"
)

// handle is any WebGPU object.
type handle uintptr

// api holds the functions of webgpu.h and wgpu.h, without their prefix.
type api struct {
	CreateInstance            func(*instanceDescriptor) handle
	InstanceEnumerateAdapters func(instance handle, options unsafe.Pointer, adapters *handle) uintptr
	InstanceRelease           func(handle)

	AdapterGetInfo         func(handle, *adapterInfo) uint32
	AdapterInfoFreeMembers func(adapterInfo)
	AdapterGetLimits       func(handle, *limits) uint32
	AdapterHasFeature      func(adapter handle, feature uint32) uint32
	AdapterRequestDevice   func(handle, *deviceDescriptor, callbackInfo) uint64
	AdapterRelease         func(handle)

	DeviceGetQueue              func(handle) handle
	DeviceCreateBuffer          func(handle, *bufferDescriptor) handle
	DeviceCreateShaderModule    func(handle, *shaderModuleDescriptor) handle
	DeviceCreateBindGroupLayout func(handle, *listDescriptor[layoutEntry]) handle
	DeviceCreatePipelineLayout  func(handle, *listDescriptor[handle]) handle
	DeviceCreateComputePipeline func(handle, *pipelineDescriptor) handle
	DeviceCreateBindGroup       func(handle, *bindGroupDescriptor) handle
	DeviceCreateQuerySet        func(handle, *querySetDescriptor) handle
	DeviceCreateCommandEncoder  func(handle, *descriptor) handle
	DevicePoll                  func(device handle, wait uint32, submission *uint64) uint32
	DeviceRelease               func(handle)

	QueueWriteBuffer        func(queue, buffer handle, offset uint64, data []byte, size uintptr)
	QueueSubmitForIndex     func(queue handle, count uintptr, commands *handle) uint64
	QueueGetTimestampPeriod func(handle) float32
	QueueRelease            func(handle)

	BufferMapAsync            func(buffer handle, mode uint64, offset, size uintptr, callback callbackInfo) uint64
	BufferGetMappedRange      func(buffer handle, offset, size uintptr) *byte
	BufferGetConstMappedRange func(buffer handle, offset, size uintptr) *byte
	BufferUnmap               func(handle)
	BufferRelease             func(handle)

	CommandEncoderBeginComputePass   func(handle, *passDescriptor) handle
	CommandEncoderCopyBufferToBuffer func(encoder, from handle, fromOffset uint64, to handle, toOffset, size uint64)
	CommandEncoderClearBuffer        func(encoder, buffer handle, offset, size uint64)
	CommandEncoderResolveQuerySet    func(encoder, queries handle, first, count uint32, to handle, offset uint64)
	CommandEncoderFinish             func(handle, *descriptor) handle
	CommandEncoderRelease            func(handle)
	CommandBufferRelease             func(handle)

	ComputePassEncoderSetPipeline, ComputePassEncoderSetBindGroup, ComputePassEncoderDispatchWorkgroups ffi.Function

	ComputePassEncoderEnd     func(handle)
	ComputePassEncoderRelease func(handle)

	ShaderModuleRelease    func(handle)
	BindGroupLayoutRelease func(handle)
	PipelineLayoutRelease  func(handle)
	ComputePipelineRelease func(handle)
	BindGroupRelease       func(handle)
	QuerySetRelease        func(handle)
}

var wgpu api

var loadAPI = sync.OnceValue(func() error {
	library, err := ffi.Tool(ffi.Names{
		"linux": {"libwgpu_native.so"}, "darwin": {"libwgpu_native.dylib"}, "windows": {"wgpu_native.dll"},
	})
	if err == nil {
		err = checkVersion(library)
	}
	if err == nil {
		err = library.Bind(&wgpu, "wgpu")
	}
	if err != nil {
		return &driver.UnavailableError{
			Cause: driver.MissingTool, Problem: fmt.Sprintf("wgpu-native %d is not installed (%v)", majorVersion, err), Fix: toolchain.InstallFix,
		}
	}
	return nil
})

// majorVersion is the one whose structures are in types.go. Each major version may change them.
const majorVersion = 27

// libraryVersion has a byte for each part of the version.
var libraryVersion uint32

func checkVersion(library ffi.Library) error {
	var versioned struct{ GetVersion func() uint32 }
	if err := library.Bind(&versioned, "wgpu"); err != nil {
		return err
	}
	libraryVersion = versioned.GetVersion()
	if libraryVersion == 0 {
		// A build from source states none. Later versions lack this function, and earlier ones one of api's.
		if _, err := library.Symbol("wgpuComputePassEncoderSetPushConstants"); err != nil {
			return errors.New("the library is of a later version, whose structures differ")
		}
	} else if major := libraryVersion >> 24; major != majorVersion {
		return fmt.Errorf("the library is version %d, whose structures differ", major)
	}
	return nil
}
