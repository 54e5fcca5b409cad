package vulkan

import (
	"unsafe"

	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/internal/base/limit"
)

const (
	sizeControlExtension = "VK_EXT_subgroup_size_control"

	typeSubgroupProperties    = 1000094000
	typeSizeControlProperties = 1000225000
	typeRequiredSubgroupSize  = 1000225001
	typeSizeControl           = 1000225002

	subgroupBallot       = 0x08
	subgroupShuffle      = 0x10
	requireFullSubgroups = 0x2
)

type subgroupProperties struct {
	header
	_, _, operations, _ uint32
}

type sizeControlProperties struct {
	header
	least, most, perWorkgroup, stages uint32
}

type requiredSubgroupSize struct {
	header
	size uint32
}

// runsTeams reports whether any workgroup that the device takes can be one row of subgroups of 32,
// with ballots and shuffles.
func (p *physical) runsTeams() bool {
	if !p.offers(sizeControlExtension) {
		return false
	}
	subgroups, sizes := subgroupProperties{header: is(typeSubgroupProperties)}, sizeControlProperties{header: is(typeSizeControlProperties)}
	vk.GetPhysicalDeviceProperties2(p.handle, &properties2{kind: typeProperties2, next: unsafe.Pointer(&subgroups)})
	vk.GetPhysicalDeviceProperties2(p.handle, &properties2{kind: typeProperties2, next: unsafe.Pointer(&sizes)})
	largest := min(p.properties.limits.invocations, limit.Invocations)
	hasOperations := subgroups.operations&subgroupBallot != 0 && subgroups.operations&subgroupShuffle != 0
	hasSize := sizes.stages&shaderStageCompute != 0 && sizes.least <= limit.Team && limit.Team <= sizes.most
	return hasOperations && hasSize && sizes.perWorkgroup >= largest/limit.Team && p.properties.limits.workgroupSize[0] >= largest
}

// fixSubgroups asks for full subgroups of 32 if the code rests on them.
func (stage *stageInfo) fixSubgroups(requires feature.Set) {
	if requires.Has(feature.Subgroups32) {
		stage.flags, stage.subgroups = requireFullSubgroups, &requiredSubgroupSize{header: is(typeRequiredSubgroupSize), size: limit.Team}
	}
}
