package vulkan

import (
	"unsafe"

	"github.com/isobyte/isobyte/device/internal/driver"
)

const floatControlsExtension = "VK_KHR_shader_float_controls"

// laterFeatures lists those that Vulkan 1.0 lacks: the structure of each, and its place among the flags there.
var laterFeatures = []struct {
	name, extension string
	kind            uint32
	place           int
}{
	{"storageBuffer16BitAccess", "", type16BitStorage, 0},
	{"storageBuffer8BitAccess", "VK_KHR_8bit_storage", type8BitStorage, 0},
	{"shaderInt8", "VK_KHR_shader_float16_int8", typeFloat16Int8, 1},
	{"shaderIntegerDotProduct", "VK_KHR_shader_integer_dot_product", typeDotProduct, 0},
}

// request gives what to enable for all that spec/features.yaml asks and the device offers, and notes
// those as granted. Robust buffer access stays off: lowered code has its own guards.
func (p *physical) request(granted *driver.Grants) (enabled features, more *moreFeatures, extensions []string) {
	grant := func(name string, offered uint32) {
		if offered != 0 {
			granted.Add(name)
		}
	}
	var offered features
	vk.GetPhysicalDeviceFeatures(p.handle, &offered)
	enabled[featureShaderInt64] = offered[featureShaderInt64]
	grant("shaderInt64", offered[featureShaderInt64])
	enabled[featureShaderInt16] = offered[featureShaderInt16]
	grant("shaderInt16", offered[featureShaderInt16])
	for _, feature := range laterFeatures {
		if feature.extension != "" {
			if !p.offers(feature.extension) {
				continue
			}
			extensions = append(extensions, feature.extension)
		}
		query := &moreFeatures{kind: typeFeatures2, next: &moreFeatures{kind: feature.kind}}
		vk.GetPhysicalDeviceFeatures2(p.handle, query)
		more = &moreFeatures{kind: feature.kind, next: more}
		more.flags[feature.place] = query.next.flags[feature.place]
		grant(feature.name, more.flags[feature.place])
	}
	if p.runsTeams() {
		extensions = append(extensions, sizeControlExtension)
		query := &moreFeatures{kind: typeFeatures2, next: &moreFeatures{kind: typeSizeControl}}
		vk.GetPhysicalDeviceFeatures2(p.handle, query)
		query.next.next, more = more, query.next
		grant("subgroupSizeControl", more.flags[0])
		grant("computeFullSubgroups", more.flags[1])
		granted.Add("subgroupsOf32")
	}
	if p.offers(floatControlsExtension) {
		extensions = append(extensions, floatControlsExtension)
		controls := floatControls{header: is(typeFloatControls)}
		vk.GetPhysicalDeviceProperties2(p.handle, &properties2{kind: typeProperties2, next: unsafe.Pointer(&controls)})
		grant("shaderSignedZeroInfNanPreserveFloat32", controls.keepsSpecialValues.float32)
		grant("shaderRoundingModeRTEFloat32", controls.roundsToEven.float32)
	}
	return enabled, more, extensions
}
