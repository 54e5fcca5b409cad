package editor

import (
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/language/expand"
	"github.com/isobyte/isobyte/internal/language/spelling"
	"github.com/isobyte/isobyte/internal/language/syntax"
)

// cursor is the place of a name, written or yet to be.
type cursor struct {
	*reader
	*scope
	tokens tokens
	// index is that of the name's token, or of the token after the place.
	index int
}

func (d *Document) cursor(w Workspace, start syntax.Pos) *cursor {
	list := tokens(d.outline().Tokens)
	return &cursor{reader: d.reader(w), scope: scopeAt(d, start), tokens: list, index: list.from(start)}
}

// near gives a token on the cursor's line, by its distance from the name.
func (c *cursor) near(distance int) syntax.Token { return c.tokens.onLine(c.index+distance, c.at.Line) }

// probe finds what expressions are at the cursor. Unless they need the locals, those are left out.
func (c *cursor) probe(needLocals bool, exprs ...syntax.Expr) []expand.Fact {
	site := expand.Site{File: c.doc.outline().File, Owner: c.owner, Import: c.tree}
	if needLocals {
		site.Scopes = c.statements
	}
	return expand.Probe(site, exprs)
}

// candidates lists what the name may stand for. An earlier symbol hides a later one.
func (c *cursor) candidates() []symbol {
	if c.near(-1).Text == "." {
		return c.members()
	}
	visible := slices.Clone(c.locals)
	slices.Reverse(visible)
	return slices.Concat(visible, c.doc.globals(), builtIns())
}

// wantsType reports whether only a type, or the import of one, can stand here.
func (c *cursor) wantsType() bool {
	first := 0
	if c.near(-1).Text == "." {
		first = -2
	}
	before := c.near(first - 1)
	if before.Text == ")" {
		// Elsewhere a grid or a workgroup size follows.
		return !c.inBody && slices.Contains([]string{"func", "proc", "pipeline"}, c.lineStart().Text)
	}
	_, inStruct := c.owner.(*syntax.Struct)
	word := c.near(first - 2).Text
	switch {
	case !isName(before):
		return before.Text == "]" && !c.inLoopHeader()
	case c.inBody:
		return word == "var" || word == "const" || word == "," && c.lineStart().Text == "var"
	case inStruct:
		return word != "type"
	}
	return !leadsValue(before) && !slices.Contains([]string{"", "kernel", "pipeline", "type"}, word)
}

func (c *cursor) lineStart() syntax.Token {
	return c.tokens.at(c.tokens.from(syntax.Pos{Line: c.at.Line}))
}

func (c *cursor) inLoopHeader() bool {
	return c.lineStart().Text == "for" || c.lineStart().Text == "unroll"
}

// members lists what may follow the dot before the cursor.
func (c *cursor) members() []symbol {
	last := c.index - 2
	if base := c.near(-2); !endsOperand(base) {
		return nil
	} else if slices.Contains(syntax.IDWords, base.Text) {
		return lanes(3, "axis", "u32")
	}
	first := c.tokens.chainStart(last)
	base := c.tokens.expr(first, last)
	if base == nil {
		return nil
	}
	if name, isName := base.(*syntax.Name); isName {
		if file := c.importNamed(name.Text); file != nil {
			return slices.DeleteFunc(file.globals(), func(s symbol) bool { return s.kind == File })
		}
	}
	switch fact := c.probe(true, base)[0]; {
	case fact.StructIsBuiltIn:
		return c.libraryFile(strings.TrimSuffix(fact.StructFile, ".iso")).fieldsOf(fact.Struct)
	case fact.Struct != "" && fact.StructFile == c.doc.path:
		return c.doc.fieldsOf(fact.Struct)
	case fact.Struct != "":
		return c.files[fact.StructFile].fieldsOf(fact.Struct)
	case fact.Lanes > 0:
		return lanes(fact.Lanes, "lane", fact.Lane)
	}
	return opsUnder(c.doc.between(c.tokens[first].Pos, c.at))
}

func lanes(count int, role, of string) (found []symbol) {
	for _, letter := range spelling.Lanes[:count] {
		found = append(found, symbol{name: string(letter), kind: Field, signature: role + " " + string(letter) + " " + of})
	}
	return found
}

// importNamed gives the file that a name stands for at the cursor, or nil.
func (c *cursor) importNamed(name string) *Document {
	if c.inBody && slices.ContainsFunc(c.locals, func(s symbol) bool { return s.name == name }) {
		return nil
	}
	for _, decl := range imports(c.doc) {
		if expand.ImportName(decl) == name {
			return c.imported(c.doc, decl)
		}
	}
	return nil
}

// keys lists the fields of the struct in whose literal the cursor starts an element.
func (c *cursor) keys() []symbol {
	before := c.index - 1
	for c.tokens.at(before).Kind == syntax.Comment {
		before--
	}
	brace := c.tokens.opener(c.index)
	if sign := c.tokens.at(before).Text; sign != "{" && sign != "," || c.tokens.at(brace).Text != "{" {
		return nil
	}
	// The elements of an array's literal may leave their type out.
	levels := 0
	for brace > 0 && (c.tokens[brace-1].Text == "{" || c.tokens[brace-1].Text == ",") {
		brace, levels = c.tokens.opener(brace), levels+1
	}
	if !isName(c.tokens.at(brace-1)) || c.opensBlock(brace) {
		return nil
	}
	in, first := c.doc, brace-1
	if c.tokens.at(brace-2).Text == "." {
		in, first = c.importNamed(nameOf(c.tokens.at(brace-3))), brace-3
	}
	if isArray := c.tokens.at(first-1).Text == "]"; in == nil || isArray != (levels > 0) {
		return nil
	}
	return in.fieldsOf(nameOf(c.tokens[brace-1]))
}

// opensBlock reports whether a brace is that of a body, whose result type may stand before it.
func (c *cursor) opensBlock(brace int) bool {
	owner, isFunc := c.owner.(*syntax.Func)
	return isFunc && owner.Body.Pos == c.tokens[brace].Pos
}
