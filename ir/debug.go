package ir

import (
	"slices"

	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/debugging"
)

// Debug, as the field of a [Block], makes that an assert or a print at the Block's place.
//
// The Block's body is one Let for each operand, so every walk over a program sees the operands as
// it sees any expression. The Lets' names only have to be free. Such a Block may stand in an op,
// counts as no level of nesting, and belongs to no spec version: only the reference acts on it.
type Debug = debugging.Debug

// NewPrint builds a print of one line: text[0], values[0], text[1], and so on to the last text.
func NewPrint(text []string, values ...*Let) *Block {
	block := &Block{Debug: &Debug{Text: text}}
	for _, value := range values {
		block.Body = append(block.Body, value)
	}
	return block
}

// NewAssert builds an assert of a condition, which is as for If. The message is a line as for
// [NewPrint]; with nil text there is none. Its values are evaluated whether or not it is shown.
func NewAssert(cond *Let, text []string, values ...*Let) *Block {
	if len(text) == 0 {
		text = []string{""}
	}
	block := NewPrint(text, append([]*Let{cond}, values...)...)
	block.Debug.Assert = true
	return block
}

// TargetBody gives what a target runs of a valid Block: all of its body, or for an assert or a
// print just the operands that have an effect, such as an atomic.
func TargetBody(b *Block) []Stmt {
	if b.Debug == nil {
		return b.Body
	}
	return slices.DeleteFunc(slices.Clone(b.Body), func(s Stmt) bool { return !hasEffect(s) })
}

func hasEffect(operand Stmt) (found bool) {
	Walk(operand, func(n Node) {
		_, touches := variant.BufferOf(n)
		found = found || touches && !is[*Load](n) && !is[*BufLen](n)
	})
	return found
}
