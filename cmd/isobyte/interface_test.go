package main

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/isobyte/isobyte/conformance/fuzz"
	"github.com/isobyte/isobyte/internal/checks/compat"
	"github.com/isobyte/isobyte/internal/evidence/audit"
	"github.com/isobyte/isobyte/internal/evidence/prove"
	"github.com/isobyte/isobyte/internal/evidence/prove/probe"
	"github.com/isobyte/isobyte/internal/launch/discover"
)

// printedAsJSON holds the type of each command's --json output.
var printedAsJSON = map[string]reflect.Type{
	"check":                reflect.TypeFor[[]checked](),
	"run":                  reflect.TypeFor[ran](),
	"compare":              reflect.TypeFor[compared](),
	"targets":              reflect.TypeFor[[]discover.Target](),
	"conform":              reflect.TypeFor[[]conformed](),
	"fuzz":                 reflect.TypeFor[fuzz.Report](),
	"prove":                reflect.TypeFor[prove.Report](),
	"prove --check-models": reflect.TypeFor[[]probe.Report](),
	"audit":                reflect.TypeFor[audit.Report](),
	"audit PROG":           reflect.TypeFor[audit.Needs](),
	"audit --diff":         reflect.TypeFor[audit.Diff](),
}

// shape lists each path of a type's JSON with the kind of its value.
func shape(t reflect.Type, path string) (lines []string) {
	switch {
	case t.Implements(reflect.TypeFor[json.Marshaler]()):
		return []string{path + " value"}
	case t.Kind() == reflect.Pointer:
		return shape(t.Elem(), path)
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		return shape(t.Elem(), path+"[]")
	case t.Kind() == reflect.Map:
		return shape(t.Elem(), path+".*")
	case t.Kind() == reflect.String || t.Kind() == reflect.Bool:
		return []string{path + " " + t.Kind().String()}
	case t.Kind() != reflect.Struct:
		return []string{path + " number"}
	}
	for field := range t.Fields() {
		switch key, _, _ := strings.Cut(field.Tag.Get("json"), ","); {
		case key == "" && field.Anonymous:
			lines = append(lines, shape(field.Type, path)...)
		case key == "" && field.IsExported():
			lines = append(lines, shape(field.Type, path+"."+field.Name)...)
		case key != "" && key != "-":
			lines = append(lines, shape(field.Type, path+"."+key)...)
		}
	}
	return lines
}

func TestInterface(t *testing.T) {
	var lines []string
	eachCommand(newRootCommand(), func(command *cobra.Command) {
		lines = append(lines, command.CommandPath())
		command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			lines = append(lines, fmt.Sprintf("%s --%s %s default %q", command.CommandPath(), flag.Name, flag.Value.Type(), flag.DefValue))
			if flag.Shorthand != "" {
				lines = append(lines, fmt.Sprintf("%s -%s is --%s", command.CommandPath(), flag.Shorthand, flag.Name))
			}
		})
		if command.Flags().Lookup("json") != nil && printedAsJSON[command.Name()] == nil {
			t.Errorf("printedAsJSON lacks %s", command.Name())
		}
	})
	for command, printed := range printedAsJSON {
		lines = append(lines, shape(printed, "isobyte "+command+" prints $")...)
	}
	compat.Check(t, "testdata/interface.txt", lines)
}
