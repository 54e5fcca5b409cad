package vulkan

import (
	"bytes"
	"errors"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/device/internal/icd"
	"github.com/isobyte/isobyte/internal/host/ffi"
	"github.com/isobyte/isobyte/internal/host/toolchain"
)

func need(t *testing.T, err error) {
	t.Helper()
	if err != nil && !toolchain.Required() {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
}

func openLavapipe() (driver.Device, error) {
	places, _ := icd.Places("lavapipe")
	if len(places) == 0 {
		return nil, icd.Missing("lavapipe")
	}
	return Open(places[0], true)
}

func TestLongLoopMatchesItsSource(t *testing.T) {
	assembler, err := toolchain.Program("spirv-as")
	need(t, err)
	fresh, err := exec.Command(assembler, "--target-env", "vulkan1.1", "long_loop.spvasm", "-o", "-").Output()
	if err != nil || !bytes.Equal(fresh, LongLoop) {
		t.Errorf("long_loop.spv is stale (%v). Fix: run the command at the top of long_loop.spvasm", err)
	}
}

func TestCutOffModulesAreRefused(t *testing.T) {
	for length := range len(LongLoop) + 1 {
		if _, err := decodeModule(LongLoop[:length], "main"); (err == nil) != (length == len(LongLoop)) {
			t.Errorf("%d of %d bytes: got %v", length, len(LongLoop), err)
		}
	}
}

func TestDriverFailuresCarryTheirCause(t *testing.T) {
	d, err := openLavapipe()
	need(t, err)
	defer d.Close()
	working := vk
	defer func() { vk = working }()
	for want, fault := range map[string]func(){
		"vkAllocateMemory failed: VK_ERROR_OUT_OF_DEVICE_MEMORY": func() {
			vk.AllocateMemory = func(handle, *allocateInfo, uintptr, *handle) result { return -2 }
		},
		"vkQueueWaitIdle failed: VK_ERROR_DEVICE_LOST": func() {
			vk.QueueWaitIdle = func(queue handle) result { return working.QueueWaitIdle(queue) - 4 }
		},
	} {
		vk = working
		fault()
		_, err := d.Allocate(16)
		if _, ok := errors.AsType[*driver.Error](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// An integrated GPU of AMD's: a small heap of its own, and the host's memory.
func TestAllocationMovesOnToOtherHeaps(t *testing.T) {
	const small, large = 512 << 20, 16 << 30
	d := &device{traits: driver.Traits{GPU: true}}
	d.memory.heaps[0].size, d.memory.heaps[1].size = small, large
	for i, kind := range []struct{ flags, heap uint32 }{
		{memoryDeviceLocal, 0}, {memoryDeviceLocal | 0x40, 1}, {memoryHostVisible | memoryHostCoherent, 1}, {fastForHost, 1},
	} {
		d.memory.types[i] = kind
		d.memory.typeCount++
	}
	if got := d.memory.usableBytes(); got != small+large {
		t.Errorf("%d bytes count as usable", got)
	}
	working := vk
	defer func() { vk = working }()
	var asked []uint32
	full := ^uint32(0)
	vk.FreeMemory = func(handle, handle, uintptr) {}
	vk.AllocateMemory = func(_ handle, info *allocateInfo, _ uintptr, _ *handle) result {
		asked = append(asked, info.memoryType)
		if info.memoryType == full {
			return outOfDeviceMemory
		}
		return success
	}
	allocate := func(size uint64, want ...uint32) *memory {
		t.Helper()
		asked = nil
		m := &memory{device: d}
		if status := m.allocate(memoryRequirements{size: size, types: 0b1111}, onDevice, nil); status != success || !slices.Equal(asked, want) {
			t.Errorf("%d bytes gave %v from types %v, want types %v", size, status, asked, want)
		}
		return m
	}
	first := allocate(400<<20, 0)
	allocate(400<<20, 2)
	first.Free()
	allocate(400<<20, 0)
	full = 0
	allocate(1<<20, 0, 2)
}

// MoltenVK is played by lavapipe, which is made to list the subset.
func TestPortabilityIsAskedFor(t *testing.T) {
	need(t, loadAPI())
	working := vk
	defer func() { vk = working }()
	offer := func(name string, count *uint32, found *extension) result {
		*count = 1
		if found != nil {
			copy(found.name[:], name)
		}
		return success
	}
	vk.EnumerateInstanceExtensionProperties = func(_ *byte, count *uint32, found *extension) result {
		return offer("VK_KHR_portability_enumeration", count, found)
	}
	vk.EnumerateDeviceExtensionProperties = func(_ handle, _ *byte, count *uint32, found *extension) result {
		return offer("VK_KHR_portability_subset", count, found)
	}
	var asked []string
	note := func(count uint32, names **byte) {
		for _, name := range unsafe.Slice(names, count) {
			asked = append(asked, ffi.GoString(name))
		}
	}
	vk.CreateInstance = func(info *instanceInfo, allocator uintptr, created *handle) result {
		if info.flags == 1 {
			note(info.extensionCount, info.extensions)
		}
		return working.CreateInstance(info, allocator, created)
	}
	var deviceStatus result
	vk.CreateDevice = func(physical handle, info *deviceInfo, allocator uintptr, created *handle) result {
		note(info.extensionCount, info.extensions)
		deviceStatus = working.CreateDevice(physical, info, allocator, created)
		return deviceStatus
	}
	places, _ := icd.Places("lavapipe")
	if len(places) == 0 {
		need(t, icd.Missing("lavapipe"))
	}
	_, err := Open(places[0], false)
	// The real driver's answer shows that the request stands where Vulkan reads it.
	const extensionNotPresent = -7
	if want := []string{portabilityEnumeration, portabilitySubset}; !slices.Equal(asked, want) || deviceStatus != extensionNotPresent {
		t.Errorf("asked for %v, and got %v", asked, err)
	}
}
