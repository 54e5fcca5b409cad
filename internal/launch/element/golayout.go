package element

import (
	"fmt"
	"reflect"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/ir"
)

// CheckGoType refuses a Go type whose bytes mean nothing on a device, or are unsafe to overwrite.
func CheckGoType(t reflect.Type) error {
	path, culprit := firstUnfit(t, "")
	switch {
	case culprit == nil && t.Size() == 0:
		return dispatch.Refuse("give it a number", "%s has no bytes", t)
	case culprit == nil:
		return nil
	case path == "":
		return dispatch.Refuse(replacement(culprit), "a buffer cannot hold %s", t)
	}
	return dispatch.Refuse(replacement(culprit), "field %s of %s is %s, which a buffer cannot hold", source.Quote(path), t, culprit)
}

func firstUnfit(t reflect.Type, path string) (string, reflect.Type) {
	switch t.Kind() {
	case reflect.Uint8, reflect.Int8, reflect.Uint16, reflect.Int16, reflect.Uint32, reflect.Int32, reflect.Uint64, reflect.Int64, reflect.Float32:
		return "", nil
	case reflect.Array:
		return firstUnfit(t.Elem(), path)
	case reflect.Struct:
		for field := range t.Fields() {
			if path, culprit := firstUnfit(field.Type, within(path, field.Name)); culprit != nil {
				return path, culprit
			}
		}
		return "", nil
	default:
		return path, t
	}
}

func replacement(unfit reflect.Type) string {
	switch unfit.Kind() {
	case reflect.Bool:
		return "use a uint32 that is 0 or 1"
	case reflect.Int, reflect.Uint, reflect.Uintptr:
		return "use an integer of a stated size, such as int32 or uint64"
	case reflect.Float64:
		return "use float32"
	default:
		return "use only sized integers and float32, and arrays and structs of them; an index can stand for a pointer"
	}
}

func within(path, field string) string { return strings.TrimPrefix(path+"."+field, ".") }

// Agree refuses a Go type that does not have each number of a buffer's element, with the same type
// at the same offset, or that has another size. Names may differ, but a name that both have must
// stand at the same offset in each: fields of one type in another order would pass unseen otherwise.
func Agree(b *ir.Buffer, t reflect.Type) error {
	if err := CheckGoType(t); err != nil {
		return err
	}
	fault := disagreement(b, t)
	if fault == "" {
		return nil
	}
	if b.Struct == nil {
		return dispatch.Refuse("use []"+GoType(b.Element), "buffer %s holds %s, which %s does not match: %s", source.Quote(b.Name), Name(b.Element), t, fault)
	}
	return dispatch.Refuse(goStructFix(b.Struct), "buffer %s holds %s, which %s does not match: %s", source.Quote(b.Name), source.Printable(b.Struct.Name), t, fault)
}

func disagreement(b *ir.Buffer, t reflect.Type) string {
	sizes := fmt.Sprintf("it has %d bytes in the kernel and %d in Go", b.Stride(), t.Size())
	if t.Size() > 2*ir.MaxStructBytes {
		return sizes
	}
	given := goLayout{byName: map[string]goScalar{}, byOffset: map[uint32]goScalar{}}
	given.add(t, goScalar{})
	wanted := Scalars(b)
	if namesCollide(wanted) {
		clear(given.byName)
	}
	for _, want := range wanted {
		if fault := given.lacks(want); fault != "" {
			return fault
		}
	}
	if uint32(t.Size()) == b.Stride() {
		return ""
	}
	for offset := b.Stride(); offset < uint32(t.Size()); offset++ {
		if extra, found := given.byOffset[offset]; found {
			return fmt.Sprintf("%s, where %s is extra", sizes, extra)
		}
	}
	return sizes
}

// goScalar is one number in a Go type.
type goScalar struct {
	path, goType string
	offset       uint32
	// blank marks a number in a field named `_`, which may stand for anything.
	blank bool
}

func (s goScalar) String() string {
	return fmt.Sprintf("%s (%s at offset %d)", describePath(s.path), s.goType, s.offset)
}

func describePath(path string) string {
	if path == "" {
		return "the element"
	}
	return "field " + source.Quote(path)
}

type goLayout struct {
	byName   map[string]goScalar
	byOffset map[uint32]goScalar
}

func (l goLayout) add(t reflect.Type, at goScalar) {
	switch {
	case t.Size() == 0:
	case t.Kind() == reflect.Array:
		for i := range t.Len() {
			l.add(t.Elem(), goScalar{path: fmt.Sprintf("%s[%d]", at.path, i), offset: at.offset + uint32(i)*uint32(t.Elem().Size()), blank: at.blank})
		}
	case t.Kind() == reflect.Struct:
		for field := range t.Fields() {
			l.add(field.Type, goScalar{path: within(at.path, field.Name), offset: at.offset + uint32(field.Offset), blank: at.blank || field.Name == "_"})
		}
	default:
		at.goType = t.Kind().String()
		l.byOffset[at.offset] = at
		if !at.blank {
			l.byName[folded(at.path)] = at
		}
	}
}

// folded makes `inv_mass` and `InvMass` the same.
func folded(path string) string { return strings.ToLower(strings.ReplaceAll(path, "_", "")) }

// namesCollide reports names such as `m` and `M`, which Go must spell in some other way.
func namesCollide(scalars []Scalar) bool {
	spellings := map[string]string{}
	for _, scalar := range scalars {
		if other, seen := spellings[folded(scalar.Path)]; seen && other != scalar.Path {
			return true
		}
		spellings[folded(scalar.Path)] = scalar.Path
	}
	return false
}

// lacks words how the Go type fails to hold one number of the kernel's, or gives nothing.
func (l goLayout) lacks(want Scalar) string {
	got, found := l.byOffset[want.Offset]
	if namesake, named := l.byName[folded(want.Path)]; named && folded(got.path) != folded(want.Path) {
		got, found = namesake, true
	}
	wanted := fmt.Sprintf("the kernel has %s (%s at offset %d)", describePath(want.Path), Name(want.Type), want.Offset)
	switch {
	case !found:
		return wanted + ", and no Go field starts there"
	case !got.blank && (got.offset != want.Offset || got.goType != GoType(want.Type)):
		return fmt.Sprintf("%s, and Go has %s", wanted, got)
	}
	return ""
}

func goStructFix(s *ir.Struct) string {
	const longest, bind = 400, "let `isobyte bind` write the Go type"
	if text := goStruct(s); len(text) <= longest {
		return "use " + text + ", or " + bind
	}
	return bind
}

func goStruct(s *ir.Struct) string {
	fields := make([]string, len(s.Fields))
	for i, field := range s.Fields {
		first, size := utf8.DecodeRuneInString(field.Name)
		fields[i] = source.Printable(string(unicode.ToUpper(first))+field.Name[size:]) + " " + GoFieldType(field, goStruct)
	}
	return "struct{ " + strings.Join(fields, "; ") + " }"
}

// GoFieldType gives the Go type with a field's layout. spell gives that of a struct.
func GoFieldType(field ir.Field, spell func(*ir.Struct) string) string {
	var arrays strings.Builder
	for _, length := range field.Lengths {
		fmt.Fprintf(&arrays, "[%d]", length)
	}
	if field.Struct != nil {
		return arrays.String() + spell(field.Struct)
	}
	return arrays.String() + GoType(field.Type)
}
