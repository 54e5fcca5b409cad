package isobyte

import (
	"encoding/binary"
	"reflect"
	"strconv"
	"strings"

	"github.com/isobyte/isobyte/ir"
)

// Arg gives one of a kernel's buffers or parameters, by its name in the program.
type Arg struct {
	// name is that of the program's buffer.
	name string
	// data is host memory, unless another field gives the contents.
	data []byte
	// goType is that of the elements of data, or of those that buffer was uploaded from, or nil.
	goType reflect.Type
	padded bool
	buffer *Buffer
	// scalar is a parameter's value, as it is written.
	scalar string
}

// Slice passes host memory. It is copied to the device for the run and, when the kernel may write
// the buffer and the run succeeds, copied back in place. The elements must have the layout of the
// buffer's; see [Element].
func Slice[T Element](name string, data []T) Arg {
	return Arg{name: name, data: bytesOf(data), goType: reflect.TypeFor[T]()}
}

// Padded is [Slice] for bytes of any length: the kernel sees their last element filled with zeros.
func Padded(name string, data []byte) Arg {
	arg := Slice(name, data)
	arg.padded = true
	return arg
}

// As passes a buffer that is on the kernel's device already. Nothing is copied.
func (b *Buffer) As(name string) Arg {
	if b == nil {
		b = &Buffer{}
	}
	return Arg{name: name, buffer: b, goType: b.uploaded}
}

// ByteLength sets what the kernel's byte_len gives for a buffer, which is otherwise the number of
// bytes that were passed. It serves a [Buffer] that was padded by hand.
func ByteLength(name string, length int64) Arg {
	return Slice(ir.ByteLengthBuffer(name), binary.LittleEndian.AppendUint64(nil, uint64(length)))
}

// Scalar is a Go type that a parameter's value can have.
type Scalar interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~float32 | ~float64 | ~bool |
		~[2]uint32 | ~[4]uint32 | ~[2]int32 | ~[4]int32 | ~[2]float32 | ~[4]float32
}

// Param passes the value of a `param`. An integer of any type is taken when the parameter can hold it.
func Param[T Scalar](name string, value T) Arg {
	return Arg{name: ir.ParamBuffer(name), scalar: spell(reflect.ValueOf(value))}
}

// spell writes a value as a number, whatever a named type's String method would make of it.
func spell(value reflect.Value) string {
	switch {
	case value.CanInt():
		return strconv.FormatInt(value.Int(), 10)
	case value.CanUint():
		return strconv.FormatUint(value.Uint(), 10)
	case value.CanFloat():
		// Hexadecimal is exact, so the parameter's type rounds it only once.
		return strconv.FormatFloat(value.Float(), 'x', -1, 64)
	case value.Kind() == reflect.Bool:
		return strconv.FormatBool(value.Bool())
	}
	lanes := make([]string, value.Len())
	for i := range lanes {
		lanes[i] = spell(value.Index(i))
	}
	return "[" + strings.Join(lanes, " ") + "]"
}
