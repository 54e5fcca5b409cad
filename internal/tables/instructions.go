package tables

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/source"
)

// Instruction is one line of a template in InstructionFormat.
type Instruction struct {
	// Text is the line without its comment and indentation.
	Text string
	Pos  source.Pos
	// Whole is the placeholder of a line that stands for other lines. The fields below are then unset.
	Whole Segment

	Section, Mnemonic string
	Opcode            uint32
	// Operands are in their binary order. The one at Result, unless that is -1, is the id defined.
	Operands []Operand
	Result   int
	// Unique says that equal instructions share one id, so the writer chooses it.
	Unique bool
}

// OperandKind says how an operand is written.
type OperandKind uint8

// The kinds of operand.
const (
	// NumberOperand is Value, or the number that Placeholder stands for.
	NumberOperand OperandKind = iota
	// ConstantOperand is the id of the U32 constant with such a number.
	ConstantOperand
	// StringOperand is Name, or the name of what Placeholder stands for.
	StringOperand
	// PlaceholderOperand is the id that Placeholder stands for.
	PlaceholderOperand
	// LocalOperand is an id, called Name, that each use of the template makes afresh.
	LocalOperand
	// KeyedOperand is an id, called Name, of the instruction that Placeholder numbers: $id or $loop.
	KeyedOperand
	// HelperOperand is the id of the helper called Name.
	HelperOperand
)

// Operand is one operand of an Instruction.
type Operand struct {
	Kind        OperandKind
	Value       uint32
	Name        string
	Placeholder Segment
	// PerQuad repeats the operand once for each four words of the parameter block.
	PerQuad bool
	// IfUsed leaves out a helper that no earlier instruction has used. Only such operands follow it.
	IfUsed bool
	// QuadStride, unless 0, makes the number a multiple of a quad's index.
	QuadStride uint32
}

// EachQuad reports whether the instruction is written once for each four words of the parameter block.
func (in Instruction) EachQuad() bool {
	return slices.ContainsFunc(in.Operands, func(operand Operand) bool { return operand.QuadStride != 0 })
}

// assemble reads each template of the target as instructions.
func (t *targetLoader) assemble() {
	if t.Define != nil {
		t.faults.Add(t.Define.Pos, "instruction lists have no bare expressions", "remove `define:`, and set $r in each row")
	}
	if !t.loadGrammar() {
		return
	}
	for _, template := range t.templates() {
		template.Instructions = t.instructions(template.Text, t.firstLine(template), "")
	}
	for _, helper := range t.Helpers {
		helper.Instructions = t.instructions(helper.Text, helper.firstLine(), helper.Name)
	}
	t.checkHelperCycles()
	t.checkKeyedIDs()
	t.checkTypeIDs()
}

// firstLine gives the place of a text. A block scalar starts below its key.
func (t *Target) firstLine(text *Template) source.Pos {
	first := text.Pos
	if len(text.Lines) > 1 && text != t.Module {
		first.Line++
	}
	return first
}

// firstLine gives the place of a helper's text, below its marker.
func (h *Helper) firstLine() source.Pos {
	first := h.Pos
	first.Line++
	return first
}

// instructions reads a text whose first line is at pos. self names the helper that it defines, if any.
func (t *targetLoader) instructions(text string, pos source.Pos, self string) (list []Instruction) {
	before, start := len(*t.faults), pos
	for line := range strings.Lines(text) {
		reader := &lineReader{targetLoader: t, pos: pos, self: self}
		if in, ok := reader.read(line); ok {
			list = append(list, in)
		}
		pos.Line++
	}
	if len(*t.faults) == before {
		t.checkLocals(list, start, self)
		t.checkBlockEnds(list)
	}
	return list
}

// checkBlockEnds wants an instruction after each block that can be left out when the block jumps away.
func (t *targetLoader) checkBlockEnds(list []Instruction) {
	for i, in := range list {
		if in.Whole.Name != "" && in.Whole.Name != "each" && (i+1 == len(list) || list[i+1].Mnemonic == "" || list[i+1].Result >= 0) {
			t.faults.Add(in.Pos, fmt.Sprintf("nothing ends `$%s`", in.Whole.Name), "follow it with a branch or a return")
		}
	}
}

// checkLocals reports an id that is used and never defined, or defined twice.
func (t *targetLoader) checkLocals(list []Instruction, start source.Pos, self string) {
	definitions, used := map[string]int{}, map[string]bool{self: true}
	for i, in := range list {
		if name := in.defines(LocalOperand); name != "" {
			if _, twice := definitions[name]; twice {
				t.faults.Add(in.Pos, fmt.Sprintf("`%%%s` is defined twice", name), "give each result its own name")
			}
			definitions[name] = i
		}
	}
	if _, defined := definitions[self]; self != "" && !defined {
		t.faults.Add(start, fmt.Sprintf("the helper does not define `%%%s`", self), "make that the result of one of its instructions")
	}
	for i, in := range list {
		for _, name := range in.uses(LocalOperand) {
			used[name] = true
			if at, defined := definitions[name]; !defined {
				t.faults.Add(in.Pos, fmt.Sprintf("unknown id `%%%s`", name), source.Suggest(name, append(slices.Sorted(maps.Keys(definitions)), t.helperNames()...)))
			} else if list[at].Unique && at >= i {
				t.faults.Add(in.Pos, fmt.Sprintf("`%%%s` is used before its definition", name), "move the definition up")
			}
		}
	}
	for _, in := range list {
		if name := in.defines(LocalOperand); in.Unique && !used[name] {
			t.faults.Add(in.Pos, fmt.Sprintf("`%%%s` is never used", name), "remove the line")
		}
	}
}

func (in Instruction) defines(kind OperandKind) string {
	if in.Mnemonic == "" || in.Result < 0 || in.Operands[in.Result].Kind != kind {
		return ""
	}
	return in.Operands[in.Result].Name
}

func (in Instruction) uses(kind OperandKind) (names []string) {
	for i, operand := range in.Operands {
		if operand.Kind == kind && i != in.Result {
			names = append(names, operand.Name)
		}
	}
	return names
}

func (t *Target) helperNames() (names []string) {
	for _, helper := range t.Helpers {
		names = append(names, helper.Name)
	}
	return names
}

// checkHelperCycles lets a helper use only earlier ones. Constants rest on the literal row, so a
// helper that this row can reach may use none.
func (t *targetLoader) checkHelperCycles() {
	names := t.helperNames()
	var basic []*Helper
	if literal := t.Form("Lit" + U32); literal.Emit != nil {
		basic = t.HelpersOf(literal.Emit.Text + " " + t.Attributes["name"][0])
		t.refuseConstants(literal.Emit.Instructions)
	}
	for i, helper := range t.Helpers {
		for _, in := range helper.Instructions {
			for _, name := range in.uses(HelperOperand) {
				if slices.Index(names, name) > i {
					t.faults.Add(in.Pos, fmt.Sprintf("`%%%s` is a later helper", name), "move it above this one")
				}
			}
		}
		if slices.Contains(basic, helper) {
			t.refuseConstants(helper.Instructions)
		}
	}
}

func (t *targetLoader) refuseConstants(list []Instruction) {
	for _, in := range list {
		if in.uses(ConstantOperand) != nil {
			t.faults.Add(in.Pos, "constants are built from this text, so it cannot use one", "remove the number that stands for an id")
		}
	}
}

// checkKeyedIDs reports a %name$id that its own text does not define, and a %name$loop that some
// loop does not.
func (t *targetLoader) checkKeyedIDs() {
	defines := func(template *Template, name string) bool {
		return template == nil || slices.ContainsFunc(template.Instructions, func(in Instruction) bool { return in.defines(KeyedOperand) == name })
	}
	for _, f := range t.Forms {
		for _, template := range slices.DeleteFunc([]*Template{f.Emit, f.Bare}, func(t *Template) bool { return t == nil }) {
			for _, in := range template.Instructions {
				for _, operand := range in.Operands {
					owners := []*Template{template}
					if operand.Placeholder.Name == "loop" {
						owners = []*Template{t.Form("Loop").Emit, t.Form("Forever").Emit}
					}
					if operand.Kind == KeyedOperand && slices.ContainsFunc(owners, func(owner *Template) bool { return !defines(owner, operand.Name) }) {
						t.faults.Add(in.Pos, fmt.Sprintf("nothing defines `%%%s$%s`", operand.Name, operand.Placeholder.Name),
							fmt.Sprintf("define `%%%s$id` in this text, or for $loop in both Loop and Forever", operand.Name))
					}
				}
			}
		}
	}
}

// checkTypeIDs reports an attribute of the types that names no helper.
func (t *targetLoader) checkTypeIDs() {
	var known []string
	for _, name := range t.helperNames() {
		known = append(known, "%"+name)
	}
	for _, attribute := range slices.Sorted(maps.Keys(t.Attributes)) {
		for i, text := range t.Attributes[attribute] {
			pos := t.top
			if entry := t.chain[0].Types.Find(Registers[i]); entry != nil {
				pos = entry.Pos
			}
			if t.needsType(Registers[i]) {
				t.oneOf("helper", text, pos, known)
			}
		}
	}
}
