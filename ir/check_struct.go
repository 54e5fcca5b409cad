package ir

import (
	"fmt"
	"unicode/utf8"

	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
)

// Check gives the struct's first fault, without a place, or nil. A struct that holds itself is
// safe to pass.
func (s *Struct) Check() *Error {
	check := structCheck{outermost: s}
	return check.members(s, 1)
}

// FitsField reports whether a [Field] may have this type.
func FitsField(t Type) bool { return t.Known() && t.HasValues() && t != Bool }

type structCheck struct {
	outermost *Struct
	fields    int
}

func (c *structCheck) members(s *Struct, depth int) *Error {
	if !validName(s.Name) {
		return &Error{Code: rule.Mismatch, Message: source.Quote(s.Name) + " is not a valid name for a struct", Fix: "use a non-empty UTF-8 string"}
	}
	if len(s.Fields) == 0 {
		return &Error{Code: rule.Mismatch, Message: "struct " + source.Quote(s.Name) + " has no fields", Fix: "give it one"}
	}
	named, total := map[string]bool{}, uint64(0)
	for i := range s.Fields {
		field := &s.Fields[i]
		if fault, fix := fieldFault(field, named[field.Name]); fault != "" {
			return &Error{Code: rule.Mismatch, Message: fmt.Sprintf("field %s of struct %s %s", source.Quote(field.Name), source.Quote(s.Name), fault), Fix: fix}
		}
		named[field.Name] = field.Name != "_"
		size, fault := c.size(field, depth+len(field.Lengths))
		if fault != nil {
			return fault
		}
		total += size
	}
	// The sum comes first, since the layout's own arithmetic could wrap.
	if total > MaxStructBytes || s.Layout().Size > MaxStructBytes {
		return c.tooLarge(fmt.Sprintf("has more than %d bytes", MaxStructBytes), "keep large arrays in buffers of their own")
	}
	return nil
}

func fieldFault(f *Field, repeated bool) (fault, fix string) {
	switch {
	case !validName(f.Name):
		return "has no valid name", "use a non-empty UTF-8 string"
	case repeated:
		return "is declared twice", "rename one"
	case (f.Type == "") == (f.Struct == nil):
		return "needs either a type or a struct", "give it one of them"
	case f.Struct == nil && !FitsField(f.Type):
		return "is " + source.Quote(f.Type.String()), "use a number of 32 or 64 bits, or a vector"
	}
	for _, length := range f.Lengths {
		if length == 0 {
			return "is an array of no elements", "give it a length of at least 1"
		}
	}
	return "", ""
}

// size gives a field's bytes, or some number past the limit.
func (c *structCheck) size(f *Field, depth int) (uint64, *Error) {
	if c.fields++; c.fields > MaxStructFields {
		return 0, c.tooLarge(fmt.Sprintf("has more than %d fields, with those of the structs in it", MaxStructFields), "gather like fields in arrays")
	}
	if depth > MaxStructDepth {
		return 0, c.tooLarge(fmt.Sprintf("nests structs and arrays more than %d deep, or holds itself", MaxStructDepth), "flatten it")
	}
	if f.Struct != nil {
		if fault := c.members(f.Struct, depth+1); fault != nil {
			return 0, fault
		}
	}
	item, _ := f.Item()
	size := uint64(item)
	for _, length := range f.Lengths {
		size = min(size*uint64(length), MaxStructBytes+1)
	}
	return size, nil
}

func (c *structCheck) tooLarge(fault, fix string) *Error {
	return &Error{Code: rule.Limit, Message: "struct " + source.Quote(c.outermost.Name) + " " + fault, Fix: fix}
}

func validName(name string) bool { return name != "" && utf8.ValidString(name) }

// checkStruct checks the struct of a buffer that has one.
func (c *checker) checkStruct(b *Buffer) {
	refuse := func(fault, fix string) {
		c.fault(b.At, rule.Mismatch, fmt.Sprintf("buffer %s of struct %s %s", source.Quote(b.Name), source.Quote(b.Struct.Name), fault), fix)
	}
	if fault := b.Struct.Check(); fault != nil {
		c.fault(b.At, fault.Code, fault.Message, fault.Fix)
		return
	}
	_, isParam := b.Param()
	switch words := b.Stride() / U32.Bytes(); {
	case b.Element != U32:
		refuse(fmt.Sprintf("has %s elements", b.Element), "make them U32, the struct's words")
	case isParam:
		refuse("stands for a param", "pass the struct in a uniform buffer")
	case b.Len()%words != 0:
		refuse(fmt.Sprintf("has %d words, and the struct has %d", b.Len(), words), fmt.Sprintf("give it a multiple of %d", words))
	}
}
