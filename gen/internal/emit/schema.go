package emit

import (
	"encoding/json"
	"reflect"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/isobyte/isobyte/internal/tables"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

// The JSON Schemas follow the structs that the tables are decoded into. They serve editors; the
// generator checks far more.

func versionSchema(*Input) (File, error) {
	return schemaFile("spec/version.schema.json", "A file of an isobyte spec version", schemaOf(reflect.TypeFor[tables.SpecFile]()))
}

func loweredSchema(*Input) (File, error) {
	return schemaFile("spec/lowered.schema.json", "The lowered form of isobyte", schemaOf(reflect.TypeFor[tables.LoweredFile]()))
}

func featuresSchema(*Input) (File, error) {
	return schemaFile("spec/features.schema.json", "The device features of isobyte", schemaOf(reflect.TypeFor[tables.FeaturesFile]()))
}

// TargetSchema also knows the spec's rows, versions and passes, so that an editor can offer them.
func TargetSchema(in *Input) (File, error) {
	s := schemaOf(reflect.TypeFor[tables.TargetFile]())
	s.Required = []string{"name", "claims"}
	s.Defs = map[string]*jsonschema.Schema{"row": schemaOf(reflect.TypeFor[tables.RowYAML]())}
	for key, rows := range in.Spec.Sections() {
		section := record()
		for _, row := range rows {
			section.Properties[row.Name] = &jsonschema.Schema{Ref: "#/$defs/row", Description: row.Doc}
		}
		s.Defs[key] = section
		s.Properties[key] = &jsonschema.Schema{Ref: "#/$defs/" + key}
		s.Properties["features"].AdditionalProperties.Properties[key] = &jsonschema.Schema{Ref: "#/$defs/" + key}
	}
	// Released files list options among the passes, and use former names.
	var passes []string
	for _, request := range in.Spec.Requests {
		passes = append(passes, request.Name)
		if request.Formerly != "" {
			passes = append(passes, request.Formerly)
		}
	}
	s.Properties["passes"].Items = oneOf(passes)
	s.Properties["options"].Items = oneOf(in.Spec.RequestNames(true))
	s.Properties["claims"] = oneOf(in.Spec.Versions)
	s.Properties["edition"].Maximum = new(float64(tables.NewestEdition))
	s.Properties["scratch"].Items = oneOf(tables.ScratchKinds)
	s.Properties["elements"].AnyOf[1].Properties["per"] = oneOf(tables.ElementUnits)
	declared := strings.Join(in.Spec.DeclarationKeys(), "|")
	s.Properties["declarations"].AdditionalProperties.PropertyNames = &jsonschema.Schema{Pattern: "^((" + declared + ")( +|$))+$"}
	s.Properties["format"] = oneOf(tables.Formats)
	s.Properties["default_limits"].Items.Properties["of"] = oneOf(tables.Measures)
	s.Properties["slots"] = oneOf([]string{"binding", "dense"})
	s.Properties["types"].PropertyNames = oneOf(tables.Registers)
	s.Properties["run"].Properties["runner"] = oneOf(tables.Runners)
	s.Properties["opinions"].Items.Properties["runner"] = oneOf(tables.Runners)
	return schemaFile("spec/"+tables.TargetSchemaFile, "An isobyte target", s)
}

func schemaFile(path, title string, s *jsonschema.Schema) (File, error) {
	s.Schema, s.Title = "https://json-schema.org/draft/2020-12/schema", title
	s.Comment = Notice
	content, err := json.MarshalIndent(s, "", " ")
	return File{Path: path, Content: append(content, '\n')}, err
}

func oneOf[T ~string](choices []T) *jsonschema.Schema {
	s := &jsonschema.Schema{}
	for _, choice := range choices {
		s.Enum = append(s.Enum, string(choice))
	}
	return s
}

func anyOf(choices ...*jsonschema.Schema) *jsonschema.Schema {
	return &jsonschema.Schema{AnyOf: choices}
}

// record is a mapping that refuses the keys which it does not list.
func record() *jsonschema.Schema {
	return &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}, AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}}}
}

func schemaOf(t reflect.Type) *jsonschema.Schema {
	switch {
	case t == reflect.TypeFor[yamlx.Text](), t.Kind() == reflect.String:
		// The decoder reads any scalar as text.
		return &jsonschema.Schema{Types: []string{"string", "number", "boolean"}}
	case t == reflect.TypeFor[tables.ValueYAML]():
		return anyOf(schemaOf(reflect.TypeFor[string]()), schemaOf(reflect.TypeFor[[]string]()))
	case t == reflect.TypeFor[tables.RowYAML]():
		forms := schemaOf(reflect.TypeFor[yamlx.Map[tables.FormYAML]]())
		forms.PropertyNames = &jsonschema.Schema{Pattern: "^([A-Z]|other$)"}
		return anyOf(schemaOf(reflect.TypeFor[tables.FormYAML]()), forms)
	case t.Kind() == reflect.Pointer:
		return schemaOf(t.Elem())
	case t.Kind() == reflect.Struct:
		return structSchema(t)
	case t.Kind() == reflect.Slice && t.PkgPath() == reflect.TypeFor[yamlx.Text]().PkgPath():
		value, _ := t.Elem().FieldByName("Value") // of a yamlx.Map's entry
		return &jsonschema.Schema{Type: "object", AdditionalProperties: schemaOf(value.Type)}
	case t.Kind() == reflect.Slice:
		return &jsonschema.Schema{Type: "array", Items: schemaOf(t.Elem())}
	case t.Kind() == reflect.Bool:
		return &jsonschema.Schema{Type: "boolean"}
	}
	return &jsonschema.Schema{Type: "integer", Minimum: new(0.0)}
}

func structSchema(t reflect.Type) *jsonschema.Schema {
	s := record()
	var short *jsonschema.Schema
	for _, field := range reflect.VisibleFields(t) {
		key, option, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		if key != "" {
			s.Properties[key] = schemaOf(field.Type)
		}
		if option == "short" {
			short = schemaOf(field.Type)
		}
	}
	if short != nil {
		return anyOf(short, s)
	}
	return s
}
