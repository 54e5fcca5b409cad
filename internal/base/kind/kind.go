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
	Cast       Kind = "cast"
	Atomic     Kind = "atomic"
	Library    Kind = "library"
	// Lowered rows are introduced by passes, and belong to no spec version.
	Lowered Kind = "lowered"
)
