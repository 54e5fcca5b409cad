package webgpu

import "unsafe"

// The constants and structures of wgpu-native 27. Blank fields stay zero.
const (
	typeShaderSourceWGSL = 2
	typeInstanceExtras   = 0x00030006
	primaryBackends      = 1<<0 | 1<<2 | 1<<3 // Vulkan, Metal and Direct3D 12

	adapterDiscreteGPU   = 1
	adapterIntegratedGPU = 2
	vendorNVIDIA         = 0x10DE

	featureTimestampQuery = 3
	featureSubgroup       = 0x00030021
	queryTimestamp        = 2
	noQuery               = 0xFFFFFFFF
	stageCompute          = 4
	allowSpontaneous      = 3
	statusSuccess         = 1
	mapModeRead           = 1
	mapModeWrite          = 2

	bindingUniform         = 2
	bindingStorage         = 3
	bindingReadOnlyStorage = 4

	usageMapRead      = 0x001
	usageMapWrite     = 0x002
	usageCopySource   = 0x004
	usageCopyTarget   = 0x008
	usageUniform      = 0x040
	usageStorage      = 0x080
	usageQueryResolve = 0x200
)

type stringView struct {
	data   *byte
	length uintptr
}

func viewOf(text string) stringView { return stringView{unsafe.StringData(text), uintptr(len(text))} }

func (v stringView) String() string {
	if v.data == nil {
		return ""
	}
	return string(unsafe.Slice(v.data, v.length))
}

// list is a count and a pointer, as the API lays them out.
type list[T any] struct {
	count uintptr
	items *T
}

func listOf[T any](items ...T) list[T] { return list[T]{uintptr(len(items)), unsafe.SliceData(items)} }

type chain struct {
	_    uintptr
	kind uint32
}

// descriptor is the chain and the label that start most descriptors.
type descriptor struct {
	_ uintptr
	_ stringView
}

type listDescriptor[T any] struct {
	_       descriptor
	entries list[T]
}

type instanceDescriptor struct {
	extras *instanceExtras
	_      [3]uintptr
}

type instanceExtras struct {
	chain    chain
	backends uint64
	_        [8]uint64
}

// adapterInfo is passed by value, which need not copy blank fields, so it has none.
type adapterInfo struct {
	Next                                      uintptr
	Vendor, Architecture, Device, Description stringView
	Backend, Kind, VendorID, DeviceID         uint32
}

type limits struct {
	_                   uintptr
	_                   [11]uint32
	storageBuffers      uint32
	_                   [2]uint32
	_                   uint64
	storageBindingBytes uint64
	_                   [3]uint32
	bufferBytes         uint64
	_                   [5]uint32
	workgroupBytes      uint32
	invocations         uint32
	workgroupSize       [3]uint32
	groups              uint32
}

// callbackInfo is passed by value too.
type callbackInfo struct {
	Next                          uintptr
	Mode                          uint64 // 32 bits and their padding
	Callback, Userdata, Userdata2 uintptr
}

type deviceDescriptor struct {
	_             descriptor
	features      list[uint32]
	limits        *limits
	_             descriptor
	lost          callbackInfo
	_             uintptr
	errorCallback uintptr
	errorUserdata uintptr
	_             uintptr
}

type bufferDescriptor struct {
	_           descriptor
	usage, size uint64
	_           uint32
}

type shaderModuleDescriptor struct {
	source *shaderSource
	_      stringView
}

type shaderSource struct {
	chain chain
	code  stringView
}

type layoutEntry struct {
	_                   uintptr
	binding             uint32
	visibility          uint64
	_                   uintptr
	kind, dynamicOffset uint32
	_                   uint64
	_                   [8]uint64 // the sampler and texture layouts
}

type pipelineDescriptor struct {
	_          descriptor
	layout     handle
	_          uintptr
	module     handle
	entryPoint stringView
	_          list[byte]
}

type bindGroupEntry struct {
	_            uintptr
	binding      uint32
	buffer       handle
	offset, size uint64
	_            [2]handle
}

type bindGroupDescriptor struct {
	_       descriptor
	layout  handle
	entries list[bindGroupEntry]
}

type querySetDescriptor struct {
	_           descriptor
	kind, count uint32
}

type passDescriptor struct {
	_          descriptor
	timestamps *timestampWrites
}

type timestampWrites struct {
	queries    handle
	begin, end uint32
}
