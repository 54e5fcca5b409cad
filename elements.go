package isobyte

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/internal/launch/element"
	"github.com/isobyte/isobyte/internal/launch/signature"
)

// Element is a Go type that a buffer's elements can have. Bytes suit every buffer. A Bool buffer
// holds uint32s, an F16 or BF16 buffer the bits as uint16s, and a vector is an array of its lanes.
// A named type counts as the one beneath it.
//
// A struct must have the size of the kernel's, and each of its numbers with the same type at the
// same offset. A type that does not, or that holds a pointer, a bool or the like, gives an
// [InputError] that names the field.
type Element interface {
	comparable
	~byte | ~int8 | ~uint16 | ~int16 | ~uint32 | ~int32 | ~uint64 | ~int64 | ~float32 |
		~[2]uint32 | ~[4]uint32 | ~[2]int32 | ~[4]int32 | ~[2]float32 | ~[4]float32 | structs
}

// structs lets every type in, since no constraint can name just the structs.
type structs interface{}

// bytesOf views elements as the spec lays them out. Every supported processor is little-endian.
func bytesOf[T Element](data []T) []byte {
	var one T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(data))), len(data)*int(unsafe.Sizeof(one)))
}

// holdsStructs reports a struct, or an array of them.
func holdsStructs(t reflect.Type) bool {
	return t.Kind() == reflect.Struct || t.Kind() == reflect.Array && holdsStructs(t.Elem())
}

// underlying spells the type beneath a named one.
func underlying(t reflect.Type) string {
	if t.Kind() == reflect.Array {
		return fmt.Sprintf("[%d]%s", t.Len(), underlying(t.Elem()))
	}
	return t.Kind().String()
}

// checkGoType refuses an argument whose elements are not those of its slot.
func (k *callee) checkGoType(slot signature.Slot, arg *Arg) error {
	switch {
	case arg.goType == nil || arg.goType.Kind() == reflect.Uint8:
		return nil
	case arg.buffer != nil && (slot.Struct == nil || !holdsStructs(arg.goType)):
		return nil // A Buffer is plain bytes, unless both sides call them structs.
	case slot.Struct != nil || holdsStructs(arg.goType):
		return k.agree(slot, arg.goType)
	}
	if want, given := element.GoType(slot.Element), underlying(arg.goType); given != want {
		return dispatch.Refuse("pass []"+want+" or []byte", "%s holds %s, but is given []%s", slot, slot.ElementName(), given)
	}
	return nil
}

// agreement says that a Go type has the layout of a buffer's elements.
type agreement struct {
	buffer string
	goType reflect.Type
}

// agree compares layouts only once, since a struct may hold large arrays.
func (k *callee) agree(slot signature.Slot, goType reflect.Type) error {
	key := agreement{slot.Name, goType}
	if _, known := k.agreements.Load(key); known {
		return nil
	}
	if err := element.Agree(&slot.Buffer, goType); err != nil {
		return err
	}
	k.agreements.Store(key, true)
	return nil
}
