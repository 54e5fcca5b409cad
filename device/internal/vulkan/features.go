package vulkan

import (
	"unsafe"

	"github.com/isobyte/isobyte/device/internal/driver"
)

const floatControlsExtension = "VK_KHR_shader_float_controls"

// request gives what to enable for all that spec/features.yaml asks and the device offers, and notes
// those as granted. Robust buffer access stays off: lowered code has its own guards.
func (p *physical) request(granted *driver.Grants) (enabled features, extensions []string) {
	grant := func(name string, offered uint32) {
		if offered != 0 {
			granted.Add(name)
		}
	}
	var offered features
	vk.GetPhysicalDeviceFeatures(p.handle, &offered)
	enabled[featureShaderInt64] = offered[featureShaderInt64]
	grant("shaderInt64", offered[featureShaderInt64])
	if p.offers(floatControlsExtension) {
		extensions = append(extensions, floatControlsExtension)
		controls := floatControls{header: is(typeFloatControls)}
		vk.GetPhysicalDeviceProperties2(p.handle, &properties2{kind: typeProperties2, next: unsafe.Pointer(&controls)})
		grant("shaderSignedZeroInfNanPreserveFloat32", controls.keepsSpecialValues.float32)
		grant("shaderRoundingModeRTEFloat32", controls.roundsToEven.float32)
	}
	return enabled, extensions
}
