package vulkan

import "unsafe"

// The constants and structures of Vulkan 1.1 that the runner uses. Blank fields stay zero.
const (
	version11 = 1<<22 | 1<<12
	version12 = 1<<22 | 2<<12

	deviceIntegratedGPU = 1
	deviceDiscreteGPU   = 2
	deviceVirtualGPU    = 3

	enumeratePortability = 0x1

	queueCompute       = 0x2
	featureShaderInt64 = 40 // index in features
	featureShaderInt16 = 41

	memoryDeviceLocal  = 0x1
	memoryHostVisible  = 0x2
	memoryHostCoherent = 0x4
	memoryHostCached   = 0x8
	// ordinaryMemory leaves out the types that are lazy, protected or need an extension.
	ordinaryMemory = memoryDeviceLocal | memoryHostVisible | memoryHostCoherent | memoryHostCached

	hostAllocation = 0x80 // a kind of external memory

	usageTransfer = 0x1 | 0x2
	usageUniform  = 0x10
	usageStorage  = 0x20
	wholeSize     = ^uint64(0)

	descriptorStorage        = 7
	descriptorUniformDynamic = 8
	shaderStageCompute       = 0x20
	bindPointCompute         = 1

	stageCompute      = 0x800
	stageBottomOfPipe = 0x2000
	stageHost         = 0x4000
	stageAllCommands  = 0x10000
	accessShaderRead  = 0x20
	accessShaderWrite = 0x40
	accessHostRead    = 0x2000
	accessMemoryRead  = 0x8000
	accessMemoryWrite = 0x10000

	queryTimestamp = 2
	query64Bits    = 0x1
	queryWait      = 0x2
	oneTimeSubmit  = 0x1

	severityWarning   = 0x100
	severityError     = 0x1000
	messageValidation = 0x2
)

// The VkStructureType of each structure.
const (
	typeApplication           = 0
	typeInstance              = 1
	typeQueue                 = 2
	typeDevice                = 3
	typeSubmit                = 4
	typeAllocate              = 5
	typeFence                 = 8
	typeQueryPool             = 11
	typeBuffer                = 12
	typeShader                = 16
	typeStage                 = 18
	typePipeline              = 29
	typePipelineLayout        = 30
	typeSetLayout             = 32
	typeDescriptorPool        = 33
	typeSetAllocate           = 34
	typeDescriptorWrite       = 35
	typeCommandPool           = 39
	typeCommandAllocate       = 40
	typeBegin                 = 42
	typeMemoryBarrier         = 46
	typeFeatures2             = 1000059000
	typeProperties2           = 1000059001
	typeExternalBuffer        = 1000072000
	typeFloat16Int8           = 1000082000
	type16BitStorage          = 1000083000
	typeMessenger             = 1000128004
	type8BitStorage           = 1000177000
	typeImportHostPointer     = 1000178000
	typeHostPointerProperties = 1000178001
	typeDriverProperties      = 1000196000
	typeFloatControls         = 1000197000
	typeDotProduct            = 1000280000
)

// header starts each structure: its type, and its chain of further ones.
type header struct {
	kind uint32
	next unsafe.Pointer
}

func is(kind uint32) header { return header{kind: kind} }

type applicationInfo struct {
	header
	_          [3]uintptr
	_          uint32
	apiVersion uint32
}

type instanceInfo struct {
	header
	flags          uint32
	application    *applicationInfo
	layerCount     uint32
	layers         **byte
	extensionCount uint32
	extensions     **byte
}

type extension struct {
	name [256]byte
	_    uint32
}

type messengerInfo struct {
	header
	_, severities, kinds uint32
	callback, userdata   uintptr
}

type messageData struct {
	_       header
	_       [3]uintptr
	message *byte
}

type properties struct {
	apiVersion, driverVersion uint32
	ids                       [2]uint32
	kind                      uint32
	name                      [256]byte
	cacheID                   [16]byte
	limits                    limits
	_                         [5]uint32
}

type limits struct {
	_               [0]uint64
	_               [7]uint32
	storageBytes    uint32
	_               [11]uint32
	storageBuffers  uint32
	_               [34]uint32
	workgroupBytes  uint32
	groups          [3]uint32
	invocations     uint32
	workgroupSize   [3]uint32
	_               [44]uint32
	timestampPeriod float32
	_               [19]uint32
}

type properties2 struct {
	kind uint32
	next unsafe.Pointer
	_    properties
}

type driverProperties struct {
	header
	_       uint32
	_, info [256]byte
	_       uint32
}

type floatControls struct {
	header
	_                                         [2]uint32
	keepsSpecialValues, _, _, roundsToEven, _ byWidth
}

type byWidth struct{ _, float32, _ uint32 }

type features [55]uint32

// moreFeatures has room for any structure of features, all of which are flags after a header.
type moreFeatures struct {
	kind  uint32
	next  *moreFeatures
	flags features
}

type queueFamily struct {
	flags, _, timestampBits uint32
	_                       [3]uint32
}

type memoryProperties struct {
	typeCount uint32
	types     [32]struct{ flags, heap uint32 }
	_         uint32
	heaps     [16]struct {
		size uint64
		_    uint32
	}
}

type queueInfo struct {
	header
	_, family, count uint32
	priorities       *float32
}

type deviceInfo struct {
	kind           uint32
	more           *moreFeatures
	_, queueCount  uint32
	queues         *queueInfo
	_              [2]uintptr
	extensionCount uint32
	extensions     **byte
	features       *features
}

type submitInfo struct {
	header
	_            [3]uintptr
	commandCount uint32
	commands     *handle
	_            [2]uintptr
}

type bufferInfo struct {
	header
	_     uint32
	size  uint64
	usage uint32
	_     [2]uint32
	_     uintptr
}

type memoryRequirements struct {
	size, _ uint64
	types   uint32
}

type allocateInfo struct {
	header
	size       uint64
	memoryType uint32
}

type externalBufferInfo struct {
	header
	kinds uint32
}

type importInfo struct {
	header
	kind uint32
	data *byte
}

type hostPointerProperties struct {
	header
	types uint32
}

type fenceInfo struct {
	header
	_ uint32
}

type shaderInfo struct {
	header
	_    uint32
	size uintptr
	code *uint32
}

type layoutBinding struct {
	binding, kind, count, stages uint32
	_                            uintptr
}

type setLayoutInfo struct {
	header
	_, count uint32
	bindings *layoutBinding
}

type pipelineLayoutInfo struct {
	header
	_, count uint32
	sets     *handle
	_        [2]uintptr
}

type stageInfo struct {
	kind         uint32
	subgroups    *requiredSubgroupSize
	flags, stage uint32
	module       handle
	name         *byte
	_            uintptr
}

type pipelineInfo struct {
	header
	_      uint32
	stage  stageInfo
	layout handle
	_      [2]uintptr
}

type poolSize struct{ kind, count uint32 }

type descriptorPoolInfo struct {
	header
	_, sets, sizeCount uint32
	sizes              *poolSize
}

type setAllocateInfo struct {
	header
	pool    handle
	count   uint32
	layouts *handle
}

type bufferRange struct {
	buffer       handle
	offset, size uint64
}

type descriptorWrite struct {
	header
	set                     handle
	binding, _, count, kind uint32
	_                       uintptr
	buffer                  *bufferRange
	_                       uintptr
}

type queryPoolInfo struct {
	header
	_, kind, count, _ uint32
}

type commandPoolInfo struct {
	header
	_, family uint32
}

type commandAllocateInfo struct {
	header
	pool     handle
	_, count uint32
}

type beginInfo struct {
	header
	flags uint32
	_     uintptr
}

type memoryBarrier struct {
	header
	from, to uint32
}

type bufferCopy struct{ from, to, size uint64 }
