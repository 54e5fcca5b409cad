package main

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"go.yaml.in/yaml/v3"
)

const editorLine = "# yaml-language-server: $schema="

func (t tree) validate(schemaFile, table string) error {
	t.Helper()
	var schema jsonschema.Schema
	t.must(json.Unmarshal([]byte(t.read(schemaFile)), &schema))
	resolved, err := schema.Resolve(nil)
	t.must(err)
	var document map[string]any
	t.must(yaml.Unmarshal([]byte(table), &document))
	return resolved.Validate(document)
}

func TestEveryTableNamesItsSchemaAndFitsIt(t *testing.T) {
	repository := tree{t, ".."}
	for _, pattern := range []string{"spec/lowered.yaml", "spec/[0-9]*/*.yaml", "spec/targets/*.yaml", "examples/*/*/*.yaml"} {
		names, err := filepath.Glob(repository.path(pattern))
		if err != nil || len(names) == 0 {
			t.Fatalf("no file matches %s: %v", pattern, err)
		}
		for _, name := range names {
			name, _ = filepath.Rel(repository.root, name)
			table := repository.read(name)
			first, _, _ := strings.Cut(table, "\n")
			if schema, found := strings.CutPrefix(strings.TrimSpace(first), editorLine); !found {
				t.Errorf("%s does not start with %q and its schema's path", name, editorLine)
			} else if err := repository.validate(filepath.Join(filepath.Dir(name), schema), table); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func TestSchemaRefusesMistakes(t *testing.T) {
	repository := tree{t, ".."}
	const start = "name: acme\nclaims: \"1.0\"\n"
	repository.must(repository.validate("spec/target.schema.json", start+"operators: {Popcount: {U32: {emit: a, bare: b}}}"))
	for _, mistake := range []string{
		"nestin: 4", "nesting: 4.5", "passes: [split]", "run: {runner: gpu}", "types: {I32: {name: int}}",
		"operators: {PopCount: a}", "operators: {Popcount: {emits: a}}", "operators: {Popcount: {U32: {bar: a}}}",
		"edition: 3", "scratch: [ReadWrite]", "elements: {each: $hex, per: bit}", "declarations: {top: {Value Varaible: $r}}",
	} {
		if repository.validate("spec/target.schema.json", start+mistake) == nil {
			t.Errorf("the schema takes %q", mistake)
		}
	}
}
