// Package ir is the program representation: buffers, a workgroup size and a tree of statements.
//
// The statements, expressions, operators and types are generated from the spec tables. A program
// may hold ones from a newer spec; they keep their names, and everything that runs or lowers a
// program rejects them.
package ir

import (
	"slices"

	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/base/version"
)

type (
	// Version is a spec version, such as "1.0".
	Version = version.Version
	// Pos is a place in a source file.
	Pos = source.Pos
	// Code identifies a validation rule, such as "V001".
	Code = source.Code
	// Error is one fault in a program, with its place and a fix.
	Error = source.Error
	// ErrorList is every fault found in a program.
	ErrorList = source.ErrorList
)

// Latest is the newest spec version that this build knows.
const Latest = variant.Latest

// Program is one kernel. Every invocation of every workgroup runs Entry.
type Program struct {
	At            Pos
	Spec          Version
	WorkgroupSize [3]uint32
	Buffers       []Buffer
	// Ops are the program's own pure functions, which Call reaches by id.
	Ops   []Op
	Entry []Stmt
}

// HostBuffers lists the buffers that the host gives, in the order that a dispatch takes them.
func (p *Program) HostBuffers() []Buffer {
	return slices.DeleteFunc(slices.Clone(p.Buffers), func(b Buffer) bool { return !b.Access.Host() })
}

// Buffer is an array of elements.
type Buffer struct {
	At      Pos
	Name    string
	Access  Access
	Element Type
	// Binding counts only when the host gives the buffer.
	Binding uint32
	// Count is the length of a Workgroup or Private buffer.
	Count uint32
	// Values are the bits of a Constant buffer's elements, zero-extended.
	Values []uint64
	// Struct, if set, says that the U32 elements are the words of such structs. Count, BufLen and
	// every index still count words.
	Struct *Struct
}

// Len gives the length of a buffer that the host does not give.
func (b *Buffer) Len() uint32 {
	if b.Access == Constant {
		return uint32(len(b.Values))
	}
	return b.Count
}

// Op is a pure function. It sees no buffers or ids.
type Op struct {
	At     Pos
	ID     string
	Params []Param
	Body   []Stmt
	Result Expr
}

// Param is a parameter of an Op.
type Param struct {
	Name string
	Type Type
}
