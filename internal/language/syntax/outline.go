package syntax

import "slices"

// Outline is what an editor needs of a file, which may be half typed: its tokens, a tree in which a
// Broken stands for each line that does not parse, and where things end.
type Outline struct {
	*File
	// Tokens includes the comments.
	Tokens []Token
	ends   map[Node]Pos
	// unclosed counts the braces that nothing closes.
	unclosed int
	// lastBlock is where the block that ended last began.
	lastBlock Pos
}

// Node is a declaration or a statement.
type Node interface{ Place() Pos }

// Broken is a line that does not parse, with the names that it seems to declare. Only an Outline has any.
type Broken struct {
	Pos
	// Word is the line's first token.
	Word string
	// Names are declared for what follows, and Inner just for the Body.
	Names, Inner []*Name
	// Body is nil unless the line ends with a brace.
	Body *Block
}

func (*Broken) decl() {}
func (*Broken) stmt() {}

// End gives the place of a block's closing brace, or of the token after any other node.
func (o *Outline) End(n Node) Pos { return o.ends[n] }

// ParseOutline reads any normalized text, as far as the limits allow.
func ParseOutline(name, text string) *Outline {
	o := &Outline{ends: map[Node]Pos{}}
	for token := range Tokens(text) {
		if len(o.Tokens) == MaxTokens {
			break
		}
		o.Tokens = append(o.Tokens, token)
		switch token.Text {
		case "{":
			o.unclosed++
		case "}":
			o.unclosed = max(o.unclosed-1, 0)
		}
	}
	p := newParser(name, text, &Budget{})
	p.outline, p.report = o, func(Pos, string, string) {}
	o.File, _ = p.wholeFile()
	return o
}

// ended notes that a node ends at the parser's token, unless it is a block that has said so itself.
func (p *parser) ended(n Node) {
	if p.outline != nil && p.outline.ends[n] == (Pos{}) {
		p.outline.ends[n] = p.token.Pos
	}
}

// endedItem is ended for a whole statement or declaration. One that is unfinished, such as `a :=`, may have
// taken the start of the next line for its own, which it must give back.
func (p *parser) endedItem(n Node) {
	if p.outline == nil {
		return
	}
	if line := n.Place().Line; !p.atEnd() && p.token.Line > line && p.outline.lastBlock.Line < line {
		panic(abandonItem{})
	}
	p.ended(n)
}

// mendedItems is items for an outline. Where one fails, it goes back and keeps what it can of the first line.
func (p *parser) mendedItems(inBlock bool, item func(), keep func(*Broken)) {
	for p.token.Kind != EOF && (!inBlock || !p.is("}") && !p.atNextDeclaration()) {
		if p.atSeparator() {
			p.next()
			continue
		}
		lexer, first, whole := p.lexer, p.token, false
		if p.attempt(func() { item(); whole = true }); whole {
			continue
		}
		failed := p.token.Line
		p.lexer, p.token = lexer, first
		broken := p.salvage()
		for broken.Body == nil && p.token.Line < failed {
			p.next()
		}
		p.ended(broken)
		keep(broken)
	}
}

// atNextDeclaration reports whether a block that lacks its brace should end here.
func (p *parser) atNextDeclaration() bool {
	if p.outline.unclosed == 0 || p.token.Col != 1 || !slices.Contains(DeclarationWords, p.token.Text) {
		return false
	}
	next := p.ahead()
	return next.Kind != Sign || next.Text == "{"
}

// salvage passes a line that does not parse, and reads the block that it opens.
func (p *parser) salvage() *Broken {
	broken := &Broken{Pos: p.token.Pos, Word: p.token.Text}
	var line []Token
	for braces := 0; p.token.Kind != EOF && p.token.Kind != Newline && p.token.Line == broken.Line; p.next() {
		if p.is("{") {
			if next := p.ahead(); next.Line > broken.Line || next.Kind == EOF {
				broken.Body = p.block()
				break
			}
			braces++
		} else if p.is("}") {
			if braces--; braces < 0 && line != nil {
				break
			}
		}
		line = append(line, p.token)
	}
	broken.findNames(line)
	return broken
}

func (b *Broken) findNames(line []Token) {
	upTo := func(sign string) int { return slices.IndexFunc(line, func(t Token) bool { return t.Text == sign }) }
	switch short := upTo(":="); {
	case b.Word == "for", b.Word == "unroll":
		b.Inner = nameList(line[upTo("for")+1:])
	case short > 0 && (b.Word == "if" || b.Word == "switch"):
		b.Inner = nameList(line[1:short])
	case short > 0:
		b.Names = nameList(line[:short])
	case b.Word == "var", b.Word == "temporary", slices.Contains(DeclarationWords, b.Word):
		if b.Names = nameList(line[1:]); b.Body == nil || b.Names == nil {
			return
		}
		// What starts an item in the first parentheses is a parameter.
		for i := upTo("("); i > 0 && i < len(line) && line[i].Text != ")"; i++ {
			if line[i].Text == "(" || line[i].Text == "," {
				b.Inner = append(b.Inner, nameList(line[i+1:min(i+2, len(line))])...)
			}
		}
	}
}

// nameList gives the names, with commas between, that start some tokens.
func nameList(tokens []Token) (names []*Name) {
	for i := 0; i < len(tokens) && tokens[i].Kind == Word && (i == 0 || tokens[i-1].Text == ","); i += 2 {
		names = append(names, &Name{node: node{Pos: tokens[i].Pos}, Text: tokens[i].Text})
	}
	return names
}
