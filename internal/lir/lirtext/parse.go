package lirtext

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/lir"
)

// Parse reads what Print writes into empty code, and skips comments that start with //. It checks
// only the syntax, so that the verifier can be tested on what it reads.
func Parse(text string, code *lir.Code) error {
	p := &parser{code: code, lines: strings.Split(text, "\n"), results: map[string]*lir.Instr{}, buffers: map[string]*lir.Buffer{}}
	body, end := p.block()
	if end != "" {
		p.fail("`%s` closes nothing", end)
	}
	code.Body = body
	return p.err
}

type parser struct {
	code  *lir.Code
	lines []string
	// line counts the lines that have been read.
	line    int
	results map[string]*lir.Instr
	buffers map[string]*lir.Buffer
	err     error
}

func (p *parser) fail(format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf("line %d: %s", p.line, fmt.Sprintf(format, args...))
	}
}

// block reads up to a line that starts with a brace, and gives that line too.
func (p *parser) block() (block []*lir.Instr, end string) {
	for p.line < len(p.lines) && p.err == nil {
		text, _, _ := strings.Cut(p.lines[p.line], "//")
		p.line++
		switch words := strings.Fields(text); {
		case len(words) == 0:
		case words[0] == "}":
			return block, strings.Join(words, " ")
		case words[0] == "workgroup" && len(words) == 4:
			for axis, size := range words[1:] {
				p.code.Size[axis] = uint32(p.number(size, 32))
			}
		case words[0] == "buffer" && len(words) >= 4:
			p.declare(words[1:])
		default:
			block = append(block, p.instruction(words))
		}
	}
	return block, ""
}

func (p *parser) number(word string, bits int) uint64 {
	n, err := strconv.ParseUint(word, 0, bits)
	if err != nil {
		p.fail("`%s` is no number of %d bits", word, bits)
	}
	return n
}

func (p *parser) class(name string) lir.Class {
	class, known := lir.ClassNamed(name)
	if !known {
		p.fail("unknown class `%s`", name)
	}
	return class
}

// cutClass undoes withClass.
func (p *parser) cutClass(word string) (string, lir.Class) {
	text, class, given := strings.Cut(word, ":")
	if !given {
		return text, lir.Word
	}
	return text, p.class(class)
}

// nameOf undoes printer.unique.
func nameOf(word string) string {
	name, _, _ := strings.Cut(strings.TrimLeft(word, "%@"), ".")
	return strings.TrimLeftFunc(name, unicode.IsDigit)
}

func setFlag(flags []flag, word string) (found bool) {
	for _, f := range flags {
		if f.word == word {
			*f.field = true
			return true
		}
	}
	return false
}

func (p *parser) declare(words []string) {
	buffer := &lir.Buffer{Name: nameOf(words[0]), Access: variant.Access(words[1]), Element: p.class(words[2])}
	if !buffer.Access.Known() {
		p.fail("unknown access mode `%s`", words[1])
	}
	p.buffers[words[0]] = p.code.AddBuffer(buffer)
	for _, word := range words[3:] {
		key, value, _ := strings.Cut(word, "=")
		switch key {
		case "slot":
			buffer.Slot = uint32(p.number(value, 32))
		case "count":
			buffer.Count = uint32(p.number(value, 32))
		case "narrow":
			buffer.Narrow = p.class(value)
		default:
			isFlag := setFlag(bufferFlags(buffer), word)
			if !isFlag {
				buffer.Values = append(buffer.Values, p.number(word, 64))
			}
		}
	}
}

func (p *parser) instruction(words []string) *lir.Instr {
	in := p.code.New(lir.Pure, lir.Void)
	result := ""
	if len(words) > 2 && words[1] == "=" {
		result, in.Class = p.cutClass(words[0])
		in.Name = nameOf(result)
		words = words[2:]
	}
	p.operation(in, words[0])
	operands := words[1:]
	if in.IsNest() {
		if words[len(words)-1] != "{" {
			p.fail("the line must end with {")
			return in
		}
		operands = operands[:len(operands)-1]
	}
	for _, word := range operands {
		p.operand(in, word)
	}
	if result != "" && p.results[result] != nil {
		p.fail("`%s` is defined twice", result)
	}
	p.results[result] = in
	if in.IsNest() {
		p.blocks(in)
	}
	return in
}

// operation sets the op and the form from the name of either. A form's row is named after its op.
func (p *parser) operation(in *lir.Instr, name string) {
	row, _, _ := strings.Cut(name, ".")
	op, isOp := lir.OpNamed(row)
	id := form.Named(name)
	switch {
	case id == form.Break || id == form.Exit:
		in.Op, in.Form = lir.Exit, id
	case id == form.LoadSpilled || id == form.LoadOutlined || id == form.LoadAt:
		in.Op, in.Form = lir.Load, id
	case id == form.StoreAt:
		in.Op, in.Form = lir.Store, id
	case id == form.WorkgroupBarrier:
		in.Op, in.Form = lir.Barrier, id
	case isOp && name == row:
		in.Op = op
	case id == form.None:
		p.fail("unknown instruction `%s`", name)
	case isOp:
		in.Op, in.Form = op, id
	default:
		in.Form = id
	}
}

func (p *parser) operand(in *lir.Instr, word string) {
	isFlag := setFlag(instrFlags(in), word)
	switch {
	case isFlag:
	case p.buffers[word] != nil:
		in.Buffer = p.buffers[word]
	case p.results[word] != nil:
		in.Args = append(in.Args, p.results[word])
	case word[0] == '@' || word[0] == '%':
		p.fail("`%s` is not defined", word)
	case word[0] == '#':
		in.N = p.number(word[1:], 64)
	case word == "true" || word == "false":
		in.Args = append(in.Args, p.code.Truth(word == "true"))
	default:
		digits, class := p.cutClass(word)
		if !class.HasConstants() {
			p.fail("there is no constant of the class %s", class)
			return
		}
		in.Args = append(in.Args, p.code.Const(class, p.number(digits, 32*class.Words())))
	}
}

func (p *parser) blocks(nest *lir.Instr) {
	var end string
	nest.Body, end = p.block()
	if end == "} else {" {
		nest.Else, end = p.block()
	}
	if end != "}" {
		p.fail("a } is missing")
	}
}
