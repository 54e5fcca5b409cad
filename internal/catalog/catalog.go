// Package catalog holds the types of the tables that package generated/form and package
// internal/generated/cases fill in.
//
// A row is one variant, operator, cast source or atomic. It has a form for each operand type or
// access mode: Add has the forms Add.U32, Add.I32 and so on.
package catalog

import (
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/base/version"
)

// Form identifies a form within one build; its number is never stored. 0 is no form.
type Form uint16

// Info describes a form.
type Info struct {
	// Name is unique, as in Add.U32, Cast.U32.Bool, Atomic.Add.ReadWrite or Load.Private.
	Name string
	Kind kind.Kind
	// Row is the key of the form's row in a table, and Variant its key within that row.
	Row, Variant string
	// Since is empty for a lowered form.
	Since version.Version
	// Feature names what the version added: the row, or just this form when the row is older.
	Feature string
	Source  source.Pos
	// Operands and Result are set for operators, casts, atomics and library ops. An atomic's
	// operands are old, value and perhaps expected.
	Operands []variant.Type
	Result   variant.Type
	// Memory is an atomic's access mode.
	Memory variant.Access
	// ByWords marks a cast whose meaning and expansion take and give words, not registers.
	ByWords bool
	// Predicate marks an operator that gives 1 or 0. Its target rows give a Bool.
	Predicate bool
	// Like is the form that gives the same bits, for each lane when the type is a vector.
	Like Form
	// Twin is the range of the right operand in which the bare twin may be used, or nil.
	Twin *[2]uint64
}

// Apply gives the expression of an operator, a cast or a library op.
func (info *Info) Apply(operands ...variant.Expr) variant.Expr {
	switch info.Kind {
	case kind.Binary:
		return &variant.BinOp{Op: variant.BinaryOp(info.Row), Left: operands[0], Right: operands[1]}
	case kind.Unary:
		return &variant.UnOp{Op: variant.UnaryOp(info.Row), Operand: operands[0]}
	case kind.Ternary:
		return &variant.TernOp{Op: variant.TernaryOp(info.Row), First: operands[0], Second: operands[1], Third: operands[2]}
	case kind.Cast:
		return &variant.Cast{Target: info.Result, Value: operands[0]}
	default:
		return &variant.Call{OpID: info.Row, Args: operands}
	}
}

// Value holds the words of a value of any type. The words past its size are zero.
type Value = [4]uint32

// Vector is one known answer of a form.
type Vector struct {
	Form     Form
	Operands []Value
	Result   Value
}

// Law is an equation that holds for all values of the variables a, b and c.
type Law struct {
	Form Form
	Text string
	// Variables is the type of a, b and c, and Result the type of each side.
	Variables, Result variant.Type
	Left, Right       variant.Expr
}
