package editor

import (
	"strings"

	"github.com/isobyte/isobyte/internal/language/expand"
	"github.com/isobyte/isobyte/internal/language/syntax"
)

// The most that is shown of a declaration.
const (
	maxLines     = 24
	maxLineBytes = 200
)

// Hover describes the name at a position, and gives that name's range.
func (d *Document) Hover(w Workspace, at Position) (_ Description, _ Range, found bool) {
	c, s := d.lookup(w, at)
	if s == nil {
		return Description{}, Range{}, false
	}
	return c.describe([]symbol{*s})[0], d.span(c.at, c.near(0).Text), true
}

// describe finds the types and values of some symbols with one probe of the locals, and one of the rest.
func (c *cursor) describe(symbols []symbol) []Description {
	facts := make([]expand.Fact, len(symbols))
	for _, local := range []bool{true, false} {
		var exprs []syntax.Expr
		var places []int
		for i, s := range symbols {
			if s.local == local && (s.kind == Constant || s.kind == Variable && s.local && s.written == nil) {
				exprs, places = append(exprs, c.mention(s)), append(places, i)
			}
		}
		if exprs != nil {
			for i, fact := range c.probe(local, exprs...) {
				facts[places[i]] = fact
			}
		}
	}
	described := make([]Description, len(symbols))
	for i, s := range symbols {
		described[i] = Description{Signature: signature(s, facts[i]), Comment: c.comment(s)}
	}
	return described
}

// mention gives an expression for a symbol that the cursor can see.
func (c *cursor) mention(s symbol) syntax.Expr {
	name := &syntax.Name{Text: s.name}
	if s.in != c.doc {
		return &syntax.Selector{X: &syntax.Name{Text: nameOf(c.near(-2))}, Field: name}
	}
	return name
}

func signature(s symbol, fact expand.Fact) string {
	switch node := s.node.(type) {
	case nil:
	case *syntax.Func:
		return clip(s.in.between(node.Pos, node.Body.Pos))
	case *syntax.Broken:
		_, _, line := s.in.split(node.Pos)
		return clip(line)
	case *syntax.Const:
		return constantSignature(s, node, fact)
	default:
		return clip(s.in.between(node.Place(), s.in.lastEnd(node)))
	}
	if s.in == nil {
		return s.signature
	}
	if s.written != nil {
		fact.Type = s.in.typeText(s.written)
	}
	return strings.TrimSpace(s.role + " " + spelled(s.name) + " " + fact.Type)
}

// constantSignature gives the declaration, with a remark of what it does not show.
func constantSignature(s symbol, decl *syntax.Const, fact expand.Fact) string {
	written, remark := clip(s.in.between(decl.Pos, s.in.lastEnd(decl))), fact.Type
	if fact.Value != "" && !strings.HasSuffix(written, "= "+fact.Value) {
		remark += " " + fact.Value
	}
	if remark == "" {
		return written
	}
	return written + " // " + remark
}

// lastEnd gives the end of a node's last token that is no comment.
func (d *Document) lastEnd(node syntax.Node) syntax.Pos {
	list := tokens(d.outline().Tokens)
	last := list.from(d.outline().End(node)) - 1
	for list[last].Kind == syntax.Comment || list[last].Kind == syntax.Newline {
		last--
	}
	return endOf(list[last])
}

func (c *cursor) comment(s symbol) string {
	if decl, isImport := s.node.(*syntax.Import); isImport {
		if file := c.imported(s.in, decl); file != nil {
			return tokens(file.outline().Tokens).heading()
		}
	}
	// A parameter shares its line with what the comment is about.
	if s.in == nil || s.role == "parameter" || s.role == "type parameter" {
		return s.meaning
	}
	return tokens(s.in.outline().Tokens).commentOf(s.at)
}

func clip(code string) string {
	lines := strings.SplitN(code, "\n", maxLines+1)
	if len(lines) > maxLines {
		lines[maxLines] = "…"
	}
	for i, line := range lines {
		if len(line) > maxLineBytes {
			lines[i] = strings.ToValidUTF8(line[:maxLineBytes], "") + "…"
		}
	}
	return strings.Join(lines, "\n")
}
