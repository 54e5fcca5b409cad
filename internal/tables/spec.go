// Package tables loads and checks the YAML tables: the spec versions, lowered.yaml and the targets.
//
// It imports nothing generated, since the generator runs on it. Each loader reports all the
// faults that it finds, with file, line and a fix.
package tables

import (
	"cmp"

	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/base/version"
	"github.com/isobyte/isobyte/internal/tables/bv"
)

// Spec is every version's rows, merged in version order.
type Spec struct {
	Versions []version.Version
	Types    []*Type
	Accesses []*Access
	Rows     []*Row
	// Forms lists the forms of all rows, row by row.
	Forms []*Form
	// Requests are the passes and options that a target may ask for.
	Requests []*Request
	// Features are what some devices offer, and a target's tiers rest on.
	Features []*Feature
	// Rewrites are the optimizer's pattern rows, in the order that they are tried.
	Rewrites []*Rewrite

	// SpelledUntil is the last version of which a target must give every row.
	SpelledUntil version.Version

	forms map[string]*Form
}

// Named is what all entries of the spec have.
type Named struct {
	Name  string
	Doc   string
	Since version.Version
	Pos   source.Pos
}

// Access is an access mode of buffers.
type Access struct {
	Named
	Host, Stores bool
	// AtomicsSince is empty when no version allows atomics.
	AtomicsSince version.Version
	MaxBytes     uint32
}

// Row is a statement, expression, operator, cast source, atomic, library op or lowered construct.
type Row struct {
	Named
	Kind kind.Kind
	// Fields belong to statements and expressions. With Payload, JSON holds the one field bare.
	Fields  []Field
	Payload bool
	// Symbol is an operator's spelling in the text form, if it has one.
	Symbol string
	// Call is the name by which the text form calls an operator, when that is not its own in snake case.
	Call string
	// LiteralOf is set on the expression that gives a constant of this type.
	LiteralOf *Type
	Shape     Shape
	Forms     []*Form

	right, result string
}

// FieldKind is what a field of a statement or expression holds.
type FieldKind string

// The kinds of field.
const (
	NameField    FieldKind = "name"
	ExprField    FieldKind = "expr"
	ExprsField   FieldKind = "exprs"
	StmtsField   FieldKind = "stmts"
	TypeField    FieldKind = "type"
	BinaryField  FieldKind = "binary"
	UnaryField   FieldKind = "unary"
	TernaryField FieldKind = "ternary"
	AtomicField  FieldKind = "atomic"
	U32Field     FieldKind = "u32"
	I32Field     FieldKind = "i32"
	U64Field     FieldKind = "u64"
	I64Field     FieldKind = "i64"
	F32Field     FieldKind = "f32"
	BoolField    FieldKind = "bool"
)

var fieldKinds = []FieldKind{
	NameField, ExprField, ExprsField, StmtsField, TypeField, BinaryField, UnaryField, TernaryField, AtomicField,
	U32Field, I32Field, U64Field, I64Field, F32Field, BoolField,
}

// Field is one field of a statement or expression.
type Field struct {
	Name     string
	Kind     FieldKind
	Optional bool
}

// Form is a row at one operand type or access mode. See catalog.Info for the fields it shares.
type Form struct {
	Name     string
	Row      *Row
	Variant  string
	Since    version.Version
	Feature  string
	Pos      source.Pos
	Operands []string
	Result   string
	// Memory is an atomic's access mode.
	Memory string
	// Like gives the same bits; with Lanes, for each lane.
	Like  *Form
	Lanes bool
	// Meaning is nil for casts that have Words, for forms with Like, and for what is no pure function.
	Meaning *bv.Func
	// Words is the meaning of a cast that is given word by word: a function for each word of the result.
	Words []*bv.Func
	// Expansion builds the form from others. An atomic's gives the new value, for a loop of CompareExchange.
	Expansion *bv.Func
	Laws      []Law
	Vectors   []Vector
	Twin      *[2]uint64
	// Ranges is nil when the passes know nothing of the form's values.
	Ranges *Ranges
	// Wide forms need U64 registers.
	Wide bool
	// NativeCast marks a cast that each target writes itself.
	NativeCast bool
	// Texts holds the meaning as written: one entry, or one for each word of a cast.
	Texts []string
}

// Predicate reports whether the form is an operator whose meaning is a truth value.
func (f *Form) Predicate() bool {
	if f.Like != nil {
		return f.Like.Predicate()
	}
	return f.Row.Kind.IsOperator() && f.Result == U32 && f.Meaning != nil && f.Meaning.Result.Sort == bv.Bool
}

// Expandable reports whether the form can be built from others.
func (f *Form) Expandable() bool { return f.Expansion != nil || f.Words != nil && !f.NativeCast }

// Law is an equation between two trees of operator calls.
type Law struct {
	Text string
	Pos  source.Pos
	Func *bv.Func
}

// Vector is one known answer: the words of each operand, then of the result.
type Vector struct {
	Pos    source.Pos
	Values [][4]uint32
}

// Form finds a form by name, or gives nil.
func (s *Spec) Form(name string) *Form { return s.forms[name] }

// isSpelled reports whether each target that claims a form must say how it provides it.
func (s *Spec) isSpelled(f *Form) bool {
	return s.SpelledUntil.Includes(cmp.Or(f.Since, s.Versions[0]))
}

// Latest gives the newest version.
func (s *Spec) Latest() version.Version { return s.Versions[len(s.Versions)-1] }

// RowsOf gives the rows of these kinds, in order.
func (s *Spec) RowsOf(kinds ...kind.Kind) (rows []*Row) {
	for _, wanted := range kinds {
		for _, row := range s.Rows {
			if row.Kind == wanted {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// Row finds a row, or gives nil.
func (s *Spec) Row(of kind.Kind, name string) *Row { return find(s.RowsOf(of), name) }

// Type finds a type, or gives nil.
func (s *Spec) Type(name string) *Type { return find(s.Types, name) }

func (n *Named) name() string { return n.Name }

type named interface{ name() string }

func find[T named](list []T, name string) (none T) {
	for _, entry := range list {
		if entry.name() == name {
			return entry
		}
	}
	return none
}

func names[T named](list []T) []string {
	all := make([]string, len(list))
	for i, entry := range list {
		all[i] = entry.name()
	}
	return all
}
