package hosts

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/google/jsonschema-go/jsonschema"

	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
	"github.com/isobyte/isobyte/spec"
)

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func load(t *testing.T, path string) *ir.Program {
	return kerneltest.Parse(t, string(must(os.ReadFile(path))(t)), nil)
}

func validator(t *testing.T) func(manifest []byte) error {
	var schema jsonschema.Schema
	if err := json.Unmarshal(must(spec.Files.ReadFile("manifest.schema.json"))(t), &schema); err != nil {
		t.Fatal(err)
	}
	resolved := must(schema.Resolve(nil))(t)
	return func(manifest []byte) error {
		var document map[string]any
		if err := json.Unmarshal(manifest, &document); err != nil {
			t.Fatal(err)
		}
		return resolved.Validate(document)
	}
}

func TestManifestsFitTheSchemaAndReadBack(t *testing.T) {
	validate := validator(t)
	if err := validate(must(os.ReadFile("../compat/testdata/formats/manifest.json"))(t)); err != nil {
		t.Errorf("the released manifest: %v", err)
	}
	for _, name := range []string{"xxh64", "histogram", "reduce"} {
		p := load(t, filepath.Join("../../../examples", name+".iso"))
		for _, target := range targets.All() {
			for _, options := range []lower.Options{{}, {Features: feature.Int64}, {ABI: lower.ABI2}, {ABI: lower.ABI2, Features: feature.Int64}} {
				manifest := must(lower.Lower(p, target, options))(t).Manifest
				text := must(json.Marshal(manifest))(t)
				if err := validate(text); err != nil {
					t.Errorf("%v\n%s", err, text)
				}
				var back *lower.Manifest
				if err := json.Unmarshal(text, &back); err != nil || !cmp.Equal(manifest, back, cmpopts.EquateEmpty()) {
					t.Errorf("%s reads back as %+v: %v", text, back, err)
				}
			}
		}
	}
}

// block gives the first block of docs/hosts.md in a language.
func block(t *testing.T, language string) string {
	_, rest, _ := strings.Cut(string(must(os.ReadFile("../../../docs/hosts.md"))(t)), "```"+language+"\n")
	text, _, _ := strings.Cut(rest, "```")
	return text
}

func TestTheManualsManifestIsReal(t *testing.T) {
	made := must(lower.Lower(kerneltest.Parse(t, block(t, "iso"), nil), targets.Find("wgsl"), lower.Options{ABI: lower.ABI2}))(t).Manifest
	var shown *lower.Manifest
	if err := json.Unmarshal([]byte(block(t, "json")), &shown); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(shown, made, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("-docs/hosts.md +lowered:\n%s", diff)
	}
}

func TestSchemaRefusesMistakes(t *testing.T) {
	validate, right := validator(t), block(t, "json")
	if err := validate([]byte(right)); err != nil {
		t.Fatal(err)
	}
	for from, to := range map[string]string{
		`"format": 2`: `"format": 1`, `"offset": 40`: `"offset": 41`, `, "bytes": 144`: ``, `"requires": [],`: ``,
		`"kind": "byte_len"`: `"kind": "length"`, `"kind": "parameters"`: `"kind": "buffer"`, `"element_type": "U64"`: `"element": "U64"`,
	} {
		if validate([]byte(strings.Replace(right, from, to, 1))) == nil {
			t.Errorf("the schema takes %q in place of %q", to, from)
		}
	}
}

func TestSettings(t *testing.T) {
	p := load(t, "testdata/eight_params.iso")
	var got []string
	for _, target := range targets.All() {
		for _, setting := range must(lower.Lower(p, target, lower.Options{ABI: lower.ABI2}))(t).Manifest.Settings {
			got = append(got, target.Table().Name+" "+setting.Variable+"="+setting.Value)
		}
	}
	const narrow = " LP_NATIVE_VECTOR_WIDTH=128"
	want := []string{"glsl" + narrow, "hlsl" + narrow, "opencl POCL_PREGION_VALUE_REMAT=0", "spirv" + narrow, "wgsl" + narrow}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
