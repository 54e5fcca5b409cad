// Package model loads spec/models: what each target language's own operators and instructions
// compute, and for which operands the language leaves that open.
package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/evidence/prove/term"
	"github.com/isobyte/isobyte/internal/tables/bv"
)

// Type is a scalar type of some language.
type Type struct {
	Bits   int
	Signed bool
	Float  bool
}

// The types.
var (
	Bool = Type{Bits: term.Truth}
	U32  = Type{Bits: 32}
	I32  = Type{Bits: 32, Signed: true}
	U64  = Type{Bits: 64}
	I64  = Type{Bits: 64, Signed: true}
	U128 = Type{Bits: 128}
	F32  = Type{Bits: 32, Float: true}
	F64  = Type{Bits: 64, Float: true}
	// Untyped is the type of a constant that takes its type from its use, as in Go and WGSL.
	Untyped = Type{Bits: 128, Signed: true}
)

var types = []Type{Bool, U32, I32, U64, I64, U128, F32, F64, Untyped}

func (t Type) String() string {
	switch {
	case t == Bool:
		return "bool"
	case t == Untyped:
		return "untyped"
	case t.Float:
		return fmt.Sprint("f", t.Bits)
	case t.Signed:
		return fmt.Sprint("i", t.Bits)
	}
	return fmt.Sprint("u", t.Bits)
}

// Convert gives an integer of type t as one of another, keeping its value modulo that one's size.
func (t Type) Convert(value term.Term, to Type) term.Term {
	if t.Signed {
		return term.SignExtend(value, to.Bits)
	}
	return term.Resize(value, to.Bits)
}

// Holds reports whether a number is a value of the type.
func (t Type) Holds(number uint64) bool {
	if t.Signed {
		return number>>(t.Bits-1) == 0
	}
	return number>>t.Bits == 0
}

// Syntax says which reader takes a language's text.
type Syntax string

// The syntaxes.
const (
	C     Syntax = "c"
	Go    Syntax = "go"
	WGSL  Syntax = "wgsl"
	PTX   Syntax = "ptx"
	SPIRV Syntax = "spirv"
	Stack Syntax = "stack"
)

// Model is one language, merged with those that it extends.
type Model struct {
	Name   string
	Syntax Syntax
	// Promotes says that the language has C's implicit and usual arithmetic conversions.
	Promotes bool
	// Eager says that &&, || and ?: may evaluate all their operands.
	Eager bool
	// Types gives each type by its spellings, and Spellings the first spelling of each type.
	Types     map[string]Type
	Spellings map[Type]string
	// Literals gives the types that a number may have, of which it takes the first that holds it.
	// The key is N or 0xN, then the suffix in lower case.
	Literals map[string][]Type
	// Zeros are expressions of type u32 that the calling convention makes 0, unknown to a compiler.
	Zeros      []string
	Operations []*Operation
	// Needs gives the device feature without which a type, or an operation by its String, is not as modelled.
	Needs map[string]string
	// Reinterpret gives the language's expressions between a float type and its bits.
	Reinterpret map[Type]Reinterpretation
	// Assembly is the model of the instructions in asm statements, or nil.
	Assembly *Model
}

// Reinterpretation holds two expressions over $a.
type Reinterpretation struct {
	FromBits string `yaml:"from"`
	ToBits   string `yaml:"to"`
}

// Operation is an operator, built-in function or instruction, at one list of types.
type Operation struct {
	Name            string
	Pos             source.Pos
	Params, Results []Type
	// Outputs says that the results go to further arguments.
	Outputs bool
	// Code is the number of an instruction in a binary format.
	Code uint32
	// Only names the compilers that have the operation, when some lack it.
	Only string

	meanings []*bv.Func
	// undefined may be nil.
	undefined *bv.Func
}

func (o *Operation) String() string { return o.Name + List(o.Params) }

// List writes types as in (u32, bool).
func List(types []Type) string {
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = t.String()
	}
	return "(" + strings.Join(names, ", ") + ")"
}

// Apply gives the results, and the condition under which the language does not say what happens.
func (o *Operation) Apply(args ...term.Term) (results []term.Term, undefined term.Term) {
	width := max(o.Params[0].Bits, 32)
	args = append(slices.Clone(args), term.Const(32, uint64(width)), term.SignBit(width))
	for i, meaning := range o.meanings {
		results = append(results, term.Resize(lifter.Lift(meaning, args...), o.Results[i].Bits))
	}
	if o.undefined == nil {
		return results, term.False
	}
	return results, lifter.Lift(o.undefined, args...)
}

// Named gives the operations with this name.
func (m *Model) Named(name string) (found []*Operation) {
	for _, operation := range m.Operations {
		if operation.Name == name {
			found = append(found, operation)
		}
	}
	return found
}
