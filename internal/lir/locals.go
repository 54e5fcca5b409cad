package lir

import "github.com/isobyte/isobyte/internal/base/kind"

// Locals gives each instruction that has a result, in program order.
func (c *Code) Locals() (locals []*Instr) {
	Walk(c.Body, func(in *Instr) {
		if in.Class != Void {
			locals = append(locals, in)
		}
	})
	return locals
}

// Declaration names the text that declares the instruction's result, where a target gathers them.
func (in *Instr) Declaration() string {
	switch in.Op {
	case Let:
		return kind.Variable
	case Loop:
		return kind.Counter
	}
	return kind.Value
}
