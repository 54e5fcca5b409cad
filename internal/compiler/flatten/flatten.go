// Package flatten turns a valid program into the lowered form.
//
// It inlines calls, dissolves blocks, holds vectors lane by lane, and gives each operand an
// instruction of its own in evaluation order, so that target rows see only atoms. It does not
// optimize; package passes does.
package flatten

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/lir"
	"github.com/isobyte/isobyte/ir"
)

// value has a register for each lane of a vector, and one for any other type.
type value struct {
	of    ir.Type
	parts [4]*lir.Instr
}

func scalar(of ir.Type, in *lir.Instr) value { return value{of, [4]*lir.Instr{in}} }

// local is what a name stands for: a value that cannot change, or a variable for each part.
type local struct {
	value
	variables []lir.Variable
}

type flattener struct {
	lir.Builder
	buffers map[string]*buffer
	ops     map[string]*ir.Op
	// locals needs no scopes, since no live name is ever reused.
	locals map[string]*local
	// assigned holds each name that is assigned anywhere. The others need no variable.
	assigned map[string]bool
	unknown  ir.Node
}

// Program fills in the kernel's buffers and body. It gives the first node that it has no case
// for, or nil. It stops early, with the kernel's Excess set, once there are too many instructions.
func Program(p *ir.Program, k *lir.Kernel) (unknown ir.Node) {
	defer func() {
		if cause := recover(); cause != nil && cause != (tooLarge{}) {
			panic(cause)
		}
	}()
	f := &flattener{
		Builder: lir.Builder{Kernel: k}, buffers: map[string]*buffer{}, ops: map[string]*ir.Op{},
		locals: map[string]*local{}, assigned: map[string]bool{},
	}
	k.Size = p.WorkgroupSize
	k.NewSourceLoop(p.At)
	f.declareBuffers(p.Buffers)
	for i := range p.Ops {
		f.ops[p.Ops[i].ID] = &p.Ops[i]
		f.findAssigned(p.Ops[i].Body)
	}
	f.findAssigned(p.Entry)
	f.statements(p.Entry)
	k.Body = f.Block
	return f.unknown
}

// tooLarge is the panic that unwinds a flattener.
type tooLarge struct{}

func (f *flattener) checkSize() {
	if f.Count() > limit.Instructions {
		f.Exceed(limit.Instructions, "instructions")
		panic(tooLarge{})
	}
}

func (f *flattener) reject(node ir.Node) {
	if f.unknown == nil {
		f.unknown = node
	}
}

// truth gives a condition as a Bool.
func (f *flattener) truth(cond ir.Expr) *lir.Instr {
	in := f.word(cond)
	switch {
	case in.Class == lir.Bool:
		return in
	case in.Form == form.CastBoolU32:
		return in.Args[0]
	}
	return f.Apply(form.CastU32Bool, in)
}

// word evaluates an expression that takes one register.
func (f *flattener) word(e ir.Expr) *lir.Instr { return f.expr(e).parts[0] }

func (f *flattener) bind(name string, v value) {
	// An earlier local of this name is out of scope, so its memory is free.
	bound := f.locals[name]
	if bound == nil {
		bound = &local{}
		f.locals[name] = bound
	}
	*bound = local{value: v, variables: bound.variables[:0]}
	for _, part := range v.parts {
		switch {
		case part == nil:
		case f.assigned[name]:
			bound.variables = append(bound.variables, f.Declare(name, part))
		case part.Name == "" && part.Op != lir.Const:
			part.Name = name
		}
	}
}

// toWords gives a value as it lies in memory.
func (f *flattener) toWords(v value) []*lir.Instr {
	switch first := v.parts[0]; first.Class {
	case lir.Bool:
		return []*lir.Instr{f.Bit(first)}
	case lir.Wide:
		return []*lir.Instr{f.Low(first), f.High(first)}
	}
	return append([]*lir.Instr(nil), v.parts[:v.of.Words()]...)
}

// fromWords is the inverse of toWords. A Bool may also come as one already.
func (f *flattener) fromWords(of ir.Type, words []*lir.Instr) value {
	switch {
	case of.Register() == ir.Bool && words[0].Class != lir.Bool:
		return scalar(of, f.Apply(form.CastU32Bool, words[0]))
	case of.Register() == ir.U64:
		return scalar(of, f.Join(words[0], words[1]))
	}
	v := value{of: of}
	copy(v.parts[:], words)
	return v
}
