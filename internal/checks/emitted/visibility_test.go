package emitted

import (
	"regexp"
	"testing"
)

// A driver may hide a stale write after a barrier, so the code itself is checked.
func TestBarriersCoverBothKindsOfMemory(t *testing.T) {
	for target, patterns := range map[string][]string{
		// 328 is AcquireRelease, UniformMemory and WorkgroupMemory; 2 is the workgroup's scope.
		"spirv": {`OpControlBarrier %c2 %c2 %c328\n`, `OpDecorate %counts_0 Coherent`, `OpDecorate %data_0 NonWritable`},
		"glsl":  {`groupMemoryBarrier\(\);\s+barrier\(\);`, `coherent buffer \w+ { uint counts_0`, `readonly buffer \w+ { uint data_0`},
		"hlsl":  {`AllMemoryBarrierWithGroupSync\(\);`, `globallycoherent RWStructuredBuffer<uint> counts_0`},
		"msl":   {`threadgroup_barrier\(mem_flags::mem_device \| mem_flags::mem_threadgroup\);`},
		"wgsl":  {`storageBarrier\(\);\s+workgroupBarrier\(\);`},
	} {
		listing := lowered(t, "testdata/shared.iso", target).Listing
		for _, pattern := range patterns {
			if !regexp.MustCompile(pattern).Match(listing) {
				t.Errorf("%s: nothing matches %s in\n%s", target, pattern, listing)
			}
		}
	}
}
