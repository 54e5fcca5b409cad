package printer

import (
	"fmt"
	"strconv"

	"github.com/isobyte/isobyte/internal/language/spelling"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// structs declares the structs that the buffers hold. Equal ones share a declaration, and unequal
// ones of one name get a number.
func (p *printer) structs(buffers []ir.Buffer) {
	p.structNames = map[*ir.Struct]string{}
	byContents, taken := map[string]string{}, map[string]bool{}
	var declare func(s *ir.Struct)
	declare = func(s *ir.Struct) {
		if s == nil || p.structNames[s] != "" {
			return
		}
		described := strconv.AppendQuote(nil, s.Name)
		for _, field := range s.Fields {
			declare(field.Struct)
			described = fmt.Appendf(described, " %q %v %s %q", field.Name, field.Lengths, field.Type, p.structNames[field.Struct])
		}
		contents := string(described)
		if p.structNames[s] = byContents[contents]; p.structNames[s] != "" {
			return
		}
		name := s.Name
		for n := len(taken) + 1; taken[name]; n++ {
			name = s.Name + "_" + strconv.Itoa(n)
		}
		p.structNames[s], byContents[contents], taken[name] = name, name, true
		p.structDecl(s)
	}
	for _, b := range buffers {
		declare(b.Struct)
	}
}

func (p *printer) structDecl(s *ir.Struct) {
	p.write("type ")
	p.structName(s)
	p.write(" struct {\n")
	for _, field := range s.Fields {
		if field.Name == "_" {
			p.write("_")
		} else {
			p.name(field.Name)
		}
		p.write(" ")
		for _, length := range field.Lengths {
			p.write("[", decimal(length), "]")
		}
		if field.Struct != nil {
			p.structName(field.Struct)
		} else {
			p.write(spelling.Type(field.Type))
		}
		p.write("\n")
	}
	p.write("}\n\n")
}

// structName quotes a name that is also a built-in type's.
func (p *printer) structName(s *ir.Struct) {
	if name := p.structNames[s]; spelling.Types[name] != "" {
		p.write(syntax.Quote(name))
	} else {
		p.name(name)
	}
}
