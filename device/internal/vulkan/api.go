package vulkan

import (
	"fmt"
	"sync"

	"github.com/isobyte/isobyte/device/internal/icd"
	"github.com/isobyte/isobyte/internal/host/ffi"
)

// handle is any Vulkan object; on 64-bit systems they all have one size.
type handle uintptr

// result is a VkResult.
type result int32

const (
	success              result = 0
	outOfHostMemory      result = -1
	outOfDeviceMemory    result = -2
	initializationFailed result = -3
	memoryMapFailed      result = -5
	layerNotPresent      result = -6
	incompatibleDriver   result = -9
)

var resultNames = map[result]string{
	-1: "OUT_OF_HOST_MEMORY", -2: "OUT_OF_DEVICE_MEMORY", -3: "INITIALIZATION_FAILED", -4: "DEVICE_LOST",
	-5: "MEMORY_MAP_FAILED", -6: "LAYER_NOT_PRESENT", -7: "EXTENSION_NOT_PRESENT", -8: "FEATURE_NOT_PRESENT",
	-9: "INCOMPATIBLE_DRIVER", -10: "TOO_MANY_OBJECTS", -13: "UNKNOWN", -1000011001: "VALIDATION_FAILED",
}

func (r result) String() string {
	if name, ok := resultNames[r]; ok {
		return "VK_ERROR_" + name
	}
	return fmt.Sprintf("VkResult %d", int32(r))
}

type (
	creator[T any] = func(parent handle, info *T, allocator uintptr, created *handle) result
	destroyer      = func(parent, object handle, allocator uintptr)
)

// api holds the loader's functions, without their prefix.
type api struct {
	CreateInstance      func(info *instanceInfo, allocator uintptr, created *handle) result
	DestroyInstance     func(instance handle, allocator uintptr)
	GetInstanceProcAddr func(instance handle, name string) uintptr

	EnumerateInstanceExtensionProperties func(layer *byte, count *uint32, found *extension) result
	EnumerateDeviceExtensionProperties   func(device handle, layer *byte, count *uint32, found *extension) result

	EnumeratePhysicalDevices               func(instance handle, count *uint32, devices *handle) result
	GetPhysicalDeviceProperties            func(handle, *properties)
	GetPhysicalDeviceFeatures2             func(handle, *moreFeatures)
	GetPhysicalDeviceProperties2           func(handle, *properties2)
	GetPhysicalDeviceFeatures              func(handle, *features)
	GetPhysicalDeviceMemoryProperties      func(handle, *memoryProperties)
	GetPhysicalDeviceQueueFamilyProperties func(device handle, count *uint32, families *queueFamily)

	CreateDevice   creator[deviceInfo]
	DestroyDevice  func(device handle, allocator uintptr)
	GetDeviceQueue func(device handle, family, index uint32, queue *handle)
	QueueSubmit    func(queue handle, count uint32, submits *submitInfo, fence handle) result
	QueueWaitIdle  func(handle) result

	CreateFence   creator[fenceInfo]
	WaitForFences func(device handle, count uint32, fences *handle, all uint32, nanoseconds uint64) result
	ResetFences   func(device handle, count uint32, fences *handle) result

	CreateBuffer                creator[bufferInfo]
	AllocateMemory              creator[allocateInfo]
	GetBufferMemoryRequirements func(device, buffer handle, requirements *memoryRequirements)
	BindBufferMemory            func(device, buffer, memory handle, offset uint64) result
	MapMemory                   func(device, memory handle, offset, size uint64, flags uint32, data **byte) result

	CreateShaderModule        creator[shaderInfo]
	CreateDescriptorSetLayout creator[setLayoutInfo]
	CreatePipelineLayout      creator[pipelineLayoutInfo]
	CreateComputePipelines    func(device, cache handle, count uint32, info *pipelineInfo, allocator uintptr, created *handle) result
	CreateDescriptorPool      creator[descriptorPoolInfo]
	ResetDescriptorPool       func(device, pool handle, flags uint32) result
	AllocateDescriptorSets    func(device handle, info *setAllocateInfo, created *handle) result
	UpdateDescriptorSets      func(device handle, count uint32, writes *descriptorWrite, copyCount uint32, copies uintptr)
	CreateQueryPool           creator[queryPoolInfo]
	GetQueryPoolResults       func(device, pool handle, first, count uint32, size uintptr, data *[2]uint64, stride uint64, flags uint32) result

	CreateCommandPool      creator[commandPoolInfo]
	ResetCommandPool       func(device, pool handle, flags uint32) result
	AllocateCommandBuffers func(device handle, info *commandAllocateInfo, created *handle) result
	BeginCommandBuffer     func(handle, *beginInfo) result
	EndCommandBuffer       func(handle) result

	CmdPipelineBarrier, CmdBindPipeline, CmdBindDescriptorSets, CmdDispatch ffi.Function

	CmdCopyBuffer     func(commands, from, to handle, count uint32, regions *bufferCopy)
	CmdFillBuffer     func(commands, buffer handle, offset, size uint64, word uint32)
	CmdResetQueryPool func(commands, pool handle, first, count uint32)
	CmdWriteTimestamp func(commands handle, stage uint32, pool handle, query uint32)

	DestroyBuffer, FreeMemory, DestroyShaderModule, DestroyDescriptorSetLayout, DestroyPipelineLayout,
	DestroyPipeline, DestroyDescriptorPool, DestroyQueryPool, DestroyCommandPool, DestroyFence destroyer
}

var vk api

var loadAPI = sync.OnceValue(func() error {
	library, err := icd.Loader()
	if err != nil {
		return err
	}
	return library.Bind(&vk, "vk")
})
