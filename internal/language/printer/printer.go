// Package printer writes a valid program as text that expands to the same program.
//
// It uses no sugar, and leaves indentation and spacing to package format.
package printer

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/limit"
	numbers "github.com/isobyte/isobyte/internal/base/number"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/generated/operators"
	"github.com/isobyte/isobyte/internal/language/expand"
	"github.com/isobyte/isobyte/internal/language/spelling"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

type printer struct {
	out      []byte
	builtins []string
	ops      map[string]*ir.Op
	results  map[string]ir.Type
	// elements holds the buffers' types, and variables those of the body being written.
	elements, variables map[string]ir.Type
	inFloatCast         bool
	// structNames holds the name under which each struct is declared.
	structNames map[*ir.Struct]string
	errors      ir.ErrorList
}

// Program gives the unformatted text of a program that has been validated.
func Program(program *ir.Program) ([]byte, error) {
	p := &printer{builtins: expand.BuiltinNames(), ops: map[string]*ir.Op{}, results: map[string]ir.Type{}}
	for i := range program.Ops {
		p.ops[program.Ops[i].ID] = &program.Ops[i]
	}
	p.elements, p.variables = map[string]ir.Type{}, map[string]ir.Type{}
	for _, b := range program.Buffers {
		p.elements[b.Name] = b.Element
	}
	p.write("spec ", string(program.Spec), "\n\n")
	p.structs(program.Buffers)
	p.buffers(program.Buffers)
	for i := range program.Ops {
		p.op(&program.Ops[i])
	}
	size := program.WorkgroupSize[:]
	for len(size) > 1 && size[len(size)-1] == 1 {
		size = size[:len(size)-1]
	}
	p.write("\nkernel ", syntax.WorkgroupSize)
	p.list(len(size), func(i int) { p.write(decimal(size[i])) })
	p.block(program.Entry)
	p.write("\n")
	return p.out, p.errors.Err()
}

// full says that the text is past the size that can be read back, which the formatter reports.
func (p *printer) full() bool { return len(p.out) > limit.FileBytes }

func (p *printer) write(parts ...string) {
	for _, part := range parts {
		if !p.full() {
			p.out = append(p.out, part...)
		}
	}
}

func (p *printer) reject(n ir.Node) {
	p.errors.Add(n.Pos(), "the text form cannot write the variant "+source.Quote(n.Variant()), "keep the program as JSON")
}

func (p *printer) name(name string) {
	switch {
	case p.full():
	case syntax.IsIdentifier(name):
		p.write(name)
	default:
		p.write(syntax.Quote(name))
	}
}

// opName quotes an id that would hide a builtin.
func (p *printer) opName(id string) {
	if _, isBuiltin := slices.BinarySearch(p.builtins, id); isBuiltin {
		p.write(syntax.Quote(id))
	} else {
		p.name(id)
	}
}

func (p *printer) list(n int, item func(i int)) {
	p.write("(")
	for i := range n {
		if i > 0 {
			p.write(", ")
		}
		item(i)
	}
	p.write(")")
}

func decimal(n uint32) string { return strconv.FormatUint(uint64(n), 10) }

// number writes counts in decimal, and what is more likely a bit pattern in hexadecimal.
func number(n uint64) string {
	if n < 1<<16-1 || n%1000 == 0 {
		return strconv.FormatUint(n, 10)
	}
	return fmt.Sprintf("0x%X", n)
}

func (p *printer) buffers(buffers []ir.Buffer) {
	inOrder, hosts := true, uint32(0)
	for _, b := range buffers {
		if b.Access.Host() {
			inOrder, hosts = inOrder && b.Binding == hosts, hosts+1
		}
	}
	for _, b := range buffers {
		p.write(spelling.Access(b.Access), " ")
		p.name(b.Name)
		switch element := spelling.Type(b.Element); {
		case b.Access == ir.Constant:
			p.table(b)
		case !b.Access.Host():
			p.write(" [", decimal(b.Count), "]", element)
		case inOrder:
			p.write(" []", element)
		default:
			p.write(" []", element, " binding ", decimal(b.Binding))
		}
		if b.Struct != nil {
			p.write(" holds ")
			p.structName(b.Struct)
		}
		p.write("\n")
	}
}

func (p *printer) table(b ir.Buffer) {
	p.write(" = [", decimal(b.Len()), "]", spelling.Type(b.Element), "{\n")
	for row := range slices.Chunk(b.Values, 8/int(b.Element.Words())) {
		for _, bits := range row {
			p.write(elementText(b.Element, bits), ", ")
		}
		p.write("\n")
	}
	p.write("}")
}

func elementText(element ir.Type, bits uint64) string {
	if element.Narrow() {
		bits = operators.Scalar(form.DecodeOf(element))(bits, 0, 0)
	}
	switch format := element.Value().Format(); {
	case format.Kind == numbers.Unsigned:
		return number(bits)
	case !format.IsFinite(bits) || format.Text(bits) == "-0":
		return floatBits(bits)
	default:
		return format.Text(bits)
	}
}

func (p *printer) op(op *ir.Op) {
	p.write("\nfunc ")
	p.opName(op.ID)
	p.list(len(op.Params), func(i int) {
		p.variables[op.Params[i].Name] = op.Params[i].Type
		p.name(op.Params[i].Name)
		p.write(" ", spelling.Type(op.Params[i].Type))
	})
	p.write(" ", spelling.Type(p.resultOf(op)), " {\n")
	p.statements(op.Body)
	p.write("return ")
	p.expr(op.Result)
	p.write("\n}\n")
}

func (p *printer) block(list []ir.Stmt) {
	p.write(" {\n")
	p.statements(list)
	p.write("}")
}

func (p *printer) statements(list []ir.Stmt) {
	for _, s := range list {
		p.statement(s)
		p.write("\n")
	}
}

func (p *printer) statement(s ir.Stmt) {
	switch s := s.(type) {
	case *ir.Let:
		p.name(s.Name)
		p.write(" := ")
		p.expr(s.Value)
		p.variables[s.Name] = p.typeOf(s.Value, p.variables)
	case *ir.Assign:
		p.name(s.Name)
		p.write(" = ")
		p.expr(s.Value)
	case *ir.Store:
		p.element(s.Buffer, s.Index)
		p.write(" = ")
		p.expr(s.Value)
	case *ir.If:
		p.ifStmt(s)
	case *ir.Loop:
		p.variables[s.Var] = ir.U32
		p.write("for ")
		p.name(s.Var)
		p.write(" in ")
		p.expr(s.From)
		p.write(" .. ")
		p.expr(s.To)
		p.block(s.Body)
	case *ir.Block:
		if s.Debug != nil {
			p.debug(s)
		} else {
			p.block(s.Body)
		}
	case *ir.Return:
		p.write("return")
	case *ir.Barrier:
		p.write("barrier")
	case *ir.Break:
		p.write("break")
	default:
		p.reject(s)
	}
}

func (p *printer) ifStmt(s *ir.If) {
	p.write("if ")
	p.operand(s.Cond, 0, true)
	p.block(s.Then)
	if len(s.Otherwise) == 0 {
		return
	}
	p.write(" else ")
	if next, isIf := s.Otherwise[0].(*ir.If); isIf && len(s.Otherwise) == 1 {
		p.ifStmt(next)
	} else {
		p.block(s.Otherwise)
	}
}
