package editor

import (
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/language/library"
	"github.com/isobyte/isobyte/internal/language/spelling"
	"github.com/isobyte/isobyte/internal/language/syntax"
)

// Definition gives the place that declares the name at a position. For an import it is the start of the file.
func (d *Document) Definition(w Workspace, at Position) (_ Location, found bool) {
	c, s := d.lookup(w, at)
	if s == nil {
		return Location{}, false
	}
	if decl, isImport := s.node.(*syntax.Import); isImport {
		if file := c.imported(s.in, decl); file != nil {
			return Location{Path: file.path, BuiltIn: file.builtIn}, true
		}
		return Location{}, false
	}
	if s.in == nil && slices.Contains(library.PreludeNames(), s.name) {
		// The prelude has a proc for each type.
		s = find(c.libraryFile(library.Prelude).globals(), func(proc symbol) bool { return strings.HasPrefix(proc.name, s.name+"_") })
	}
	if s.in == nil {
		return Location{}, false
	}
	list := tokens(s.in.outline().Tokens)
	return Location{Path: s.in.path, BuiltIn: s.in.builtIn, Range: s.in.span(s.at, list.at(list.from(s.at)).Text)}, true
}

// lookup finds the name at a position, or just before it. The symbol is nil if there is none.
func (d *Document) lookup(w Workspace, position Position) (*cursor, *symbol) {
	list, at := tokens(d.outline().Tokens), d.place(position)
	i := list.from(at)
	if t := list.at(i); t.Pos != at || !isNameOrKeyword(t) && t.Kind != syntax.String {
		i--
	}
	t := list.at(i)
	if !isNameOrKeyword(t) && t.Kind != syntax.String || precedes(endOf(t), at) {
		return nil, nil
	}
	c := d.cursor(w, t.Pos)
	if t.Kind != syntax.String {
		return c, c.resolve(nameOf(t))
	}
	if decl, isImport := c.owner.(*syntax.Import); isImport {
		return c, &d.declared(decl)[0]
	}
	return nil, nil
}

func find(symbols []symbol, wanted func(symbol) bool) *symbol {
	if i := slices.IndexFunc(symbols, wanted); i >= 0 {
		return &symbols[i]
	}
	return nil
}

// resolve chooses among the values, functions, types and words of one name by what stands around it.
func (c *cursor) resolve(name string) *symbol {
	if c.declaring != nil && c.declaring.name == name {
		return c.declaring
	}
	next := c.near(1)
	if key := find(c.keys(), func(s symbol) bool { return s.name == name }); key != nil && next.Text == ":" {
		return key
	}
	named := slices.DeleteFunc(c.candidates(), func(s symbol) bool { return s.name != name })
	preferred := []Kind{Variable, Constant, Buffer, File}
	switch {
	case c.near(0).Pos == c.lineStart().Pos && isNameOrKeyword(next):
		preferred = []Kind{Word}
	case next.Text == "(":
		preferred = []Kind{Function, Type}
	case c.wantsType():
		preferred = []Kind{Type}
		if next.Text == "." {
			preferred = []Kind{File}
		}
	case c.meansBuffer(named):
		preferred = []Kind{Buffer}
	}
	if s := find(named, func(s symbol) bool { return slices.Contains(preferred, s.kind) }); s != nil || len(named) == 0 {
		return s
	}
	return &named[0]
}

// meansBuffer reports whether a name is indexed or measured where it is a kernel's variable and no
// array. Such a variable hides no buffer.
func (c *cursor) meansBuffer(named []symbol) bool {
	measured := c.near(-1).Text == "(" && c.near(1).Text == ")" && (c.near(-2).Text == spelling.Len || c.near(-2).Text == spelling.ByteLen)
	if owner, isFunc := c.owner.(*syntax.Func); isFunc && owner.Role != syntax.NamedKernel {
		return false
	}
	if len(named) < 2 || !named[0].local || !measured && c.near(1).Text != "[" {
		return false
	}
	fact := c.probe(true, &syntax.Name{Text: named[0].name})[0]
	return !fact.IsArray && fact.Struct == ""
}
