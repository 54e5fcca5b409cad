package read

import (
	"slices"
	"strconv"
	"strings"

	"github.com/isobyte/isobyte/internal/base/asm"
	"github.com/isobyte/isobyte/internal/evidence/prove/model"
	"github.com/isobyte/isobyte/internal/evidence/prove/term"
)

// spirvID is what an id stands for: a type, a value, or a set of extended instructions.
type spirvID struct {
	// widths has one entry for a scalar type, and one for each member of a struct.
	widths []int
	values []term.Term
	set    string
}

// spirvMachine runs straight-line SPIR-V. It holds the ids of one row or helper.
type spirvMachine struct {
	*use
	ids map[string]spirvID
}

func (u *use) readSPIRV() term.Term {
	if u.Target.Grammar == nil {
		refuse("the target's rows are no instruction lists")
	}
	m, texts := spirvMachine{u, map[string]spirvID{}}, map[string]string{"r": "$r"}
	for i, operand := range u.Operands {
		name := "$" + operand.Placeholder
		texts[operand.Placeholder], m.ids[name] = name, spirvID{values: []term.Term{operand.Value}}
		if operand.Literal != nil {
			m.ids[name] = m.apart(u.literal(i, "$r"), "$r")
		}
	}
	result := m.run(u.fill(u.Target.Declare, u.Row, texts)+"\n"+u.fill(u.Text, u.Row, texts), "$r")
	if len(result.values) != 1 || result.values[0].Width() != u.Width {
		refuse("the result is no %s", RegisterOf(u.Width))
	}
	return result.values[0]
}

// apart runs a text that has ids of its own.
func (m spirvMachine) apart(text, result string) spirvID {
	defer m.descend()()
	return spirvMachine{m.use, map[string]spirvID{}}.run(text, result)
}

func (m spirvMachine) run(text, result string) spirvID {
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, ";")
		words := strings.Fields(line)
		if len(words) == 0 || slices.Contains([]string{"OpName", "OpCapability", "OpExtension"}, words[0]) {
			continue
		}
		if len(words) < 3 || words[1] != "=" {
			refuse("no model of `%s`", words[0])
		}
		if _, taken := m.ids[words[0]]; taken {
			refuse("`%s` is defined twice", words[0])
		}
		m.ids[words[0]] = m.define(words[2], words[3:])
	}
	return m.ids[result]
}

// id finds an id of the text or of a helper. A number stands for its constant.
func (m spirvMachine) id(word string) spirvID {
	if known, ok := m.ids[word]; ok {
		return known
	}
	if number, err := strconv.ParseUint(word, 0, 32); err == nil {
		return m.apart(m.fill(m.literalRow(32, number), Row{Width: 32}, map[string]string{"r": "$r", "n": word}), "$r")
	}
	for _, helper := range m.Target.Helpers {
		if "%"+helper.Name == word {
			return m.apart(helper.Text, word)
		}
	}
	refuse("`%s` is used before it is defined", word)
	return spirvID{}
}

// spirvCodes holds the numbers of the instructions that the reader knows by itself.
var spirvCodes = map[string]uint32{
	"OpExtInstImport": 11, "OpExtInst": 12, "OpTypeBool": 20, "OpTypeInt": 21, "OpTypeStruct": 30,
	"OpConstantTrue": 41, "OpConstantFalse": 42, "OpConstant": 43, "OpCompositeExtract": 81,
}

// checkCode refuses a mnemonic that the target's grammar turns into another instruction.
func checkCode(entries []asm.Entry, name string, code uint32) {
	if !slices.ContainsFunc(entries, func(e asm.Entry) bool { return e.Name == name && e.Code == code }) {
		refuse("the grammar does not give `%s` the number %d", name, code)
	}
}

func (m spirvMachine) define(mnemonic string, operands []string) (result spirvID) {
	if code, ok := spirvCodes[mnemonic]; ok {
		checkCode(m.Target.Grammar.Opcodes, mnemonic, code)
	}
	switch {
	case mnemonic == "OpTypeBool":
		return spirvID{widths: []int{term.Truth}}
	case len(operands) == 0:
		refuse("no model of `%s`", mnemonic)
	case mnemonic == "OpExtInstImport":
		return spirvID{set: strings.Trim(operands[0], `"`)}
	case mnemonic == "OpTypeInt":
		if t, ok := m.Model.Types[strings.Join(operands, " ")]; ok {
			return spirvID{widths: []int{t.Bits}}
		}
		refuse("no model of `OpTypeInt %s`", strings.Join(operands, " "))
	case mnemonic == "OpTypeStruct":
		for _, member := range operands {
			result.widths = append(result.widths, m.scalarType(member))
		}
		return result
	}
	result.values = m.compute(mnemonic, operands[1:])
	if !slices.EqualFunc(m.id(operands[0]).widths, result.values, func(width int, v term.Term) bool { return width == v.Width() }) {
		refuse("`%s` gives no %s", mnemonic, operands[0])
	}
	return result
}

func (m spirvMachine) scalarType(word string) int {
	widths := m.id(word).widths
	if len(widths) != 1 {
		refuse("`%s` is no scalar type", word)
	}
	return widths[0]
}

func (m spirvMachine) compute(mnemonic string, operands []string) []term.Term {
	switch {
	case mnemonic == "OpConstantTrue":
		return []term.Term{term.True}
	case mnemonic == "OpConstantFalse":
		return []term.Term{term.False}
	case mnemonic == "OpConstant" && len(operands) == 1:
		return []term.Term{m.number(operands[0])}
	case mnemonic == "OpConstant" && len(operands) == 2:
		return []term.Term{term.Join(m.number(operands[0]), m.number(operands[1]))}
	case mnemonic == "OpCompositeExtract" && len(operands) == 2:
		members, index := m.id(operands[0]).values, m.number(operands[1]).Value()
		if len(members) < 2 || index == nil || index.Int64() >= int64(len(members)) {
			refuse("`%s` has no member %s", operands[0], operands[1])
		}
		return members[index.Int64():][:1]
	case mnemonic == "OpExtInst" && len(operands) > 2:
		set := m.id(operands[0]).set
		return m.instruction(set+" "+operands[1], m.Target.Grammar.Enums[strings.ReplaceAll(set, ".", "")], operands[2:])
	case len(operands) > 0 && len(m.Model.Named(operands[len(operands)-1]+" "+mnemonic)) > 0:
		// A last operand that is an enumerant is part of the operation's name.
		last := len(operands) - 1
		return m.instruction(operands[last]+" "+mnemonic, m.Target.Grammar.Opcodes, operands[:last])
	}
	return m.instruction(mnemonic, m.Target.Grammar.Opcodes, operands)
}

func (m spirvMachine) number(word string) term.Term {
	if mark, high := strings.CutPrefix(word, highOf); onlyMark.MatchString(mark) {
		literal, _ := m.marked([]rune(mark)[0])
		if high {
			return term.High(term.Resize(literal.Value, 64))
		}
		return term.Resize(literal.Value, 32)
	}
	number, err := strconv.ParseUint(word, 0, model.U32.Bits)
	if err != nil {
		refuse("`%s` is no number", word)
	}
	return term.Const(model.U32.Bits, number)
}

func (m spirvMachine) instruction(name string, numbers []asm.Entry, operands []string) []term.Term {
	if len(m.Model.Named(name)) == 0 {
		refuse("no model of `%s`", name)
	}
	var args []term.Term
	for _, operand := range operands {
		values := m.id(operand).values
		if len(values) != 1 {
			refuse("`%s` is no scalar value", operand)
		}
		args = append(args, values[0])
	}
	operation := m.byWidth(name, args)
	checkCode(numbers, name[strings.LastIndex(name, " ")+1:], operation.Code)
	return m.apply(operation, term.True, args)
}
