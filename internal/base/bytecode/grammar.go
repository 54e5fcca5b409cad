// Package bytecode assembles text into byte code, for any instruction set that a Grammar describes.
//
// The text is a list of words: each mnemonic is followed by its operands. docs/instruction-rows.md
// describes it.
package bytecode

import "slices"

// Kind says how a part of an instruction is spelled and encoded.
type Kind string

// The kinds of part.
const (
	// Fixed is a byte of the opcode. It takes no word.
	Fixed Kind = ""

	// Unsigned, Signed32 and Signed64 are LEB128 numbers. The signed ones are written as their bits.
	Unsigned Kind = "unsigned"
	Signed32 Kind = "signed32"
	Signed64 Kind = "signed64"
	// Bits32 and Bits64 are little-endian numbers of that size.
	Bits32 Kind = "bits32"
	Bits64 Kind = "bits64"
	// String is its Unsigned length, then its bytes.
	String Kind = "string"

	// Register is the Unsigned number of a register's slot.
	Register Kind = "register"
	// Label is the Unsigned number of blocks that lie within the named one.
	Label Kind = "label"

	// Symbol gives a name to the instruction's place in its group, and has no bytes. Index is the Unsigned
	// place of a Symbol that stands before it.
	Symbol Kind = "symbol"
	Index  Kind = "index"

	// Block and Loop name a block that starts here, and Branch starts one with no name. A branch to a
	// Loop goes back. End ends the innermost. None has any bytes.
	Block  Kind = "block"
	Loop   Kind = "loop"
	Branch Kind = "branch"
	End    Kind = "end"

	// Group is instructions between braces. Sized puts the Unsigned number of their bytes first, and
	// Counted that of the instructions. Frame is Sized, and starts by declaring its registers.
	Group   Kind = "group"
	Sized   Kind = "sized"
	Counted Kind = "counted"
	Frame   Kind = "frame"
)

// Kinds lists those that a grammar may name.
var Kinds = []Kind{Unsigned, Signed32, Signed64, Bits32, Bits64, String, Register, Label, Symbol, Index, Block, Loop, Branch, End, Group, Sized, Counted, Frame}

// IsGroup reports whether the part is instructions between braces. It must then be the last.
func (k Kind) IsGroup() bool { return k == Group || k == Sized || k == Counted || k == Frame }

// TakesWord reports whether the text spells the part.
func (k Kind) TakesWord() bool { return k != Fixed && k != Branch && k != End }

// Part is a byte of an opcode, or an operand.
type Part struct {
	Kind Kind
	Byte byte
}

// Encoding is the parts of an instruction, in their order.
type Encoding []Part

// Has reports whether some part is of this kind.
func (e Encoding) Has(kind Kind) bool {
	return slices.ContainsFunc(e, func(part Part) bool { return part.Kind == kind })
}

// Words gives the number of words that follow the mnemonic.
func (e Encoding) Words() (count int) {
	for _, part := range e {
		if part.Kind.TakesWord() {
			count++
		}
	}
	return count
}

// Grammar is the part of an instruction set that a target uses.
type Grammar struct {
	// Instructions is keyed by mnemonic. A register's type is an instruction too.
	Instructions map[string]Encoding
	// Get is the mnemonic that reads a register, for which the register's name alone may stand.
	Get string
}

// The words that are no mnemonics.
const (
	// LocalWord and ParameterWord are followed by a type and, to the end of the line, names of registers.
	LocalWord     = ".local"
	ParameterWord = ".param"
	OpenWord      = "{"
	CloseWord     = "}"
	CommentWord   = "//"
)
