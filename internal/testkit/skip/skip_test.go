package skip

import (
	"errors"
	"fmt"
	"testing"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/internal/host/toolchain"
)

func TestCIExcusesNoTool(t *testing.T) {
	for _, c := range []struct {
		err        error
		here, inCI bool
	}{
		{nil, false, false},
		{errors.New("the driver crashed"), false, false},
		{&toolchain.MissingError{Program: "z3"}, true, false},
		{&device.UnavailableError{Cause: device.MissingTool}, true, false},
		{fmt.Errorf("ptx: %w", &device.UnavailableError{Cause: device.MissingGPU}), true, true},
		{&device.UnavailableError{Cause: device.OtherPlatform}, true, true},
	} {
		for ci, want := range map[string]bool{"": c.here, "true": c.inCI} {
			if t.Setenv("CI", ci); Excused(c.err) != want {
				t.Errorf("with CI=%s, Excused(%v) is not %t", ci, c.err, want)
			}
		}
	}
}
