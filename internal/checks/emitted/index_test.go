package emitted

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

// Some versions of glslang refuse a constant index that is negative as an int, even under a guard.
func TestVulkanTargetsSettleIndexesPastTheirBuffers(t *testing.T) {
	path := filepath.Join(t.TempDir(), "index.iso")
	check(t, os.WriteFile(path, []byte("readwrite out []u32\nkernel workgroup_size(1) { out[0x3FFFFFFF] = out[0x80000000] }"), 0o600))
	for target, keepsFar := range map[string]bool{"spirv": false, "glsl": false, "hlsl": false, "msl": true} {
		listing := lowered(t, path, target).Listing
		if bytes.Contains(listing, []byte("0x80000000")) != keepsFar || !bytes.Contains(listing, []byte("0x3fffffff")) {
			t.Errorf("%s:\n%s", target, listing)
		}
	}
}
