// Package signature describes what a host must give a program: buffers, parameters and byte lengths.
package signature

import (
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

// Of gives a program's signature.
func Of(p *ir.Program) (s Signature) {
	for _, buffer := range p.HostBuffers() {
		s = append(s, Slot{Buffer: buffer, Measures: -1})
	}
	for i := range s {
		if name, ok := s[i].ByteLengthOf(); ok {
			s[i].Measures = s.Index(name)
		}
	}
	return s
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

// ElementBytes gives the size of one element.
func (s Slot) ElementBytes() uint64 { return uint64(element.Bytes(s.Element)) }

// Padded rounds a size in bytes up to whole elements.
func (s Slot) Padded(size uint64) uint64 {
	return dispatch.Ceil(size, s.ElementBytes()) * s.ElementBytes()
}

// CheckSize refuses a size in bytes that the spec does not let the buffer have.
func (s Slot) CheckSize(size uint64) error {
	return dispatch.CheckSize(s.Name, size, s.ElementBytes(), uint64(s.Access.MaxBytes()))
}

// Repeated is the refusal of a slot that is given twice.
func (s Slot) Repeated() error { return dispatch.Refuse("give it once", "%s is given twice", s) }

// Parse turns a list of numbers into the slot's elements.
func (s Slot) Parse(list string) ([]byte, error) {
	data, err := element.Parse(s.Element, list)
	if err != nil {
		return nil, dispatch.Refuse("write "+element.Describe(s.Element), "%s: %v", s, err)
	}
	return data, nil
}

// ParseOne is Parse for exactly one element.
func (s Slot) ParseOne(value string) ([]byte, error) {
	data, err := s.Parse(value)
	if err == nil && uint64(len(data)) != s.ElementBytes() {
		return nil, dispatch.Refuse("write "+element.Describe(s.Element), "%s is one %s, not %s", s, element.Name(s.Element), source.Quote(strings.TrimSpace(value)))
	}
	return data, err
}
