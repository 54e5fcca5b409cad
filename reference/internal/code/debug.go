package code

import (
	"slices"

	"github.com/isobyte/isobyte/ir"
)

// Operand is where the words of a value of an assert or a print stand.
type Operand struct {
	Type      ir.Type
	Registers []Register
}

// debug emits an assert or a print. Its operands get no Note, since the program does not name them.
func (c *compiler) debug(s *ir.Block) {
	var values []value
	var operands []Operand
	for _, let := range s.Body {
		v := c.expr(let.(*ir.Let).Value)
		values, operands = append(values, v), append(operands, Operand{v.of, slices.Clone(v.registers())})
	}
	c.emit(Step{Action: Debug, Node: s, Site: len(c.operands)})
	c.operands = append(c.operands, operands)
	c.release(values...)
}
