package opencl

import "github.com/isobyte/isobyte/device/internal/driver"

const roundedDivide = "CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT"

// floatCapabilities names the bits of CL_DEVICE_SINGLE_FP_CONFIG that features ask for.
var floatCapabilities = []struct {
	name string
	mask uint64
}{
	{"CL_FP_DENORM", 1 << 0},
	{"CL_FP_INF_NAN", 1 << 1},
	{"CL_FP_ROUND_TO_NEAREST", 1 << 2},
	{"CL_FP_FMA", 1 << 5},
	{roundedDivide, 1 << 7},
}

func floatGrants(config uint64) (grants driver.Grants) {
	for _, capability := range floatCapabilities {
		if config&capability.mask != 0 {
			grants.Add(capability.name)
		}
	}
	return grants
}

// floatOptions asks for exact division where the device has it. Any other would fail the build.
func (d *device) floatOptions() string {
	if d.traits.Granted.Has(roundedDivide) {
		return " -cl-fp32-correctly-rounded-divide-sqrt -DISO_ROUNDED_DIVIDE"
	}
	return ""
}
