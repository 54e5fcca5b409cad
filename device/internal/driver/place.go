package driver

import "errors"

// Place is where a runner looks for a device. The zero value is the system's best.
type Place struct {
	// Manifest is the JSON file of one Vulkan driver; without it, the system's drivers are meant.
	Manifest string
	// GPUOnly passes over software devices.
	GPUOnly bool
	// Rank is the number of better devices to pass over.
	Rank int
}

// ErrNoDevice is what a runner returns when its Place holds no device.
var ErrNoDevice = errors.New("no device")
