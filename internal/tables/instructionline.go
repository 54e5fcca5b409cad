package tables

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/isobyte/isobyte/internal/base/asm"
	"github.com/isobyte/isobyte/internal/base/source"
)

var (
	assemblyToken = regexp.MustCompile(`"[^"]*"|;.*|[^\s;]+`)
	idToken       = regexp.MustCompile(`^%([A-Za-z]\w*)(?:\$(id|loop))?$`)
	// numberPlaceholders stand for numbers, and textPlaceholders for nothing that a word can hold.
	numberPlaceholders = []string{"size", "size_x", "size_y", "size_z", "parameter_slot", "parameter_words", "parameter_quads", "parameter_bytes", "n", "slot", "position", "count", "bytes", "offset", "scratch_bytes"}
	textPlaceholders   = []Segment{{Name: "entry"}, {Name: "id"}, {Name: "loop"}, {Name: "n", Field: "letter"}, {Name: "n", Field: "literal"}, {Name: "preambles"}}
	// quadStrides gives the placeholders that count through the parameter block, each with its step.
	quadStrides       = map[string]uint32{"$quad": 1, "${quad.bytes}": 16}
	wholePlaceholders = []string{"body", "then", "otherwise", "each"}
)

// lineReader reads one line: [@section] [result =] mnemonic operands [; comment].
type lineReader struct {
	*targetLoader
	pos  source.Pos
	self string
}

func (r *lineReader) fail(fix, format string, args ...any) {
	r.faults.Add(r.pos, fmt.Sprintf(format, args...), fix)
}

func (r *lineReader) read(line string) (in Instruction, ok bool) {
	tokens := slices.DeleteFunc(assemblyToken.FindAllString(line, -1), func(token string) bool { return token[0] == ';' })
	if len(tokens) == 0 {
		return in, false
	}
	in = Instruction{Text: strings.Join(tokens, " "), Pos: r.pos, Result: -1}
	if whole := r.placeholder(tokens[0]); len(tokens) == 1 && slices.Contains(wholePlaceholders, whole.Name) {
		in.Whole = whole
		return in, true
	}
	if section, ok := strings.CutPrefix(tokens[0], "@"); ok && len(tokens) > 1 {
		r.oneOf("section", section, r.pos, r.Grammar.Sections)
		in.Section, tokens = section, tokens[1:]
	}
	result := ""
	if len(tokens) > 2 && tokens[1] == "=" {
		result, tokens = tokens[0], tokens[2:]
	}
	if !r.oneOf("instruction", tokens[0], r.pos, r.Grammar.Mnemonics()) {
		return in, false
	}
	opcode := r.Grammar.Opcodes[slices.IndexFunc(r.Grammar.Opcodes, func(e asm.Entry) bool { return e.Name == tokens[0] })]
	if in.Mnemonic, in.Opcode = opcode.Name, opcode.Code; in.Section == "" {
		in.Section = r.Grammar.Homes[opcode.Name]
	}
	if slices.ContainsFunc(opcode.Operands, asm.Kind.Defines) != (result != "") {
		r.fail("write `ID = ` before just the instructions that have a result", "`%s` takes the operands %v", opcode.Name, opcode.Operands)
		return in, false
	}
	if !r.readOperands(&in, opcode, result, tokens[1:]) {
		return in, false
	}
	if in.EachQuad() && result != "" {
		r.fail("use `$quad` only in an instruction without a result", "`%s` would be defined once for each quad", result)
	}
	return in, true
}

func (r *lineReader) readOperands(in *Instruction, opcode asm.Entry, result string, tokens []string) bool {
	for kinds := opcode.Operands; len(tokens) > 0 || len(kinds) > 0 && !kinds[0].Repeats(); {
		if len(kinds) == 0 || len(tokens) == 0 && !kinds[0].Defines() {
			r.fail(fmt.Sprintf("give it %v", opcode.Operands), "`%s` has the wrong number of operands", opcode.Name)
			return false
		}
		kind := kinds[0]
		if !kind.Repeats() {
			kinds = kinds[1:]
		}
		if kind.Defines() {
			operand := r.result(result)
			in.Result, in.Unique, in.Operands = len(in.Operands), kind == asm.Unique && operand.Kind == LocalOperand, append(in.Operands, operand)
			continue
		}
		token, perQuad := strings.CutSuffix(tokens[0], "*quads")
		token, ifUsed := strings.CutSuffix(token, "?")
		operand, further := r.operand(kind, token)
		operand.PerQuad, operand.IfUsed = perQuad, ifUsed
		if ifUsed && (operand.Kind != HelperOperand || perQuad || !kind.Repeats() || in.Unique || len(tokens) > 1 && !strings.HasSuffix(tokens[1], "?")) {
			r.fail("put `?` only after helpers that end a list of ids", "`%s` cannot leave out %s", opcode.Name, token)
		}
		if perQuad && !kind.Repeats() {
			r.fail("remove `*quads`", "`%s` takes one such operand", opcode.Name)
		}
		if isList(operand) && (slices.ContainsFunc(in.Operands, isList) || operand.Kind == StringOperand && in.Unique || operand.Kind != StringOperand && len(tokens) > 1) {
			r.fail("remove it", "`%s` cannot take %s", opcode.Name, tokens[0])
		}
		in.Operands, kinds, tokens = append(in.Operands, operand), slices.Concat(further, kinds), tokens[1:]
	}
	return true
}

// placeholder gives the zero Segment unless the token is one placeholder.
func (r *lineReader) placeholder(token string) Segment {
	line := ParseTemplate(token, r.pos).Lines[0]
	if len(line) != 1 || line[0].Name == "" {
		return Segment{}
	}
	if r.self != "" {
		r.fail("move the line into a row", "a helper cannot use `%s`", token)
	}
	return line[0]
}

func (r *lineReader) result(token string) Operand {
	operand, _ := r.operand(asm.ID, token)
	if operand.Kind != LocalOperand && !slices.Contains([]string{"r", "buffer", "id"}, operand.Placeholder.Name) {
		r.fail("write $r, $buffer, or a %name that no helper has", "`%s` cannot be a result", token)
	}
	return operand
}

// operand reads a token. An enumerant may bring further operands.
func (r *lineReader) operand(kind asm.Kind, token string) (operand Operand, further []asm.Kind) {
	word, enum := kind.Split()
	if word == asm.String {
		return r.text(token), nil
	}
	if word == asm.ID {
		operand.Kind = ConstantOperand
	}
	if stride, ok := quadStrides[token]; ok {
		operand.QuadStride = stride
		return operand, nil
	}
	operand.Placeholder = r.placeholder(token)
	name := operand.Placeholder.Name
	number, notNumber := strconv.ParseUint(token, 0, 32)
	switch id := idToken.FindStringSubmatch(token); {
	case slices.Contains(textPlaceholders, operand.Placeholder) || slices.Contains(wholePlaceholders, name) || name == "values" && !kind.Repeats():
		r.fail("use a placeholder that stands for one id or number", "`%s` cannot stand here", token)
	case slices.Contains(numberPlaceholders, name):
	case name != "" && word == asm.ID:
		operand.Kind = PlaceholderOperand
	case id != nil && word == asm.ID:
		return r.id(id[1], id[2]), nil
	case enum != "":
		operand.Value, further = r.enumerants(enum, token)
	case notNumber == nil:
		operand.Value = uint32(number)
	default:
		r.fail("write a 32-bit number; an id may also be a %name or a placeholder", "`%s` is no %s", token, word)
	}
	return operand, further
}

func (r *lineReader) id(name, key string) Operand {
	switch {
	case key != "":
		if r.self != "" {
			r.fail("move the line into a row", "a helper cannot use `$%s`", key)
		}
		return Operand{Kind: KeyedOperand, Name: name, Placeholder: Segment{Name: key}}
	case name != r.self && slices.Contains(r.helperNames(), name):
		return Operand{Kind: HelperOperand, Name: name}
	}
	return Operand{Kind: LocalOperand, Name: name}
}

func (r *lineReader) text(token string) Operand {
	if len(token) < 2 || token[0] != '"' || token[len(token)-1] != '"' {
		r.fail("put it in double quotes", "`%s` is no string", token)
		return Operand{}
	}
	text := token[1 : len(token)-1]
	placeholder := r.placeholder(text)
	if strings.Contains(text, "$") && !slices.Contains([]string{"entry", "r", "buffer"}, placeholder.Name) {
		r.fail(`write plain text, "$entry", "$r" or "$buffer"`, "the string %s has a placeholder that is no name", token)
	}
	return Operand{Kind: StringOperand, Name: text, Placeholder: placeholder}
}

// enumerants reads names of one enum, joined by |.
func (r *lineReader) enumerants(enum, token string) (value uint32, further []asm.Kind) {
	var known []string
	for _, entry := range r.Grammar.Enums[enum] {
		known = append(known, entry.Name)
	}
	for name := range strings.SplitSeq(token, "|") {
		if r.oneOf(enum, name, r.pos, known) {
			entry := r.Grammar.Enums[enum][slices.Index(known, name)]
			value, further = value|entry.Code, append(further, entry.Operands...)
		}
	}
	return value, further
}

// isList reports whether an operand may take several words. An instruction can hold one such.
func isList(operand Operand) bool {
	return operand.Kind == StringOperand || operand.Placeholder.Name == "values" || operand.PerQuad
}
