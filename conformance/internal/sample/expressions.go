package sample

import (
	"fmt"
	"math"
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/number"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/internal/generated/operators"
	"github.com/isobyte/isobyte/ir"
)

// want is what is asked of an expression besides its type.
type want struct {
	uniform bool
	depth   int
}

func (w want) less() want { return want{w.uniform, w.depth - 1} }

func (g *generator) drawWant(uniform bool) want { return want{uniform, pick(g.dice, 1, 1, 2, 2, 3)} }

func (g *generator) drawType() ir.Type {
	if g.surface.Floats && g.chance(60) {
		return pick(g.dice, ir.F32, ir.F32, ir.F32, pick(g.dice, typesThat(g.types, isFloat)...))
	}
	return pick(g.dice, ir.U32, pick(g.dice, g.types...))
}

func (g *generator) expr(of ir.Type, w want) ir.Expr {
	if w.depth <= 0 {
		return g.leaf(of, w.uniform)
	}
	inner, isWord := w.less(), of == ir.U32
	source := g.findMemory(func(m *memory) bool { return m.Element.Value() == of && m.loadable(w.uniform) })
	cell := g.findMemory(func(m *memory) bool { return m.Element == of && m.storable() && len(g.atomics(m)) > 0 })
	wholes := typesThat(g.types, func(t ir.Type) bool { return t.Part() == of })
	callee := slices.IndexFunc(g.ops, func(op ir.Op) bool { return op.Params[0].Type == of })
	return choose(g.dice, []option[func() ir.Expr]{
		{when(len(g.producers[of]) > 0, 24), func() ir.Expr { return g.apply(pick(g.dice, g.producers[of]...), inner) }},
		{when(source != nil, 5), func() ir.Expr { return g.load(source, inner) }},
		{when(cell != nil && !w.uniform, 2), func() ir.Expr { return g.ownedAtomic(cell, inner) }},
		{when(callee >= 0, 8), func() ir.Expr { return g.call(&g.ops[callee], inner) }},
		{2, func() ir.Expr { return ir.NewSelect(g.condition(inner), g.expr(of, inner), g.expr(of, inner)) }},
		{when(isWord, 1), func() ir.Expr { return g.apply(pick(g.dice, g.predicates...), inner) }},
		{when(of == ir.Bool, 12), func() ir.Expr { return ir.NewCast(of, g.condition(w)) }},
		{when(isWord, 4), func() ir.Expr { return g.idiom(inner) }},
		{when(of == ir.F32, 14), func() ir.Expr { return g.floatIdiom(inner) }},
		{when(of == ir.U64 && g.has(form.MulU64), 2), func() ir.Expr {
			return ir.NewBinOp(ir.Mul, ir.NewCast(of, g.expr(ir.U32, inner)), ir.NewCast(of, g.expr(ir.U32, inner)))
		}},
		{when(len(wholes) > 0 && g.has(form.Lane), 2), func() ir.Expr {
			wide := pick(g.dice, wholes...)
			return ir.NewLane(g.expr(wide, w), g.Uint32N(wide.Words()))
		}},
	})()
}

// apply often gives the last operand a range that ends near the edge of a guard.
func (g *generator) apply(info *catalog.Info, w want) ir.Expr {
	operands := make([]ir.Expr, len(info.Operands))
	for i, of := range info.Operands {
		switch {
		case i == 0 || isFloat(of) || !g.chance(15+when(info.Twin != nil, 35)):
			operands[i] = g.expr(of, w)
		case of == ir.U32:
			operands[i] = g.ranged(w)
		default:
			operands[i] = g.convert(of, g.ranged(w))
		}
	}
	return info.Apply(operands...)
}

func (g *generator) convert(to ir.Type, value ir.Expr) ir.Expr {
	if to == ir.U32 {
		return value
	}
	if to.Lanes() > 1 {
		value = g.convert(to.Lane(), value)
	}
	return ir.NewCast(to, value)
}

// ranged gives a word of which an optimizer can know something.
func (g *generator) ranged(w want) ir.Expr {
	edge := g.near(pick[uint32](g.dice, 1, 3, 7, 31, 32, 63, 0x7FFFFFFF))
	op := pick(g.dice, ir.BitAnd, ir.BitAnd, ir.Mod, ir.BitOr, ir.Shr, ir.Div)
	return plus(ir.NewBinOp(op, g.expr(ir.U32, w), word(edge)), g.near(0))
}

// idiom gives a shape that optimizers rewrite, or a near miss of one.
func (g *generator) idiom(w want) ir.Expr {
	v := g.find(func(v *variable) bool { return v.of == ir.U32 && (v.uniform || !w.uniform) })
	count := g.Uint32N(33)
	op := func() ir.BinaryOp {
		return pick(g.dice, ir.Add, ir.Sub, ir.Mul, ir.Div, ir.Mod, ir.BitAnd, ir.BitOr, ir.BitXor, ir.Shl, ir.Shr)
	}
	constant := pick(g.dice, count, 1<<(count%32), g.bits())
	return choose(g.dice, []option[func() ir.Expr]{
		{when(v != nil, 2), func() ir.Expr {
			return ir.NewBinOp(pick(g.dice, ir.BitOr, ir.BitXor, ir.Add), ir.NewBinOp(ir.Shl, v.read(), word(count)), ir.NewBinOp(ir.Shr, v.read(), word(g.near(32-count))))
		}},
		{when(v != nil, 2), func() ir.Expr {
			return ir.NewBinOp(op(), ir.NewBinOp(op(), v.read(), g.leaf(ir.U32, w.uniform)), v.read())
		}},
		{3, func() ir.Expr {
			return ir.NewBinOp(op(), ir.NewBinOp(op(), g.expr(ir.U32, w), word(constant)), word(g.near(constant)))
		}},
		{1, func() ir.Expr {
			return ir.NewBinOp(ir.Add, ir.NewBinOp(ir.Mul, g.expr(ir.U32, w), g.expr(ir.U32, w)), g.expr(ir.U32, w))
		}},
		{2, func() ir.Expr { return g.ranged(w) }},
	})()
}

// condition gives a Bool or a U32 that is often true and often false.
func (g *generator) condition(w want) ir.Expr {
	orders := []ir.BinaryOp{ir.Lt, ir.Le, ir.Gt, ir.Ge, ir.Eq, ir.Ne}
	measured := g.findMemory(func(*memory) bool { return true })
	return choose(g.dice, []option[func() ir.Expr]{
		{6, func() ir.Expr { return g.apply(pick(g.dice, g.predicates...), w.less()) }},
		{4, func() ir.Expr { return ir.NewBinOp(ir.BitAnd, g.expr(ir.U32, w.less()), word(1<<g.IntN(3))) }},
		{when(w.depth > 0, 1), func() ir.Expr { return g.expr(ir.Bool, w.less()) }},
		{when(!g.pure, 5), func() ir.Expr {
			return g.compare(g.position(w.uniform), word(pick(g.dice, 0, 1, 2, g.Uint32N(volume(g.size)+1))), orders...)
		}},
		{when(measured != nil, 2), func() ir.Expr { return g.compare(g.affine(w.uniform), g.lengthOf(measured), orders...) }},
		{when(w.depth > 0, 2), func() ir.Expr {
			return ir.NewBinOp(pick(g.dice, ir.And, ir.Or), ir.NewCast(ir.U32, g.condition(w.less())), ir.NewCast(ir.U32, g.condition(w.less())))
		}},
	})()
}

func (g *generator) leaf(of ir.Type, uniform bool) ir.Expr {
	v := g.find(func(v *variable) bool { return v.of == of && (v.uniform || !uniform) })
	source := g.findMemory(func(m *memory) bool { return m.Element.Value() == of && !m.Access.Writable() })
	isWord, isVector := of == ir.U32, of.Lanes() > 1
	return choose(g.dice, []option[func() ir.Expr]{
		{when(v != nil, 14), v.read},
		{when(isWord && !uniform, 7), func() ir.Expr { return ir.NewVar(sum) }},
		{4, func() ir.Expr { return g.literal(of) }},
		{when(source != nil, 3), func() ir.Expr { return g.loadFrom(source, g.position(uniform)) }},
		{when(!isWord, 3), func() ir.Expr { return g.convert(of, g.leaf(ir.U32, uniform)) }},
		{when(isWord && !g.pure, 3), func() ir.Expr { return g.position(uniform) }},
		{when(isWord && !g.pure, 1), func() ir.Expr { return g.lengthOf(pick(g.dice, g.memories...)) }},
		{when(isWord && !g.pure && g.has(form.NumWorkgroups), 1), func() ir.Expr { return ir.NewNumWorkgroups(g.Uint32N(3)) }},
		{when(isVector && g.has(form.Vector), 5), func() ir.Expr { return g.vector(of, uniform) }},
		{when(of == ir.U64 && g.has(form.Vector), 5), func() ir.Expr { return ir.NewCast(of, g.vector(ir.Vec2U32, uniform)) }},
	})()
}

func (g *generator) vector(of ir.Type, uniform bool) ir.Expr {
	lanes := make([]ir.Expr, of.Words())
	for i := range lanes {
		lanes[i] = g.leaf(of.Lane(), uniform)
	}
	return ir.NewVector(lanes...)
}

func (g *generator) literal(of ir.Type) ir.Expr {
	if of.Lanes() == 1 && g.has(form.Named("Lit"+string(of))) || of == ir.Bool {
		return variant.NewLiteral(of, g.bitsOf(of), ir.Pos{})
	}
	return g.convert(of, word(g.bits()))
}

// bitsOf draws the bits of one lane of a type.
func (g *generator) bitsOf(of ir.Type) uint64 {
	switch format := of.Format(); {
	case format.Kind == number.Truth:
		return g.Uint64N(2)
	case of == ir.F32:
		return uint64(number.FloatBits(math.Float32frombits(g.floatBits())))
	case format.Kind == number.Float:
		// A program can spell only the NaN that a store writes.
		value := operators.Scalar(form.DecodeOf(of))(uint64(g.bits())&format.Mask(), 0, 0)
		return operators.Scalar(form.EncodeOf(of))(value, 0, 0)
	case format.Bits == 64:
		return g.wideBits()
	default:
		return uint64(g.bits()) & format.Mask()
	}
}

// op builds a function whose result has the type of its first parameter.
func (g *generator) op() ir.Op {
	op := ir.Op{ID: fmt.Sprint("f", len(g.ops), g.suffix)}
	g.scope = scope{pure: true, passes: maxPasses / 4, depth: maxDepth - 2}
	for range g.between(1, 3) {
		v := g.declare(variable{of: g.drawType()})
		op.Params = append(op.Params, ir.Param{Name: v.name, Type: v.of})
	}
	g.emit(ir.NewLet(sum, pick(g.dice, g.live...).firstWord()))
	fuel := g.fuel
	for g.fuel = g.IntN(3); g.fuel > 0; {
		g.statement()
	}
	g.foldUnread(0)
	result := op.Params[0].Type
	op.Result = ir.NewSelect(ir.NewBinOp(ir.BitAnd, ir.NewVar(sum), word(2)), g.expr(result, want{depth: 1}), g.convert(result, ir.NewVar(sum)))
	op.Body, g.fuel = g.block, fuel
	return op
}

func (g *generator) call(op *ir.Op, w want) ir.Expr {
	call := ir.NewCall(op.ID)
	for _, param := range op.Params {
		call.Args = append(call.Args, g.expr(param.Type, w))
	}
	return call
}
