package lower_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"

	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/glsl"
	"github.com/isobyte/isobyte/generated/spirv"
	"github.com/isobyte/isobyte/lower"
)

func TestCodeRequiresOnlyTheFeaturesThatItRestsOn(t *testing.T) {
	for target, mark := range map[lower.Target]string{spirv.Target: "OpCapability Int64", glsl.Target: "#extension"} {
		for _, c := range []struct {
			name, buffers, body string
			allowed, required   feature.Set
		}{
			{"portable", "readwrite wide []u64", "wide[0] /= wide[1]", 0, 0},
			{"used", "readwrite wide []u64", "wide[0] /= wide[1]", feature.Int64, feature.Int64},
			{"only declared", "readwrite wide []u64", "", feature.Int64, feature.Int64},
			{"not needed", "readwrite narrow []u32", "narrow[0] /= narrow[1]", feature.Int64, 0},
		} {
			result := mustLower(t, kernel(t, c.buffers, c.body), target, lower.Options{Features: c.allowed, Listing: true})
			manifest, err := json.Marshal(result.Manifest)
			if err != nil {
				t.Fatal(err)
			}
			rests := c.required != 0
			if result.Manifest.Requires != c.required || bytes.Contains(result.Listing, []byte(mark)) != rests || bytes.Contains(manifest, []byte(`"requires":["int64"]`)) != rests {
				t.Errorf("%s, %s: the manifest is %s, for\n%s", target.Table().Name, c.name, manifest, result.Listing)
			}
			if divides := slices.Contains(result.Used, lower.Use{Form: form.DivU64, Features: feature.Int64}); divides != (c.name == "used") {
				t.Errorf("%s, %s: used %v", target.Table().Name, c.name, result.Used)
			}
		}
	}
}

// A buffer of words under 4 GiB has no element 2^30, but one of bytes has.
func TestFarBytesOnTargetsWithSignedIndexes(t *testing.T) {
	program := kernel(t, "readonly far []u8", "out[0] = far[0x50000000] + far[0x80000000]")
	for features, want := range map[feature.Set]struct {
		index    string
		maxBytes uint64
	}{0: {"far_0[0x14000000u]", 0}, feature.Storage8: {"far_0[0x50000000u]", 1 << 31}} {
		result := mustLower(t, program, glsl.Target, lower.Options{Features: features})
		got := result.Manifest.Buffers()[2].MaxBytes
		if got != want.maxBytes || !bytes.Contains(result.Code, []byte(want.index)) || bytes.Contains(result.Code, []byte("[0x80000000u]")) {
			t.Errorf("with %v the bound is %d, for\n%s", features, got, result.Code)
		}
	}
}
