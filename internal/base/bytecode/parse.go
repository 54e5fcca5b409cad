package bytecode

import (
	"fmt"
	"slices"
	"strings"
)

// Assemble gives the bytes of a module's text and, if that is wanted, their listing.
func (g *Grammar) Assemble(text string, wantsListing bool) (code, listing []byte, err error) {
	m, err := g.parse(text)
	if err != nil {
		return nil, nil, err
	}
	if code, err = m.code(); err == nil && wantsListing {
		listing = m.listing()
	}
	return code, listing, err
}

// module is parsed text, whose registers have their slots.
type module struct {
	grammar *Grammar
	items   []item
	lines   []string
}

// item is an instruction, or the brace that closes a group.
type item struct {
	mnemonic string
	encoding Encoding
	operands []string
	register *register
	// frame is set on the instruction that opens one.
	frame *frame
	line  int
}

// Words splits a line, and leaves out its comment.
func Words(line string) []string {
	code, _, _ := strings.Cut(line, CommentWord)
	return strings.Fields(code)
}

func (g *Grammar) parse(text string) (*module, error) {
	p := &parser{module: &module{grammar: g, lines: strings.Split(text, "\n")}}
	p.items = make([]item, 0, 3*len(p.lines))
	for ; p.line < len(p.lines); p.line++ {
		if err := p.readLine(Words(p.lines[p.line])); err != nil {
			return nil, p.at(p.line, err)
		}
	}
	if len(p.open) > 0 {
		return nil, p.at(p.items[p.open[0]].line, fmt.Errorf("nothing ends `%s`", p.items[p.open[0]].mnemonic))
	}
	return p.module, nil
}

func (m *module) at(line int, err error) error {
	return fmt.Errorf("in `%s`: %w", strings.TrimSpace(m.lines[line]), err)
}

type parser struct {
	*module
	line int
	// open holds the places in items of the groups and blocks that have not ended.
	open []int
	// frame is nil outside one.
	frame *frame
}

func (p *parser) readLine(words []string) error {
	for len(words) > 0 {
		word := words[0]
		words = words[1:]
		encoding, isMnemonic := p.grammar.Instructions[word]
		switch {
		case word == LocalWord || word == ParameterWord:
			return p.declare(word == ParameterWord, words)
		case word == CloseWord:
			if err := p.end(item{mnemonic: word, line: p.line}); err != nil {
				return err
			}
			continue
		case !isMnemonic:
			get := p.grammar.Get
			if err := p.add(item{mnemonic: get, encoding: p.grammar.Instructions[get], operands: []string{word}, line: p.line}); err != nil {
				return err
			}
			continue
		}
		count := encoding.Words()
		if len(words) < count {
			return fmt.Errorf("`%s` takes %d operands", word, count)
		}
		if err := p.add(item{mnemonic: word, encoding: encoding, operands: words[:count], line: p.line}); err != nil {
			return err
		}
		words = words[count:]
	}
	return nil
}

func (p *parser) declare(isParameter bool, words []string) error {
	if p.frame == nil || len(words) < 2 || p.grammar.Instructions[words[0]] == nil {
		return fmt.Errorf("a declaration stands in a frame, and has a type and a name")
	}
	for _, name := range words[1:] {
		if p.frame.byName[name] != nil || p.grammar.Instructions[name] != nil {
			return fmt.Errorf("the name `%s` is taken", name)
		}
		r := &register{name: name, kind: words[0], isParameter: isParameter, start: len(p.items), end: len(p.items)}
		p.frame.byName[name], p.frame.registers = r, append(p.frame.registers, r)
	}
	return nil
}

func (p *parser) add(in item) error {
	operands := in.operands
	for _, part := range in.encoding {
		switch kind := part.Kind; {
		case kind == End:
			return p.end(in)
		case kind == Register:
			if p.frame == nil || p.frame.byName[operands[0]] == nil {
				return fmt.Errorf("`%s` is no instruction, and no register that is declared", operands[0])
			}
			in.register = p.frame.byName[operands[0]]
			p.keepAlive(in.register)
		case kind.IsGroup() && operands[0] != OpenWord:
			return fmt.Errorf("`%s` is not followed by `%s`", in.mnemonic, OpenWord)
		case kind == Frame && p.frame != nil:
			return fmt.Errorf("`%s` stands within a frame", in.mnemonic)
		case kind == Frame:
			p.frame = &frame{byName: map[string]*register{}, loopEnds: map[int]int{}}
			in.frame = p.frame
		}
		if part.Kind.TakesWord() {
			operands = operands[1:]
		}
	}
	if in.opens() {
		p.open = append(p.open, len(p.items))
	}
	p.items = append(p.items, in)
	return nil
}

func (in *item) opensGroup() bool {
	return len(in.encoding) > 0 && in.encoding[len(in.encoding)-1].Kind.IsGroup()
}

func (in *item) opens() bool {
	return in.opensGroup() || slices.ContainsFunc(in.encoding, func(p Part) bool { return p.Kind == Block || p.Kind == Loop || p.Kind == Branch })
}

// keepAlive notes a use. A register from outside a loop must last for all its passes.
func (p *parser) keepAlive(r *register) {
	r.end = len(p.items)
	first, _ := slices.BinarySearch(p.open, r.start)
	for _, place := range p.open[first:] {
		if p.items[place].encoding.Has(Loop) {
			r.loop = place
			return
		}
	}
}

// end closes the innermost group or block.
func (p *parser) end(in item) error {
	last := len(p.open) - 1
	if last < 0 || p.items[p.open[last]].opensGroup() != (in.mnemonic == CloseWord) {
		return fmt.Errorf("`%s` has nothing to end", in.mnemonic)
	}
	start := p.open[last]
	p.open = p.open[:last]
	switch opener := p.items[start]; {
	case opener.frame != nil:
		p.frame.giveSlots()
		p.frame = nil
	case p.frame != nil && opener.encoding.Has(Loop):
		p.frame.loopEnds[start] = len(p.items)
	}
	p.items = append(p.items, in)
	return nil
}
