package vulkan

import (
	"fmt"
	"slices"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/device/internal/icd"
	"github.com/isobyte/isobyte/internal/host/ffi"
	"github.com/isobyte/isobyte/internal/host/toolchain"
)

const (
	portabilityEnumeration = "VK_KHR_portability_enumeration"
	portabilitySubset      = "VK_KHR_portability_subset"
)

// cStrings lays out a list of names as a count and a pointer.
func cStrings(names ...string) (uint32, **byte) {
	var pointers []*byte
	for _, name := range names {
		pointers = append(pointers, ffi.CString(name))
	}
	return uint32(len(pointers)), unsafe.SliceData(pointers)
}

// hasExtension looks for a name among those that one of Vulkan's two-call functions lists.
func hasExtension(name string, list func(count *uint32, found *extension) result) bool {
	var count uint32
	if list(&count, nil) != success || count == 0 {
		return false
	}
	found := make([]extension, count)
	list(&count, &found[0])
	return slices.ContainsFunc(found, func(e extension) bool { return ffi.Text(e.name[:]) == name })
}

func (d *device) createInstance(place driver.Place) error {
	info := instanceInfo{header: is(typeInstance), application: &applicationInfo{header: is(typeApplication), apiVersion: version11}}
	var extensions []string
	if d.validate {
		info.layerCount, info.layers = cStrings("VK_LAYER_KHRONOS_validation")
		extensions = append(extensions, "VK_EXT_debug_utils")
	}
	var status result
	icd.CreateInstance(place, func() {
		// The loader hides drivers that are layered on another API, such as MoltenVK, unless asked.
		list := func(count *uint32, found *extension) result {
			return vk.EnumerateInstanceExtensionProperties(nil, count, found)
		}
		if hasExtension(portabilityEnumeration, list) {
			info.flags = enumeratePortability
			extensions = append(extensions, portabilityEnumeration)
		}
		info.extensionCount, info.extensions = cStrings(extensions...)
		status = vk.CreateInstance(&info, 0, &d.instance)
	})
	if status != success {
		d.instance = 0
	}
	switch status {
	case incompatibleDriver:
		return driver.ErrNoDevice
	case layerNotPresent:
		return &driver.UnavailableError{
			Cause: driver.MissingTool, Problem: "the Vulkan validation layers are not installed", Fix: toolchain.InstallFix,
		}
	}
	if !d.ok("vkCreateInstance", status) {
		return d.failure()
	}
	d.onClose(func() { vk.DestroyInstance(d.instance, 0) })
	if d.validate {
		d.listen()
	}
	return d.failure()
}

var logs ffi.Registry[driver.Log]

var onMessage = sync.OnceValue(func() uintptr {
	return purego.NewCallback(func(_, _ uintptr, data *messageData, id uintptr) uintptr {
		if log := logs.Get(id); log != nil {
			log.Add(ffi.GoString(data.message))
		}
		return 1 // Keeps the invalid call from the driver, which might crash on it.
	})
})

// listen sends the validation layers' messages to the log, where any of them fails the call.
func (d *device) listen() {
	var create creator[messengerInfo]
	var destroy destroyer
	purego.RegisterFunc(&create, vk.GetInstanceProcAddr(d.instance, "vkCreateDebugUtilsMessengerEXT"))
	purego.RegisterFunc(&destroy, vk.GetInstanceProcAddr(d.instance, "vkDestroyDebugUtilsMessengerEXT"))
	id := logs.Add(&d.log)
	d.onClose(func() { logs.Remove(id) })
	info := messengerInfo{
		header: is(typeMessenger), severities: severityWarning | severityError, kinds: messageValidation,
		callback: onMessage(), userdata: id,
	}
	var messenger handle
	if d.ok("vkCreateDebugUtilsMessengerEXT", create(d.instance, &info, 0, &messenger)) {
		d.onClose(func() { destroy(d.instance, messenger, 0) })
	}
}

// physical is a device that the instance offers, with its compute queue.
type physical struct {
	handle        handle
	properties    properties
	family        uint32
	timestampBits uint32
}

// rank orders devices by likely speed; software devices have rank 0.
func (p *physical) rank() int {
	return map[uint32]int{deviceDiscreteGPU: 3, deviceIntegratedGPU: 2, deviceVirtualGPU: 1}[p.properties.kind]
}

// usableDevices lists those that have Vulkan 1.1 and a compute queue, from the best.
func (d *device) usableDevices(gpuOnly bool) (usable []*physical) {
	handles := make([]handle, 64)
	count := uint32(len(handles))
	status := vk.EnumeratePhysicalDevices(d.instance, &count, &handles[0])
	if status < success {
		if status != initializationFailed { // The loader's word for finding none.
			d.ok("vkEnumeratePhysicalDevices", status)
		}
		return nil
	}
	for _, candidate := range handles[:count] {
		p := &physical{handle: candidate}
		vk.GetPhysicalDeviceProperties(candidate, &p.properties)
		if p.properties.apiVersion >= version11 && (p.rank() > 0 || !gpuOnly) && p.findQueue() {
			usable = append(usable, p)
		}
	}
	slices.SortStableFunc(usable, func(a, b *physical) int { return b.rank() - a.rank() })
	return usable
}

func (p *physical) offers(name string) bool {
	return hasExtension(name, func(count *uint32, found *extension) result {
		return vk.EnumerateDeviceExtensionProperties(p.handle, nil, count, found)
	})
}

// version changes with each build of the driver, as its pipeline caches do.
func (p *physical) version() string {
	return fmt.Sprintf("%x %x %x", p.properties.ids, p.properties.driverVersion, p.properties.cacheID)
}

func (p *physical) findQueue() bool {
	var count uint32
	vk.GetPhysicalDeviceQueueFamilyProperties(p.handle, &count, nil)
	families := make([]queueFamily, count+1)
	vk.GetPhysicalDeviceQueueFamilyProperties(p.handle, &count, &families[0])
	for i, family := range families {
		if family.flags&queueCompute != 0 {
			p.family, p.timestampBits = uint32(i), family.timestampBits
			return true
		}
	}
	return false
}

func (p *physical) name() string {
	name := ffi.Text(p.properties.name[:])
	if p.properties.apiVersion < version12 {
		return fmt.Sprintf("%s, driver %#x", name, p.properties.driverVersion)
	}
	details := driverProperties{header: is(typeDriverProperties)}
	vk.GetPhysicalDeviceProperties2(p.handle, &properties2{kind: typeProperties2, next: unsafe.Pointer(&details)})
	if info := ffi.Text(details.info[:]); info != "" {
		return name + ", " + info
	}
	return fmt.Sprintf("%s, driver %#x", name, p.properties.driverVersion)
}
