package read

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/isobyte/isobyte/internal/evidence/prove/model"
	"github.com/isobyte/isobyte/internal/evidence/prove/term"
)

var (
	ptxComment     = regexp.MustCompile(`//.*|(?s:/\*.*?\*/)`)
	ptxDeclaration = regexp.MustCompile(`\.reg\s+\.(\w+)\s+([\w%]+(?:\s*,\s*[\w%]+)*)\s*;`)
	ptxInstruction = regexp.MustCompile(`^(?:@(!?)(\S+)\s+)?([a-z][\w.]*)\s+(\S[^;]*);$`)
	ptxOperand     = regexp.MustCompile(`\{[^}]*\}|[^,\s][^,]*`)
	onlyMark       = regexp.MustCompile(`^[` + marks + `]$`)
)

// ptxMachine runs straight-line PTX. Registers have widths; an instruction's name gives their signs.
type ptxMachine struct {
	*use
	instructions *model.Model
	registers    map[string]*variable
}

func (u *use) readPTX() term.Term {
	m := ptxMachine{u, u.Model, map[string]*variable{}}
	for _, declaration := range ptxDeclaration.FindAllStringSubmatch(ptxComment.ReplaceAllString(u.Target.Module.Text, " "), -1) {
		m.declare(declaration)
	}
	for _, operand := range u.Operands {
		held := typed(model.Type{Bits: operand.Value.Width()}, operand.Value)
		m.registers[nameOf(operand.Placeholder)] = &variable{value: held, set: term.True, fixed: true}
	}
	for statement := range strings.SplitAfterSeq(ptxComment.ReplaceAllString(u.text(), " "), ";") {
		statement = strings.TrimSpace(statement)
		if declaration := ptxDeclaration.FindStringSubmatch(statement); declaration != nil && declaration[0] == statement {
			m.declare(declaration)
		} else if statement != "" {
			m.run(statement)
		}
	}
	return m.source(nameOf("r"), u.Width, term.True)
}

func (m ptxMachine) declare(declaration []string) {
	t, known := m.Model.Types[declaration[1]]
	for name := range strings.SplitSeq(declaration[2], ",") {
		if name = strings.TrimSpace(name); known {
			m.registers[name] = unset(t)
		}
	}
}

func (m ptxMachine) run(statement string) {
	parts := ptxInstruction.FindStringSubmatch(statement)
	if parts == nil {
		refuse("no model of `%s`", strings.Join(strings.Fields(statement), " "))
	}
	live := term.True
	if parts[2] != "" {
		live = m.source(parts[2], term.Truth, term.True)
	}
	if parts[1] == "!" {
		live = term.Not(live)
	}
	found, operands := m.instructions.Named(parts[3]), ptxOperand.FindAllString(parts[4], -1)
	if len(found) != 1 || len(operands) != 1+len(found[0].Params) {
		refuse("no model of `%s` with %d operands", parts[3], len(operands))
	}
	var args []term.Term
	for i, param := range found[0].Params {
		if param.Float && m.registers[strings.TrimSpace(operands[1+i])] == nil {
			refuse("`%s` takes no integer literal, and other operands than registers have no model", parts[3])
		}
		args = append(args, m.source(operands[1+i], param.Bits, live))
	}
	m.write(operands[0], m.apply(found[0], live, args)[0], live)
}

// halves splits an operand such as {low, high}.
func halves(operand string, width int) (low, high string, ok bool) {
	low, high, ok = strings.Cut(strings.Trim(operand, "{}"), ",")
	return low, high, ok && width == 64
}

func (m ptxMachine) register(name string, width int) *variable {
	register := m.registers[name]
	if register == nil || register.Bits != width {
		refuse("`%s` is no register of %d bits", name, width)
	}
	return register
}

func (m ptxMachine) source(operand string, width int, live term.Term) term.Term {
	operand = strings.TrimSpace(operand)
	if low, high, ok := halves(operand, width); ok {
		return term.Join(m.source(low, 32, live), m.source(high, 32, live))
	}
	if onlyMark.MatchString(operand) {
		literal, _ := m.marked([]rune(operand)[0])
		return term.Resize(literal.Value, width)
	}
	digits, negative := strings.CutPrefix(strings.TrimSuffix(operand, "U"), "-")
	number, err := strconv.ParseUint(digits, 0, 64)
	if err != nil {
		return m.load(operand, m.register(operand, width), live).term
	}
	if negative {
		number = -number
	}
	return term.Resize(term.Const(64, number), width)
}

func (m ptxMachine) write(operand string, result, live term.Term) {
	operand = strings.TrimSpace(operand)
	if low, high, ok := halves(operand, result.Width()); ok {
		m.write(low, term.Resize(result, 32), live)
		m.write(high, term.High(result), live)
	} else if operand != "_" {
		m.register(operand, result.Width()).store(operand, result, live)
	}
}
