// Package skip decides what a test does when this machine lacks a driver or a tool, or the run lacks time.
package skip

import (
	"errors"
	"os"
	"testing"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/internal/host/toolchain"
)

// Excused reports whether an error says only that something is missing which may be: a GPU, another
// platform, or outside CI a tool or a driver that qualifies.
func Excused(err error) bool {
	if missing, ok := errors.AsType[*device.UnavailableError](err); ok {
		return missing.Cause != device.MissingTool && missing.Cause != device.RefusedDriver || !toolchain.Required()
	}
	_, missing := errors.AsType[*toolchain.MissingError](err)
	return missing && !toolchain.Required()
}

// IfMissing skips a test for an excused error, and fails it for any other.
func IfMissing(t testing.TB, err error) {
	t.Helper()
	if Excused(err) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
}

// Thorough reports whether this run has time for the slow tests.
func Thorough() bool { return os.Getenv("ISOBYTE_THOROUGH") != "" }

// UnlessThorough skips a slow test.
func UnlessThorough(t testing.TB) {
	t.Helper()
	if !Thorough() {
		t.Skip("it is slow; `make test-all` runs it")
	}
}
