package bind

import (
	"reflect"

	"github.com/dave/jennifer/jen"

	"github.com/isobyte/isobyte/internal/launch/element"
	"github.com/isobyte/isobyte/ir"
)

// structTypes gives each of a program's structs one Go type.
type structTypes struct {
	// names holds those that the file has declared.
	names    namer
	declared []structType
}

type structType struct {
	of     *ir.Struct
	name   string
	fields []jen.Code
}

// name gives a struct's Go type. JSON repeats a struct at each use, so equal ones count as one.
func (t *structTypes) name(s *ir.Struct) string {
	for _, known := range t.declared {
		if reflect.DeepEqual(known.of, s) {
			return known.name
		}
	}
	base := exported(s.Name, "Struct")
	if t.names[base] {
		base += "Struct"
	}
	declared, fieldNames := structType{of: s, name: t.names.numbered(base)}, namer{}
	for _, field := range s.Fields {
		name := field.Name
		if name != "_" {
			name = fieldNames.numbered(exported(name, "Field"))
		}
		declared.fields = append(declared.fields, jen.Id(name).Id(element.GoFieldType(field, t.name)))
	}
	t.declared = append(t.declared, declared)
	return declared.name
}

func (t *structTypes) declare(f *jen.File, file string) {
	for _, declared := range t.declared {
		f.Comment("// " + declared.name + " has the layout of a struct of " + file + ".")
		f.Type().Id(declared.name).Struct(declared.fields...)
	}
}
