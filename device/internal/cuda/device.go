// Package cuda runs PTX through NVIDIA's driver, and CUDA C++ through NVRTC.
package cuda

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"runtime"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/internal/host/ffi"
)

type device struct {
	traits driver.Traits
	// The context is the device's own, so that retiring one device does not block another.
	context    handle
	start, end handle
	// architecture is the compute capability as in sm_90.
	architecture uint32
	// compiler is nil when the code is PTX or a cubin already.
	compiler *Compiler
}

// Open opens a GPU, ranked as CUDA_VISIBLE_DEVICES leaves them. With a compiler, it takes CUDA C++.
func Open(compiler *Compiler, place driver.Place) (driver.Device, error) {
	if err := loadAPI(); err != nil {
		return nil, err
	}
	d := &device{compiler: compiler}
	var gpu int32
	status := cu.DeviceGet(&gpu, int32(place.Rank))
	if status == errorInvalidDevice {
		return nil, driver.ErrNoDevice
	}
	if err := status.of("cuDeviceGet"); err != nil {
		return nil, err
	}
	if err := d.describe(gpu); err != nil {
		return nil, err
	}
	if err := d.checkAge(); err != nil {
		return nil, err
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := cu.CtxCreate(&d.context, 0, gpu).of("cuCtxCreate"); err != nil {
		return nil, err
	}
	err := d.do(func() error {
		return cmp.Or(cu.EventCreate(&d.start, 0), cu.EventCreate(&d.end, 0)).of("cuEventCreate")
	})
	if err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

func (d *device) describe(gpu int32) error {
	var version int32
	name, limits := make([]byte, 256), &d.traits.Limits
	status := cmp.Or(cu.DriverGetVersion(&version), cu.DeviceGetName(name, int32(len(name)), gpu), cu.DeviceTotalMem(&limits.MemoryBytes, gpu))
	attribute := func(id int32) (value uint32) {
		status = cmp.Or(status, cu.DeviceGetAttribute(&value, id, gpu))
		return value
	}
	for axis := range int32(3) {
		limits.WorkgroupSize[axis] = attribute(attributeWorkgroupSizeX + axis)
		limits.Groups[axis] = attribute(attributeGroupsX + axis)
	}
	limits.Invocations, limits.WorkgroupBytes = attribute(attributeInvocations), attribute(attributeWorkgroupBytes)
	limits.Buffers, limits.BufferBytes = math.MaxUint32, limits.MemoryBytes
	d.architecture = 10*attribute(attributeMajor) + attribute(attributeMinor)
	d.traits.GPU = true
	d.traits.Name = fmt.Sprintf("%s, CUDA %d.%d", ffi.Text(name), version/1000, version%1000/10)
	// The API gives only the version of CUDA, which many releases of the driver share.
	release, _ := os.ReadFile("/proc/driver/nvidia/version")
	d.traits.Version = string(release)
	if d.compiler != nil {
		d.traits.Name += ", " + d.compiler.Name()
	}
	return status.of("asking CUDA about the GPU")
}

// checkAge refuses a GPU that the code cannot be built for. Only NVRTC 12 reaches further back than PTX does.
func (d *device) checkAge() error {
	if d.architecture >= OldestArchitecture || d.compiler != nil && d.compiler.knowsOlderGPUs() {
		return nil
	}
	return &driver.UnavailableError{
		Cause:   driver.OldDevice,
		Problem: fmt.Sprintf("%s is too old: it is sm_%d, and the code needs sm_%d", d.traits.Name, d.architecture, OldestArchitecture),
		Fix:     "choose a target that reaches this GPU through Vulkan, WebGPU or OpenCL",
	}
}

// do runs work on a thread whose current context is the device's.
func (d *device) do(work func() error) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := cu.CtxSetCurrent(d.context).of("cuCtxSetCurrent"); err != nil {
		return err
	}
	defer cu.CtxSetCurrent(0)
	return work()
}

// call is do for one call of the API.
func (d *device) call(name string, call func() result) error {
	return d.do(func() error { return call().of(name) })
}

func (d *device) Traits() driver.Traits { return d.traits }

func (d *device) Close() { cu.CtxDestroy(d.context) }

type memory struct {
	device  *device
	address uint64
}

func (d *device) Allocate(size uint64) (driver.Memory, error) {
	m := &memory{device: d}
	if err := d.call("cuMemAlloc", func() result { return cu.MemAlloc(&m.address, size) }); err != nil {
		return nil, err
	}
	if err := d.call("cuMemsetD8", func() result { return cu.MemsetD8(m.address, 0, size) }); err != nil {
		m.Free()
		return nil, err
	}
	return m, nil
}

func (m *memory) Write(offset uint64, data []byte) error {
	return m.device.call("cuMemcpyHtoD", func() result { return cu.MemcpyHtoD(m.address+offset, data, uint64(len(data))) })
}

func (m *memory) Read(offset uint64, data []byte) error {
	return m.device.call("cuMemcpyDtoH", func() result { return cu.MemcpyDtoH(data, m.address+offset, uint64(len(data))) })
}

func (m *memory) Free() {
	_ = m.device.call("cuMemFree", func() result { return cu.MemFree(m.address) })
}
