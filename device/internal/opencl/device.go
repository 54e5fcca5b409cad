// Package opencl runs OpenCL C.
package opencl

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/internal/host/ffi"
)

type device struct {
	traits             driver.Traits
	id, context, queue handle
	// stackBytes is the stack that a workgroup must fit, or 0 when the driver sees to that.
	stackBytes uint64
}

// opening keeps devices from opening at once: several drivers start up unsafely.
var opening sync.Mutex

// Open opens a device of the platforms whose name holds name; GPUs rank first.
// The name "pocl" stands for Portable Computing Language.
func Open(name string, place driver.Place) (driver.Device, error) {
	defer ffi.KeepSignals()()
	if err := loadAPI(); err != nil {
		return nil, err
	}
	opening.Lock()
	defer opening.Unlock()
	stackBytes, restore := ffi.WidenStacks(threadStackBytes())
	defer restore()
	platforms := installedPlatforms(name)
	if len(platforms) == 0 {
		platforms = findPlatforms(name)
	}
	usable := findDevices(platforms, deviceTypeGPU)
	if !place.GPUOnly {
		others := slices.DeleteFunc(findDevices(platforms, deviceTypeAll), func(id handle) bool { return slices.Contains(usable, id) })
		usable = append(usable, others...)
	}
	if place.Rank >= len(usable) {
		return nil, driver.ErrNoDevice
	}
	d := &device{id: usable[place.Rank]}
	d.describe()
	if !d.traits.GPU && isCalled(get[handle](cl.GetDeviceInfo, d.id, devicePlatform), pocl) {
		d.stackBytes = stackBytes
	}
	var status result
	if d.context = cl.CreateContext(0, 1, &d.id, 0, 0, &status); status != success {
		return nil, status.of("clCreateContext")
	}
	if d.queue = cl.CreateCommandQueue(d.context, d.id, queueProfiling, &status); status != success {
		cl.ReleaseContext(d.context)
		return nil, status.of("clCreateCommandQueue")
	}
	if d.traits.GPU {
		return gpu{d}, nil
	}
	return d, nil
}

const pocl = "pocl"

func isCalled(platform handle, name string) bool {
	name = strings.ToLower(name)
	if name == pocl {
		name = "portable computing language"
	}
	return strings.Contains(strings.ToLower(getText(cl.GetPlatformInfo, platform, platformName)), name)
}

func findPlatforms(name string) []handle {
	var count uint32
	var found []handle
	all := make([]handle, 16)
	cl.GetPlatformIDs(uint32(len(all)), &all[0], &count)
	for _, platform := range all[:min(int(count), len(all))] {
		if isCalled(platform, name) {
			found = append(found, platform)
		}
	}
	return found
}

func findDevices(platforms []handle, kind uint64) (found []handle) {
	for _, platform := range platforms {
		var count uint32
		ids := make([]handle, 16)
		if cl.GetDeviceIDs(platform, kind, uint32(len(ids)), &ids[0], &count) != success {
			continue
		}
		for _, id := range ids[:min(int(count), len(ids))] {
			if get[uint32](cl.GetDeviceInfo, id, deviceLittleEndian) != 0 {
				found = append(found, id)
			}
		}
	}
	return found
}

// Missing is the error for finding no device.
func Missing(name string) *driver.UnavailableError {
	return missing(strings.TrimSpace("OpenCL finds no device " + name))
}

func (d *device) describe() {
	number := func(name uint32) uint64 { return get[uint64](cl.GetDeviceInfo, d.id, name) }
	limits := driver.Limits{
		Invocations: narrow(number(deviceInvocations)), WorkgroupBytes: narrow(number(deviceWorkgroupBytes)),
		Buffers: math.MaxUint32, BufferBytes: number(deviceBufferBytes), MemoryBytes: number(deviceMemoryBytes),
	}
	sizes := get[[8]uint64](cl.GetDeviceInfo, d.id, deviceWorkgroupSize)
	for axis := range limits.Groups {
		limits.WorkgroupSize[axis] = narrow(sizes[axis])
		// OpenCL states no limit. This one keeps a launch's invocations on an axis within 32 bits.
		limits.Groups[axis] = math.MaxUint32 / max(limits.WorkgroupSize[axis], 1)
	}
	d.traits = driver.Traits{
		Name:    fmt.Sprintf("%s, driver %s", getText(cl.GetDeviceInfo, d.id, deviceName), getText(cl.GetDeviceInfo, d.id, driverVersion)),
		Version: getText(cl.GetPlatformInfo, get[handle](cl.GetDeviceInfo, d.id, devicePlatform), platformVersion),
		GPU:     number(deviceType)&deviceTypeGPU != 0, Limits: limits,
		Granted: floatGrants(number(deviceFloatConfig)),
	}
}

func narrow(value uint64) uint32 { return uint32(min(value, math.MaxUint32)) }

// onDevice fixes the device of a query.
func (d *device) onDevice(query getterOnDevice) getter {
	return func(object handle, name uint32, size uintptr, value unsafe.Pointer, written *uintptr) result {
		return query(object, d.id, name, size, value, written)
	}
}

func (d *device) Traits() driver.Traits { return d.traits }

func (d *device) Close() {
	cl.ReleaseCommandQueue(d.queue)
	cl.ReleaseContext(d.context)
}

type memory struct {
	device *device
	buffer handle
}

func (d *device) Allocate(size uint64) (driver.Memory, error) {
	var status result
	m := &memory{d, cl.CreateBuffer(d.context, memoryReadWrite, uintptr(size), nil, &status)}
	if status != success {
		return nil, status.of("clCreateBuffer")
	}
	if err := cmp.Or(m.clear(0, size, nil), cl.Finish(d.queue)).of("clEnqueueFillBuffer"); err != nil {
		m.Free()
		return nil, err
	}
	return m, nil
}

// clear enqueues the zeroing of whole words, with the widest pattern that divides them.
func (m *memory) clear(offset, size uint64, event *handle) result {
	zeros := make([]byte, min(16, size&-size))
	return cl.EnqueueFillBuffer(m.device.queue, m.buffer, zeros, uintptr(len(zeros)), uintptr(offset), uintptr(size), 0, nil, event)
}

func (m *memory) Write(offset uint64, data []byte) error {
	return m.transfer(cl.EnqueueWriteBuffer, offset, data).of("clEnqueueWriteBuffer")
}

func (m *memory) Read(offset uint64, data []byte) error {
	return m.transfer(cl.EnqueueReadBuffer, offset, data).of("clEnqueueReadBuffer")
}

func (m *memory) transfer(enqueue copier, offset uint64, data []byte) result {
	return enqueue(m.device.queue, m.buffer, blocking, uintptr(offset), uintptr(len(data)), data, 0, nil, nil)
}

func (m *memory) Free() { cl.ReleaseMemObject(m.buffer) }
