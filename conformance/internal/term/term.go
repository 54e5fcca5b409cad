// Package term builds the pieces that many of the suite's programs and inputs share.
package term

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/ir"
)

// Word is a U32 literal.
func Word[T int | uint32](value T) ir.Expr { return &ir.LitU32{Value: uint32(value)} }

// Literal is the constant of a type with these words.
func Literal(of ir.Type, value catalog.Value) ir.Expr {
	if of.Lanes() == 1 {
		return variant.NewLiteral(of, uint64(value[1])<<32|uint64(value[0]), ir.Pos{})
	}
	vector := &ir.Vector{}
	for _, word := range value[:of.Lanes()] {
		vector.Lanes = append(vector.Lanes, Literal(of.Lane(), catalog.Value{word}))
	}
	return vector
}

// WordOf gives a U32 that tells apart all values of a type of one word.
func WordOf(of ir.Type, value ir.Expr) ir.Expr {
	switch {
	case of == ir.U32:
		return value
	case form.Unary(ir.Bits, of) != form.None:
		return ir.NewUnOp(ir.Bits, value)
	}
	return ir.NewCast(ir.U32, value)
}

// FromWord undoes WordOf.
func FromWord(of ir.Type, word ir.Expr) ir.Expr {
	if form.Describe(form.FromBitsU32).Result == of {
		return ir.NewUnOp(ir.FromBits, word)
	}
	return ir.NewCast(of, word)
}

// Plus adds a constant.
func Plus(e ir.Expr, n int) ir.Expr {
	if n == 0 {
		return e
	}
	return ir.NewBinOp(ir.Add, e, Word(n))
}

// Loop runs a body for each value from 0 up to to.
func Loop(name string, to ir.Expr, body ...ir.Stmt) ir.Stmt {
	return &ir.Loop{Var: name, From: Word(0), To: to, Body: body}
}

// Stir scrambles a word, one to one, so that a change in any bit reaches others.
func Stir(name string) ir.Expr {
	return ir.NewBinOp(ir.Mul, ir.NewBinOp(ir.BitXor, ir.NewVar(name), ir.NewBinOp(ir.Shr, ir.NewVar(name), Word(15))), Word(uint32(stirFactor)))
}

const stirFactor = 0x9E3779B1

// Stirred is the value of Stir.
func Stirred(word uint32) uint32 { return (word ^ word>>15) * stirFactor }

// Size counts the nodes of a body.
func Size(body []ir.Stmt) (nodes int) {
	ir.Walk(&ir.Block{Body: body}, func(ir.Node) { nodes++ })
	return nodes - 1
}

// Program makes a program of the oldest spec that allows it, and numbers its bindings.
func Program(size [3]uint32, buffers []ir.Buffer, ops []ir.Op, entry []ir.Stmt) *ir.Program {
	p := &ir.Program{WorkgroupSize: size, Ops: ops, Entry: entry}
	binding := uint32(0)
	for _, buffer := range buffers {
		if buffer.Access.Host() {
			buffer.Binding = binding
			binding++
		}
		p.Buffers = append(p.Buffers, buffer)
	}
	SetOldestSpec(p)
	return p
}

// SetOldestSpec gives a program the oldest spec that allows it.
func SetOldestSpec(p *ir.Program) {
	p.Spec = ir.Latest
	oldest := variant.Versions()[0]
	for _, feature := range ir.Analyze(p).Features {
		if feature.Since != "" && !oldest.Includes(feature.Since) {
			oldest = feature.Since
		}
	}
	p.Spec = oldest
}
