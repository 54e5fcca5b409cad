package editor

import (
	"github.com/isobyte/isobyte/internal/language/expand"
	"github.com/isobyte/isobyte/internal/language/syntax"
)

// symbol is something with a name.
type symbol struct {
	name string
	kind Kind
	// in and at are the file and the place of the name. What is built in has none, but a signature and a meaning.
	in                 *Document
	at                 syntax.Pos
	signature, meaning string
	// node is the declaration, if it is the name's own. Otherwise role says what the name is, and written
	// is its stated type, if any.
	node    syntax.Node
	role    string
	written *syntax.Type
	local   bool
}

func (d *Document) symbol(name *syntax.Name, kind Kind, node syntax.Node) symbol {
	return symbol{name: name.Text, kind: kind, in: d, at: name.Pos, node: node}
}

// part makes a symbol for one of several names that a declaration may have.
func (d *Document) part(name *syntax.Name, kind Kind, role string, written *syntax.Type) symbol {
	return symbol{name: name.Text, kind: kind, in: d, at: name.Pos, role: role, written: written}
}

// declared lists what a declaration or a statement names for those around it.
func (d *Document) declared(node syntax.Node) (found []symbol) {
	switch n := node.(type) {
	case *syntax.Import:
		s := symbol{name: expand.ImportName(n), kind: File, in: d, at: n.Pos, node: n}
		if n.Alias != nil {
			s.at = n.Alias.Pos
		}
		return []symbol{s}
	case *syntax.Const:
		return []symbol{d.symbol(n.Name, Constant, n)}
	case *syntax.Buffer:
		return []symbol{d.symbol(n.Name, Buffer, n)}
	case *syntax.Temporary:
		return []symbol{d.symbol(n.Name, Buffer, n)}
	case *syntax.Param:
		return []symbol{d.symbol(n.Name, Variable, n)}
	case *syntax.Func:
		return []symbol{d.symbol(n.Name, Function, n)}
	case *syntax.Struct:
		return []symbol{d.symbol(n.Name, Type, n)}
	case *syntax.Var:
		for _, name := range n.Names {
			found = append(found, d.part(name, Variable, "var", n.Type))
		}
	case *syntax.Broken:
		for _, name := range n.Names {
			found = append(found, d.symbol(name, kindDeclaredBy(n.Word), n))
		}
	}
	return found
}

func kindDeclaredBy(word string) Kind {
	switch word {
	case "func", "proc", "kernel", "pipeline":
		return Function
	case "const", "define":
		return Constant
	case "type":
		return Type
	}
	return Variable
}

func (d *Document) globals() (found []symbol) {
	for _, decl := range d.outline().Decls {
		found = append(found, d.declared(decl)...)
	}
	return found
}

func (d *Document) fields(decl *syntax.Struct) (found []symbol) {
	for _, field := range decl.Fields {
		if !field.Name.Blank() {
			found = append(found, d.part(field.Name, Field, "field", field.Type))
		}
	}
	return found
}

// fieldsOf gives those of the struct with a name.
func (d *Document) fieldsOf(name string) []symbol {
	for _, decl := range d.outline().Decls {
		if decl, isStruct := decl.(*syntax.Struct); isStruct && decl.Name.Text == name {
			return d.fields(decl)
		}
	}
	return nil
}

// typeText gives a type as it is written.
func (d *Document) typeText(t *syntax.Type) string {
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
