package machine

import (
	"math"
	"unsafe"

	"golang.org/x/sys/windows"
)

var installedMemory = windows.NewLazySystemDLL("kernel32.dll").NewProc("GetPhysicallyInstalledSystemMemory")

// Memory returns the bytes of memory that the machine has.
func Memory() uint64 {
	var kibibytes uint64
	if ok, _, _ := installedMemory.Call(uintptr(unsafe.Pointer(&kibibytes))); ok == 0 {
		return math.MaxInt
	}
	return kibibytes << 10
}
