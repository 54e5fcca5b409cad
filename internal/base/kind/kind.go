// Package kind names the sections of the tables. It is apart from them so that the generator and
// generated code can share it.
package kind

// Kind is the section that a row stands in.
type Kind string

// The kinds of row.
const (
	Statement  Kind = "statement"
	Expression Kind = "expression"
	Binary     Kind = "binary"
	Unary      Kind = "unary"
	Ternary    Kind = "ternary"
	Cast       Kind = "cast"
	Atomic     Kind = "atomic"
	Library    Kind = "library"
	// Element rows turn an element's bits into a value, or back.
	Element Kind = "element"
	// Routine rows hold steps that several expansions share.
	Routine Kind = "routine"
	// Lowered rows are introduced by passes, and belong to no spec version.
	Lowered Kind = "lowered"
)

// Arity gives the number of an operator's operands, and 0 for any other kind of row.
func (k Kind) Arity() int {
	switch k {
	case Unary:
		return 1
	case Binary:
		return 2
	case Ternary:
		return 3
	}
	return 0
}

// IsOperator reports whether the kind is Unary, Binary or Ternary.
func (k Kind) IsOperator() bool { return k.Arity() > 0 }

// IsPure reports whether a program can apply the rows of this kind to values: operators, casts and library ops.
func (k Kind) IsPure() bool { return k.IsOperator() || k == Cast || k == Library }
