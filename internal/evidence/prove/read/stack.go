package read

import (
	"slices"
	"strconv"
	"strings"

	"github.com/isobyte/isobyte/internal/base/bytecode"
	"github.com/isobyte/isobyte/internal/evidence/prove/model"
	"github.com/isobyte/isobyte/internal/evidence/prove/term"
)

// stackCodes holds the opcodes of the instructions that the reader knows by itself.
var stackCodes = map[string]uint32{
	"if": 0x0440, "else": 0x05, "end": 0x0B, "select": 0x1B, "local.get": 0x20, "local.set": 0x21,
	"i32.const": 0x41, "i64.const": 0x42, "f64.const": 0x44,
}

// stackConstants gives how each constant's number must be encoded.
var stackConstants = map[string]bytecode.Kind{"i32.const": bytecode.Signed32, "i64.const": bytecode.Signed64, "f64.const": bytecode.Bits64}

// stackMachine runs WebAssembly without loops or memory. A truth value is an i32 of 0 or 1.
type stackMachine struct {
	*use
	locals map[string]*variable
	stack  []value
	// arms are those of the open ifs. The first stands for the row itself.
	arms []arm
}

// arm is a block that runs where live holds. It may not touch the values below its floor.
type arm struct {
	live, otherwise term.Term
	floor           int
}

func (u *use) readStack() term.Term {
	if u.Target.Bytecode == nil {
		refuse("the target's rows are no byte code")
	}
	m := &stackMachine{use: u, locals: map[string]*variable{}, arms: []arm{{live: term.True}}}
	m.checkCode(u.Target.Bytecode.Get, stackCodes["local.get"])
	for _, operand := range u.Operands {
		t := m.typeOfRegister(operand.Value.Width(), operand.Float)
		m.locals[nameOf(operand.Placeholder)] = &variable{value: typed(t, term.Resize(operand.Value, t.Bits)), set: term.True, fixed: true}
	}
	for line := range strings.Lines(u.text()) {
		for words := bytecode.Words(line); len(words) > 0; {
			words = m.run(words[0], words[1:])
		}
	}
	result := m.load(nameOf("r"), m.local(nameOf("r")), term.True)
	if len(m.arms) > 1 || len(m.stack) > 0 || result.Type != m.typeOfRegister(u.Width, u.Float) {
		refuse("the text does not end with just a %s in $r", registerOf(u.Width, u.Float))
	}
	if u.Width == term.Truth {
		m.hazard(term.Not(term.Within(result.term, 0, 1)), "the truth value is neither 0 nor 1")
		return isSet(result)
	}
	return result.term
}

func isSet(v value) term.Term { return term.Not(term.Eq(v.term, term.Const(32, 0))) }

func (m *stackMachine) arm() *arm { return &m.arms[len(m.arms)-1] }

// run takes one instruction's words, and gives the rest of the line.
func (m *stackMachine) run(word string, rest []string) []string {
	encoding := m.Target.Bytecode.Instructions[word]
	switch {
	case word == bytecode.LocalWord && len(rest) > 0:
		for _, name := range rest[1:] {
			m.locals[name] = unset(m.typeNamed(rest[0]))
		}
		return nil
	case encoding == nil:
		m.stack = append(m.stack, m.load(word, m.local(word), m.arm().live))
		return rest
	case len(rest) < encoding.Words():
		refuse("`%s` lacks an operand", word)
	}
	if code, known := stackCodes[word]; known {
		m.checkCode(word, code)
	}
	switch word {
	case "if":
		cond, outer := isSet(m.pop(model.U32)), m.arm().live
		m.arms = append(m.arms, arm{term.And(outer, cond), term.And(outer, term.Not(cond)), len(m.stack)})
	case "else":
		m.leaveArm(word)
		m.arm().live = m.arm().otherwise
	case "end":
		m.leaveArm(word)
		m.arms = m.arms[:len(m.arms)-1]
	case "select":
		cond := isSet(m.pop(model.U32))
		second := m.popAny()
		m.stack = append(m.stack, typed(second.Type, term.Ite(cond, m.pop(second.Type).term, second.term)))
	case "local.get":
		m.stack = append(m.stack, m.load(rest[0], m.local(rest[0]), m.arm().live))
	case "local.set":
		local := m.local(rest[0])
		local.store(rest[0], m.pop(local.Type).term, m.arm().live)
	case "i32.const", "i64.const", "f64.const":
		m.constant(word, rest[0])
	default:
		m.operate(word)
	}
	return rest[encoding.Words():]
}

func (m *stackMachine) leaveArm(word string) {
	if len(m.arms) == 1 || len(m.stack) != m.arm().floor {
		refuse("`%s` follows no if, or one that leaves a value", word)
	}
}

func (m *stackMachine) typeNamed(name string) model.Type {
	t, known := m.Model.Types[name]
	if !known {
		refuse("no model of the type `%s`", name)
	}
	return t
}

// typeOfRegister gives the type that the target names for a register, if that is the right one.
func (m *stackMachine) typeOfRegister(width int, float bool) model.Type {
	t := m.typeNamed(m.attribute("name", registerOf(width, float)))
	if t != (model.Type{Bits: max(width, 32), Float: float}) {
		refuse("%s cannot hold a %s", t, registerOf(width, float))
	}
	return t
}

func (m *stackMachine) local(name string) *variable {
	if m.locals[name] == nil {
		refuse("no model of `%s`", name)
	}
	return m.locals[name]
}

func (m *stackMachine) popAny() value {
	last := len(m.stack) - 1
	if last < m.arm().floor {
		refuse("an instruction lacks a value on the stack")
	}
	top := m.stack[last]
	m.stack = m.stack[:last]
	return top
}

func (m *stackMachine) pop(t model.Type) value {
	top := m.popAny()
	if top.Type != t {
		refuse("an instruction takes %s, and finds %s", t, top.Type)
	}
	return top
}

func (m *stackMachine) constant(mnemonic, word string) {
	t := m.typeNamed(strings.TrimSuffix(mnemonic, ".const"))
	if !m.Target.Bytecode.Instructions[mnemonic].Has(stackConstants[mnemonic]) {
		refuse("the grammar does not give `%s` a number of the kind %s", mnemonic, stackConstants[mnemonic])
	}
	if onlyMark.MatchString(word) {
		literal, _ := m.marked([]rune(word)[0])
		m.stack = append(m.stack, typed(t, term.Resize(literal.Value, t.Bits)))
		return
	}
	number, err := strconv.ParseUint(word, 0, t.Bits)
	if err != nil {
		refuse("`%s` is no number of %d bits", word, t.Bits)
	}
	m.stack = append(m.stack, typed(t, term.Const(t.Bits, number)))
}

func (m *stackMachine) operate(mnemonic string) {
	found := m.Model.Named(mnemonic)
	if len(found) != 1 {
		refuse("no model of `%s`", mnemonic)
	}
	operation := found[0]
	m.checkCode(mnemonic, operation.Code)
	args := make([]term.Term, len(operation.Params))
	for i, param := range slices.Backward(operation.Params) {
		args[i] = m.pop(param).term
	}
	m.stack = append(m.stack, typed(operation.Results[0], m.apply(operation, m.arm().live, args)[0]))
}

// checkCode refuses a mnemonic that the target's grammar turns into another instruction.
func (m *stackMachine) checkCode(mnemonic string, code uint32) {
	var given uint64
	for _, part := range m.Target.Bytecode.Instructions[mnemonic] {
		if part.Kind == bytecode.Fixed {
			given = given<<8 | uint64(part.Byte)
		}
	}
	if given != uint64(code) {
		refuse("the grammar does not give `%s` the opcode %#x", mnemonic, code)
	}
}
