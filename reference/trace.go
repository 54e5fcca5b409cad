package reference

import (
	"fmt"
	"strings"

	"github.com/isobyte/isobyte/internal/base/number"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/base/word"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/reference/internal/code"
)

// trace writes the line for a statement that one seat of the view has reached.
func (m *machine) trace(step *code.Step, seat int) {
	words := make([]uint32, len(step.Registers))
	for i, register := range step.Registers {
		words[i] = m.view.Of(register)[seat]
	}
	line := source.Printable(statementText(step, words))
	if pos := step.Node.Pos(); pos.Line != 0 {
		line = pos.String() + ": " + line
	}
	if _, err := fmt.Fprintln(m.Trace, line); err != nil {
		m.err = fmt.Errorf("writing the trace: %w", err)
	}
}

func statementText(step *code.Step, words []uint32) string {
	switch s := step.Node.(ir.Stmt).(type) {
	case *ir.Let:
		return s.Name + " := " + valueText(step.Type, words)
	case *ir.Assign:
		return s.Name + " = " + valueText(step.Type, words)
	case *ir.Store:
		return fmt.Sprintf("%s[%d] = %s", s.Buffer, words[0], valueText(step.Type, words[1:]))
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

func valueText(of ir.Type, words []uint32) string {
	format, bits := of.Format(), uint64(words[0])
	if of.Lanes() > 1 {
		lanes := make([]string, of.Lanes())
		for i := range lanes {
			lanes[i] = format.Text(uint64(words[i]))
		}
		return fmt.Sprint(lanes)
	}
	if of.Words() > 1 {
		bits = word.Join(words[0], words[1])
	}
	if format.Kind == number.Unsigned && bits >= 10 {
		return fmt.Sprintf("%d (%#[1]x)", bits)
	}
	return format.Text(bits)
}
