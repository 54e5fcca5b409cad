package analysis

import (
	"github.com/isobyte/isobyte/internal/editor"
	"github.com/isobyte/isobyte/ir/text/internal/expand"
	"github.com/isobyte/isobyte/ir/text/internal/syntax"
)

// symbol is something with a name.
type symbol struct {
	name string
	kind editor.Kind
	// in and at are the file and the place of the name. What is built in has none, but a signature and a meaning.
	in                 *document
	at                 syntax.Pos
	signature, meaning string
	// node is the declaration, if it is the name's own. Otherwise role says what the name is, and written
	// is its stated type, if any.
	node    syntax.Node
	role    string
	written *syntax.Type
	local   bool
}

func (d *document) symbol(name *syntax.Name, kind editor.Kind, node syntax.Node) symbol {
	return symbol{name: name.Text, kind: kind, in: d, at: name.Pos, node: node}
}

// part makes a symbol for one of several names that a declaration may have.
func (d *document) part(name *syntax.Name, kind editor.Kind, role string, written *syntax.Type) symbol {
	return symbol{name: name.Text, kind: kind, in: d, at: name.Pos, role: role, written: written}
}

// declared lists what a declaration or a statement names for those around it.
func (d *document) declared(node syntax.Node) (found []symbol) {
	switch n := node.(type) {
	case *syntax.Import:
		s := symbol{name: expand.ImportName(n), kind: editor.File, in: d, at: n.Pos, node: n}
		if n.Alias != nil {
			s.at = n.Alias.Pos
		}
		return []symbol{s}
	case *syntax.Const:
		return []symbol{d.symbol(n.Name, editor.Constant, n)}
	case *syntax.Buffer:
		return []symbol{d.symbol(n.Name, editor.Buffer, n)}
	case *syntax.Temporary:
		return []symbol{d.symbol(n.Name, editor.Buffer, n)}
	case *syntax.Param:
		return []symbol{d.symbol(n.Name, editor.Variable, n)}
	case *syntax.Func:
		return []symbol{d.symbol(n.Name, editor.Function, n)}
	case *syntax.Struct:
		return []symbol{d.symbol(n.Name, editor.Type, n)}
	case *syntax.Var:
		for _, name := range n.Names {
			found = append(found, d.part(name, editor.Variable, "var", n.Type))
		}
	case *syntax.Broken:
		for _, name := range n.Names {
			found = append(found, d.symbol(name, kindDeclaredBy(n.Word), n))
		}
	}
	return found
}

func kindDeclaredBy(word string) editor.Kind {
	switch word {
	case "func", "proc", "kernel", "pipeline":
		return editor.Function
	case "const", "define":
		return editor.Constant
	case "type":
		return editor.Type
	}
	return editor.Variable
}

func (d *document) globals() (found []symbol) {
	for _, decl := range d.outline().Decls {
		found = append(found, d.declared(decl)...)
	}
	return found
}

func (d *document) fields(decl *syntax.Struct) (found []symbol) {
	for _, field := range decl.Fields {
		if !field.Name.Blank() {
			found = append(found, d.part(field.Name, editor.Field, "field", field.Type))
		}
	}
	return found
}

// fieldsOf gives those of the struct with a name.
func (d *document) fieldsOf(name string) []symbol {
	for _, decl := range d.outline().Decls {
		if decl, isStruct := decl.(*syntax.Struct); isStruct && decl.Name.Text == name {
			return d.fields(decl)
		}
	}
	return nil
}

// typeText gives a type as it is written.
func (d *document) typeText(t *syntax.Type) string {
	last := t
	for last.Item != nil {
		last = last.Item
	}
	end, list := last.Pos, tokens(d.outline().Tokens)
	if last.Name != nil {
		end = last.Name.Pos
	}
	return d.between(t.Pos, endOf(list.at(list.from(end))))
}
