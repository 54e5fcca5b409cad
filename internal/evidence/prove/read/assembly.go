package read

import (
	"fmt"
	"strconv"

	"github.com/isobyte/isobyte/internal/evidence/prove/model"
	"github.com/isobyte/isobyte/internal/evidence/prove/term"
)

// constraintWidths gives the register that each of CUDA's integer constraints asks for.
var constraintWidths = map[string]int{"r": 32, "l": 64}

// assembly reads the rest of an asm statement with one output and one PTX instruction.
func (f *frame) assembly() {
	f.expect("(")
	text := f.quoted()
	f.expect(":")
	constraint := f.quoted()
	f.expect("(")
	name := f.name()
	f.expect(")")
	output := f.variable(name)
	if constraint == "" || constraint[0] != '=' {
		refuse("no model of the output constraint `%s`", constraint)
	}
	checkConstraint(constraint[1:], output.Type)
	m := ptxMachine{use: f.use, instructions: f.Model.Assembly, registers: map[string]*variable{"%0": unset(output.Type)}}
	for more := f.accept(":"); more; more = f.accept(",") {
		constraint := f.quoted()
		f.expect("(")
		input := f.expression()
		f.expect(")")
		checkConstraint(constraint, input.Type)
		m.registers[fmt.Sprint("%", len(m.registers))] = &variable{value: input, set: term.True, fixed: true}
	}
	f.expect(")")
	m.run(text)
	output.store(name, m.source("%0", output.Bits, f.live), f.live)
}

func checkConstraint(constraint string, t model.Type) {
	if t.Float || constraintWidths[constraint] != t.Bits {
		refuse("no model of the constraint `%s` for %s", constraint, t)
	}
}

func (f *frame) quoted() string {
	text, err := strconv.Unquote(f.peek())
	if err != nil {
		f.unexpected()
	}
	f.next()
	return text
}
