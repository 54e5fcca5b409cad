package device

import (
	"errors"
	"fmt"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
)

type (
	// UnavailableError reports that a setup cannot run on this machine: its Cause, the
	// Problem in words, and a Fix that says how to get what is missing.
	UnavailableError = driver.UnavailableError
	// Cause tells a missing tool, which can be installed, from missing hardware.
	Cause = driver.Cause
	// LimitError reports that a device offers less than is needed: the limit's Name,
	// the Need and the Maximum.
	LimitError = driver.LimitError
	// DriverError reports that a compiler or driver failed: the Operation and its Log.
	DriverError = driver.Error
)

// The causes of an UnavailableError.
const (
	MissingTool   = driver.MissingTool
	MissingGPU    = driver.MissingGPU
	OtherPlatform = driver.OtherPlatform
	// OldDevice is for a GPU that is older than the code allows.
	OldDevice = driver.OldDevice
	// RefusedDriver is for a driver that failed its qualification.
	RefusedDriver = driver.RefusedDriver
)

// ErrClosed is returned for a device, kernel or buffer that was closed, and for a
// device that was retired because a call on it was cancelled.
var ErrClosed = errors.New("the device, kernel or buffer is closed")

// InputError reports a dispatch, buffer or manifest that the spec refuses on every device.
// It has the Problem in words, and a Fix.
type InputError = dispatch.Error

var refuse = dispatch.Refuse

// GuardError reports that a kernel wrote outside a buffer. See Options.Guard.
type GuardError struct {
	Buffer string
	// Offset is the place of the first changed byte, from the buffer's start.
	Offset int64
}

func (e *GuardError) Error() string {
	return fmt.Sprintf("the kernel wrote outside buffer %q, at byte %d", e.Buffer, e.Offset)
}
