package reference

import (
	"fmt"
	"strings"

	"github.com/isobyte/isobyte/internal/base/number"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/base/word"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/internal/launch/element"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/reference/internal/code"
)

// trace writes the line for a statement that one seat of the view has reached.
func (m *machine) trace(step *code.Step, seat int) {
	line := dispatch.Placed(step.Node.Pos(), source.Printable(m.statementText(step, m.wordsAt(step.Registers[:], seat))))
	if _, err := fmt.Fprintln(m.Trace, line); err != nil {
		m.err = fmt.Errorf("writing the trace: %w", err)
	}
}

// wordsAt reads some registers of one seat of the view.
func (m *machine) wordsAt(registers []code.Register, seat int) []uint32 {
	words := make([]uint32, len(registers))
	for i, register := range registers {
		words[i] = m.view.Of(register)[seat]
	}
	return words
}

func (m *machine) statementText(step *code.Step, words []uint32) string {
	switch s := step.Node.(ir.Stmt).(type) {
	case *ir.Let:
		return s.Name + " := " + tracedText(step.Type, words)
	case *ir.Assign:
		return s.Name + " = " + tracedText(step.Type, words)
	case *ir.Store:
		return storeText(&m.buffers[step.Buffer], words[0], step.Type, words[1:])
	case *ir.If:
		return fmt.Sprintf("if %t", words[0] != 0)
	case *ir.Loop:
		return fmt.Sprintf("for %s = %d", s.Var, words[0])
	case *ir.Return, *ir.Barrier, *ir.Break, *ir.Block:
		return strings.ToLower(s.Variant())
	default:
		panic("reference: compiled a statement that it cannot trace: " + s.Variant())
	}
}

// storeText shows a word of a struct as the field that it is, or as `.x` or `.y` of a 64-bit one.
func storeText(b *ir.Buffer, index uint32, of ir.Type, words []uint32) string {
	if b.Struct == nil {
		return fmt.Sprintf("%s[%d] = %s", b.Name, index, tracedText(of, words))
	}
	stride := b.Stride() / wordBytes
	offset := index % stride * wordBytes
	scalar, found := element.ScalarAt(b.Struct, offset)
	switch {
	case !found:
		scalar.Path = "_"
	case scalar.Type.Words() == 1:
		of = scalar.Type
	case scalar.Offset == offset:
		scalar.Path += ".x"
	default:
		scalar.Path += ".y"
	}
	return fmt.Sprintf("%s[%d].%s = %s", b.Name, index/stride, scalar.Path, tracedText(of, words))
}

// tracedText is valueText that also shows an unsigned number in hexadecimal.
func tracedText(of ir.Type, words []uint32) string {
	if bits := scalarBits(of, words); of.Lanes() == 1 && of.Format().Kind == number.Unsigned && bits >= 10 {
		return fmt.Sprintf("%d (%#[1]x)", bits)
	}
	return valueText(of, words)
}

func valueText(of ir.Type, words []uint32) string {
	if of.Lanes() == 1 {
		return of.Format().Text(scalarBits(of, words))
	}
	lanes := make([]string, of.Lanes())
	for i := range lanes {
		lanes[i] = of.Format().Text(uint64(words[i]))
	}
	return fmt.Sprint(lanes)
}

func scalarBits(of ir.Type, words []uint32) uint64 {
	if of.Words() > 1 {
		return word.Join(words[0], words[1])
	}
	return uint64(words[0])
}
