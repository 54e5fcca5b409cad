package webgpu

import (
	"runtime"
	"sync"

	"github.com/ebitengine/purego"

	"github.com/isobyte/isobyte/internal/host/ffi"
)

// devices finds the device of a callback. wgpu-native has no threads of its own: it
// calls back from within the call that the device is making.
var devices ffi.Registry[device]

// callbackSet holds C function pointers.
type callbackSet struct{ requested, lost, failed, mapped uintptr }

var callbacks = sync.OnceValue(func() callbackSet {
	return callbackSet{
		requested: purego.NewCallback(func(status, created, a, b, c uintptr) uintptr {
			if d, message := decode(a, b, c); uint32(status) == statusSuccess {
				d.device = handle(created)
			} else {
				d.log.Add(message)
			}
			return 0
		}),
		lost: purego.NewCallback(func(_, _, a, b, c uintptr) uintptr {
			if d, message := decode(a, b, c); d != nil {
				d.lost = "the device was lost: " + message
			}
			return 0
		}),
		failed: purego.NewCallback(func(_, _, a, b, c uintptr) uintptr {
			if d, message := decode(a, b, c); d != nil {
				d.log.Add(message)
			}
			return 0
		}),
		mapped: purego.NewCallback(func(status, a, b, c uintptr) uintptr {
			if d, message := decode(a, b, c); d != nil {
				if d.isMapped = uint32(status) == statusSuccess; !d.isMapped {
					d.log.Add(message)
				}
			}
			return 0
		}),
	}
})

// decode reads a callback's last arguments: a string view passed by value, and the
// user data. Windows on amd64 passes the view by address, all others in two words.
func decode(a, b, c uintptr) (*device, string) {
	if runtime.GOOS == "windows" && runtime.GOARCH == "amd64" {
		return devices.Get(b), ffi.Pointer[stringView](a).String()
	}
	return devices.Get(c), stringView{ffi.Pointer[byte](a), b}.String()
}

func (d *device) callback(function uintptr) callbackInfo {
	return callbackInfo{Mode: allowSpontaneous, Callback: function, Userdata: d.id}
}
