package reference

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/reference/internal/code"
)

// debug runs an assert or a print for the seats of the view.
func (m *machine) debug(step *code.Step, seats span) {
	block, operands := step.Node.(*ir.Block), m.code.Operands[step.Site]
	if !block.Debug.Assert {
		m.print(block, operands, seats)
		return
	}
	if i := slices.Index(m.view.Of(operands[0].Registers[0]), 0); i >= 0 {
		m.err = &AssertError{Pos: block.At, Invocation: m.invocationAt(seats.from + i), Message: m.line(block, operands[1:], i)}
	}
}

func (m *machine) print(block *ir.Block, operands []code.Operand, seats span) {
	if m.Print == nil {
		return
	}
	for seat := seats.from; seat < seats.to && m.err == nil; seat++ {
		line := m.line(block, operands, seat-seats.from)
		if m.groupCount > 1 || m.groupSeats > 1 {
			line = "invocation " + idText(m.invocationAt(seat)) + ": " + line
		}
		if _, err := io.WriteString(m.Print, dispatch.Placed(block.At, line)+"\n"); err != nil {
			m.err = fmt.Errorf("writing what the kernel prints: %w", err)
		}
		m.spend(len(line))
	}
}

// line joins the texts and the values that one seat of the view has.
func (m *machine) line(block *ir.Block, operands []code.Operand, seat int) string {
	var line strings.Builder
	for i, text := range block.Debug.Text {
		line.WriteString(source.Inert(text))
		if i < len(operands) {
			line.WriteString(valueText(operands[i].Type, m.wordsAt(operands[i].Registers, seat)))
		}
	}
	return line.String()
}

func (m *machine) invocationAt(seat int) [3]uint32 {
	return m.invocationID(m.batch[seat/m.groupSeats], seat)
}
