// Package signature describes what a host must give a program: buffers, parameters and byte lengths.
package signature

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/internal/launch/element"
	"github.com/isobyte/isobyte/ir"
)

// Signature lists a valid program's host buffers in order.
type Signature []Slot

// Slot is one host buffer.
type Slot struct {
	ir.Buffer
	// Measures is the index of the slot whose byte length this one holds, or -1.
	Measures int
}

// Of gives the signature of a program or a pipeline.
func Of(p ir.Job) (s Signature) {
	for _, buffer := range p.HostBuffers() {
		buffer.Struct = clone(buffer.Struct)
		s = append(s, Slot{Buffer: buffer, Measures: -1})
	}
	for i := range s {
		if name, ok := s[i].ByteLengthOf(); ok {
			s[i].Measures = s.Index(name)
		}
	}
	return s
}

// clone keeps later changes to a program from reaching its signature.
func clone(s *ir.Struct) *ir.Struct {
	if s == nil {
		return nil
	}
	fields := slices.Clone(s.Fields)
	for i, field := range fields {
		fields[i].Lengths, fields[i].Struct = slices.Clone(field.Lengths), clone(field.Struct)
	}
	return &ir.Struct{Name: s.Name, Fields: fields}
}

// Index finds a slot by its buffer's name, or gives -1.
func (s Signature) Index(name string) int {
	return slices.IndexFunc(s, func(slot Slot) bool { return slot.Name == name })
}

// Unknown is the refusal of a buffer's name that no slot has.
func (s Signature) Unknown(name string) error {
	wrong := Slot{Buffer: ir.Buffer{Name: name, Access: ir.Uniform}}
	var choices []string
	for _, slot := range s {
		if slot.Measures < 0 && slot.IsParam() == wrong.IsParam() {
			choices = append(choices, slot.Label())
		}
	}
	return dispatch.Refuse(source.Suggest(wrong.Label(), choices), "the program takes no %s", wrong)
}

// IsParam reports whether the slot holds a parameter.
func (s Slot) IsParam() bool {
	_, ok := s.Param()
	return ok
}

// Label gives the name that the program's source has for the buffer or parameter.
func (s Slot) Label() string {
	if name, ok := s.Param(); ok {
		return name
	}
	return s.Name
}

// String names the slot in a message.
func (s Slot) String() string {
	if s.IsParam() {
		return "parameter " + source.Quote(s.Label())
	}
	return "buffer " + source.Quote(s.Name)
}

// ElementBytes gives the size of one element, which here and below may be a struct.
func (s Slot) ElementBytes() uint64 { return uint64(s.Stride()) }

// ElementName gives the element's type as the text form writes it.
func (s Slot) ElementName() string {
	if s.Struct != nil {
		return source.Printable(s.Struct.Name)
	}
	return element.Name(s.Element)
}

// Padded rounds a size in bytes up to whole elements.
func (s Slot) Padded(size uint64) uint64 {
	return dispatch.Ceil(size, s.ElementBytes()) * s.ElementBytes()
}

// CheckSize refuses a size in bytes that a host buffer cannot have.
func CheckSize(b *ir.Buffer, size uint64) error {
	if b.Struct != nil {
		name, stride := source.Quote(b.Name), uint64(b.Stride())
		if size%stride != 0 {
			return dispatch.Refuse(fmt.Sprintf("pad it to %d bytes", size-size%stride+stride),
				"buffer %s has %d bytes, which is no whole number of struct %s, of %d bytes", name, size, source.Quote(b.Struct.Name), stride)
		}
		if most := math.MaxUint32 * uint64(b.Element.Bytes()) / stride; size/stride > most {
			return dispatch.Refuse("split it into buffers of less than 16 GiB", "buffer %s has %d structs, and the most is %d", name, size/stride, most)
		}
	}
	return dispatch.CheckSize(b.Name, size, uint64(b.Element.Bytes()), uint64(b.Access.MaxBytes()))
}

// CheckSize is [CheckSize] for the slot's buffer.
func (s Slot) CheckSize(size uint64) error { return CheckSize(&s.Buffer, size) }

// Repeated is the refusal of a slot that is given twice.
func (s Slot) Repeated() error { return dispatch.Refuse("give it once", "%s is given twice", s) }

// Parse turns a list of numbers into the slot's elements.
func (s Slot) Parse(list string) ([]byte, error) {
	if s.Struct != nil {
		data, err := element.ParseStructs(&s.Buffer, list)
		if err != nil {
			return nil, dispatch.Refuse("write each struct as "+element.DescribeStruct(s.Struct), "%s: %v", s, err)
		}
		return data, nil
	}
	data, err := element.Parse(s.Element, list)
	if err != nil {
		return nil, dispatch.Refuse("write "+element.Describe(s.Element), "%s: %v", s, err)
	}
	return data, nil
}

// Format prints the element at the start of data, as Parse reads it.
func (s Slot) Format(data []byte) string {
	if s.Struct != nil {
		return element.FormatStruct(s.Struct, data)
	}
	return element.Format(s.Element, data)
}

// FormatJSON is Format for JSON.
func (s Slot) FormatJSON(data []byte) string {
	if s.Struct != nil {
		return element.FormatStructJSON(s.Struct, data)
	}
	return element.FormatJSON(s.Element, data)
}

// ParseOne is Parse for exactly one element.
func (s Slot) ParseOne(value string) ([]byte, error) {
	data, err := s.Parse(value)
	if err == nil && uint64(len(data)) != s.ElementBytes() {
		return nil, dispatch.Refuse("write "+element.Describe(s.Element), "%s is one %s, not %s", s, element.Name(s.Element), source.Quote(strings.TrimSpace(value)))
	}
	return data, err
}
