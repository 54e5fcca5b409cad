// Package vulkan runs SPIR-V on Vulkan 1.1.
package vulkan

import (
	"cmp"
	_ "embed"
	"slices"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/device/internal/icd"
	"github.com/isobyte/isobyte/internal/host/machine"
)

// LongLoop is the kernel of long_loop.spvasm.
//
//go:embed long_loop.spv
var LongLoop []byte

type device struct {
	owner
	traits   driver.Traits
	validate bool
	// takesHostMemory says that hostMemoryExtension is on.
	takesHostMemory bool
	physical        *physical
	memory          memoryProperties
	// heapUse holds the bytes that are allocated from each heap.
	heapUse [16]uint64

	instance, device, queue handle
	descriptors             handle
	recorder                *recorder
	// queries is 0 on a queue that has no clock.
	queries             handle
	parameters, staging *memory

	// failed names the first call that failed since the last call of failure. Steps
	// do nothing while it is set, so a sequence of them needs one check, at its end.
	failed string
	log    driver.Log
}

// Open opens the device at a place. With validate, each message of the validation layers becomes an error.
func Open(place driver.Place, validate bool) (driver.Device, error) {
	if loadAPI() != nil {
		return nil, driver.ErrNoDevice
	}
	if err := icd.Pin(place); err != nil {
		return nil, err
	}
	d := &device{validate: validate}
	if err := d.open(place); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

func (d *device) open(place driver.Place) error {
	if err := d.createInstance(place); err != nil {
		return err
	}
	usable := d.usableDevices(place.GPUOnly)
	if place.Rank >= len(usable) {
		return cmp.Or(d.failure(), driver.ErrNoDevice)
	}
	d.physical = usable[place.Rank]
	vk.GetPhysicalDeviceMemoryProperties(d.physical.handle, &d.memory)
	d.setTraits()
	if !d.createDevice() {
		return d.failure()
	}
	d.recorder = d.newRecorder(&d.owner)
	d.prepareBatches()
	d.staging = d.newMemory(stagingBytes, 0, onHost)
	d.onClose(d.staging.Free)
	d.staging.mapToHost()
	return d.failure()
}

func (d *device) setTraits() {
	offered := &d.physical.properties.limits
	d.traits = driver.Traits{Name: d.physical.name(), Version: d.physical.version(), GPU: d.physical.rank() > 0, Limits: driver.Limits{
		WorkgroupSize: offered.workgroupSize, Invocations: offered.invocations, WorkgroupBytes: offered.workgroupBytes,
		Buffers: offered.storageBuffers, BufferBytes: uint64(offered.storageBytes), Groups: offered.groups,
		MemoryBytes: machine.Memory(),
	}}
	if d.traits.GPU {
		d.traits.Limits.MemoryBytes = d.memory.usableBytes()
	}
}

func (d *device) createDevice() bool {
	enabled, more, extensions := d.physical.request(&d.traits.Granted)
	// Vulkan demands this of whoever uses a device that offers it, such as MoltenVK's. What the
	// subset lacks is all in drawing.
	if d.physical.offers(portabilitySubset) {
		extensions = append(extensions, portabilitySubset)
	}
	d.takesHostMemory = d.physical.offers(hostMemoryExtension)
	if d.takesHostMemory {
		extensions = append(extensions, hostMemoryExtension)
	}
	queue := queueInfo{header: is(typeQueue), family: d.physical.family, count: 1, priorities: new(float32(1))}
	info := deviceInfo{kind: typeDevice, more: more, queueCount: 1, queues: &queue, features: &enabled}
	info.extensionCount, info.extensions = cStrings(extensions...)
	if !d.ok("vkCreateDevice", vk.CreateDevice(d.physical.handle, &info, 0, &d.device)) {
		return false
	}
	d.onClose(func() { vk.DestroyDevice(d.device, 0) })
	vk.GetDeviceQueue(d.device, d.physical.family, 0, &d.queue)
	return true
}

func (d *device) Traits() driver.Traits { return d.traits }

func (d *device) Close() { d.Free() }

// ok records a call's status, and reports whether it succeeded.
func (d *device) ok(call string, status result) bool {
	if status != success && d.failed == "" {
		d.failed = call
		d.log.Add(status.String())
	}
	return status == success
}

// step makes a call unless an earlier one has failed.
func (d *device) step(name string, call func() result) bool {
	return d.failed == "" && d.ok(name, call())
}

// failure returns what went wrong since it was last called.
func (d *device) failure() error {
	err := &driver.Error{Operation: d.failed, Log: d.log.Take()}
	d.failed = ""
	if err.Log == "" {
		return nil
	}
	if err.Operation == "" {
		err.Operation = "Vulkan validation"
	}
	return err
}

// owner destroys objects in the reverse order of their making.
type owner struct{ cleanups []func() }

func (o *owner) onClose(cleanup func()) { o.cleanups = append(o.cleanups, cleanup) }

func (o *owner) Free() {
	for _, cleanup := range slices.Backward(o.cleanups) {
		cleanup()
	}
	o.cleanups = nil
}

// create is a step that makes an object, which o then owns.
func create[T any](d *device, o *owner, name string, build creator[T], destroy destroyer, info *T) handle {
	var object handle
	if !d.step(name, func() result { return build(d.device, info, 0, &object) }) {
		return 0
	}
	o.onClose(func() { destroy(d.device, object, 0) })
	return object
}
