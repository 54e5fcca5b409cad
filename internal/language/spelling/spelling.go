// Package spelling derives from the generated tables how the text form writes each operator, type
// and access mode, so that a row added to the spec needs no change here.
package spelling

import (
	"strings"
	"unicode"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
)

// The rows by their spelling.
var (
	Types      = index(variant.Types(), Type)
	Accesses   = index(variant.Accesses(), Access)
	BinaryOps  = index(variant.BinaryOps(), Binary)
	UnaryOps   = index(variant.UnaryOps(), Unary)
	TernaryOps = index(variant.TernaryOps(), Ternary)
	AtomicOps  = index(variant.AtomicOps(), Atomic)
)

// Lanes holds the letter of each lane or axis.
const Lanes = "xyzw"

// The calls that stand for no row of operators.
const (
	Select  = "select"
	Len     = "len"
	ByteLen = "byte_len"

	TeamShuffle = "team_shuffle"
	TeamBallot  = "team_ballot"
	UniformLoad = "uniform_load"
)

// Type gives a type's name, as in u32.
func Type(t variant.Type) string { return strings.ToLower(string(t)) }

// CutSuffix splits a literal such as 42u64 into its digits and its type, which is empty without a suffix.
func CutSuffix(literal string) (digits string, t variant.Type) {
	letters := "0123456789_bBoO"
	if len(literal) > 1 && unicode.ToLower(rune(literal[1])) == 'x' {
		letters = "0123456789_xXabcdefABCDEF"
	}
	suffix := strings.TrimLeft(literal, letters)
	if t := Types[suffix]; t.HasValues() && t.InTables() {
		return strings.TrimSuffix(literal, suffix), t
	}
	return literal, ""
}

// Access gives the word that declares a buffer, as in readonly.
func Access(a variant.Access) string { return strings.ToLower(string(a)) }

// Binary gives an operator's symbol, or else the name by which it is called.
func Binary(op variant.BinaryOp) string { return symbolOrCall(op.Symbol()+op.Call(), string(op)) }

// Unary gives an operator's symbol, or else the name by which it is called.
func Unary(op variant.UnaryOp) string { return symbolOrCall(op.Symbol()+op.Call(), string(op)) }

// Ternary gives the name by which an operator is called.
func Ternary(op variant.TernaryOp) string { return symbolOrCall(op.Call(), string(op)) }

// Atomic gives the name by which an atomic is called, as in atomic_add.
func Atomic(op variant.AtomicOp) string { return "atomic_" + snakeCase(string(op)) }

// TakesCount reports whether an operator's right operand is a count, whose type says nothing of the left.
func TakesCount(op variant.BinaryOp) bool {
	id := form.Binary(op, variant.U64)
	return id != form.None && form.Describe(id).Operands[1] != variant.U64
}

func symbolOrCall(symbol, name string) string {
	if symbol != "" {
		return symbol
	}
	return snakeCase(name)
}

func snakeCase(name string) string {
	var snake strings.Builder
	for i, letter := range name {
		if i > 0 && unicode.IsUpper(letter) {
			snake.WriteByte('_')
		}
		snake.WriteRune(unicode.ToLower(letter))
	}
	return snake.String()
}

func index[Row any](rows []Row, spell func(Row) string) map[string]Row {
	bySpelling := make(map[string]Row, len(rows))
	for _, row := range rows {
		bySpelling[spell(row)] = row
	}
	return bySpelling
}
