package audit

import (
	_ "embed"
	"errors"
	"slices"

	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/text"
	"github.com/isobyte/isobyte/lower"
)

//go:embed examples.iso
var examplesSource []byte

// example is a small program, and a target's code for it.
type example struct {
	program *ir.Program
	code    string
	used    []lower.Use
}

// gallery finds examples on one target, with some features or none.
type gallery struct {
	target   lower.Target
	features feature.Set
	// written holds those of examples.iso that the target takes, the plainest first.
	written []*example
}

// writtenPrograms makes a program of each block in the kernel of examples.iso.
func writtenPrograms() (programs []*ir.Program, err error) {
	all, err := text.Parse("examples.iso", examplesSource)
	if err != nil {
		return nil, err
	}
	for _, s := range all.Entry {
		if block, ok := s.(*ir.Block); ok {
			programs = append(programs, smallProgram(all, block.Body...))
		}
	}
	return append(programs, literalPrograms()...), nil
}

// literalPrograms stores a literal of each type that has them, so that a new type needs no block.
func literalPrograms() (programs []*ir.Program) {
	for _, of := range variant.Types() {
		if !of.HasValues() || of.Lanes() != 1 {
			continue
		}
		whole := &ir.Program{WorkgroupSize: [3]uint32{1, 1, 1}, Buffers: []ir.Buffer{{Name: "out", Access: ir.ReadWrite, Element: of}}}
		programs = append(programs, smallProgram(whole, ir.NewStore("out", ir.NewLitU32(0), variant.NewLiteral(of, 0, ir.Pos{}))))
	}
	return programs
}

// smallProgram gives a program another body, and keeps only the buffers and ops that it names.
func smallProgram(whole *ir.Program, body ...ir.Stmt) *ir.Program {
	named, called := map[string]bool{}, map[string]bool{}
	ir.Walk(ir.NewBlock(body...), func(n ir.Node) {
		if name, ok := variant.BufferOf(n); ok {
			named[name] = true
		} else if call, ok := n.(*ir.Call); ok {
			called[call.OpID] = true
		}
	})
	p := &ir.Program{Spec: ir.Latest, WorkgroupSize: whole.WorkgroupSize, Entry: body}
	p.Ops = slices.DeleteFunc(slices.Clone(whole.Ops), func(op ir.Op) bool { return !called[op.ID] })
	for _, buffer := range whole.Buffers {
		if named[buffer.Name] {
			buffer.Binding = uint32(len(p.Buffers))
			p.Buffers = append(p.Buffers, buffer)
		}
	}
	return p
}

func newGallery(target lower.Target, features feature.Set, written []*ir.Program) (*gallery, error) {
	g := &gallery{target: target, features: features}
	for _, p := range written {
		e, err := g.lower(p)
		if err != nil {
			return nil, err
		}
		if e != nil {
			g.written = append(g.written, e)
		}
	}
	return g, nil
}

// lower gives nil for a program that the target rejects. It keeps the guards, which rows are about.
func (g *gallery) lower(p *ir.Program) (*example, error) {
	result, err := lower.Lower(p, g.target, lower.Options{NoOptimize: true, Listing: true, Features: g.features})
	if _, rejected := errors.AsType[*ir.UnsupportedError](err); rejected {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return &example{p, string(result.Listing), result.Used}, nil
}

// find gives an example of a form, or nil when no small program reaches it.
func (g *gallery) find(id form.ID) (*example, error) {
	switch info := form.Describe(id); {
	case info.Kind == kind.Element:
		return g.lower(copyProgram(ir.Type(info.Variant)))
	case info.Kind.IsPure() || info.Kind == kind.Atomic:
		return g.lower(operatorProgram(info))
	}
	i := slices.IndexFunc(g.written, func(e *example) bool {
		return slices.ContainsFunc(e.used, func(use lower.Use) bool { return use.Form == id })
	})
	if i < 0 {
		return nil, nil
	}
	return g.written[i], nil
}

// operatorProgram stores what an operator, cast, atomic or library op gives for loaded operands.
func operatorProgram(info *catalog.Info) *ir.Program {
	var buffers []ir.Buffer
	var operands []ir.Expr
	for i, of := range info.Operands {
		name := string(rune('a' + i))
		buffers = append(buffers, ir.Buffer{Name: name, Access: ir.ReadOnly, Element: of})
		operands = append(operands, ir.NewLoad(name, ir.NewLitU32(0)))
	}
	var value ir.Expr
	if info.Kind == kind.Atomic {
		// The first operand is the element itself.
		buffers[0].Access = info.Memory
		if !buffers[0].Access.Host() {
			buffers[0].Count = 1
		}
		atomic := ir.NewAtomic(ir.AtomicOp(info.Row), buffers[0].Name, ir.NewLitU32(0), operands[1])
		if atomic.Op.Compares() {
			atomic.Expected = operands[2]
		}
		value = atomic
	} else {
		value = info.Apply(operands...)
	}
	buffers = append(buffers, ir.Buffer{Name: "out", Access: ir.ReadWrite, Element: info.Result})
	return smallProgram(&ir.Program{WorkgroupSize: [3]uint32{1, 1, 1}, Buffers: buffers}, ir.NewStore("out", ir.NewLitU32(0), value))
}

// copyProgram loads one element of a type, and stores it.
func copyProgram(of ir.Type) *ir.Program {
	buffers := []ir.Buffer{{Name: "a", Access: ir.ReadOnly, Element: of}, {Name: "out", Access: ir.ReadWrite, Element: of}}
	store := ir.NewStore("out", ir.NewLitU32(0), ir.NewLoad("a", ir.NewLitU32(0)))
	return smallProgram(&ir.Program{WorkgroupSize: [3]uint32{1, 1, 1}, Buffers: buffers}, store)
}
