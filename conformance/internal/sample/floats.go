package sample

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/number"
	"github.com/isobyte/isobyte/ir"
)

func isFloat(of ir.Type) bool { return of.Format().Kind == number.Float }

// floatBits favours what tells arithmetics apart: few digits, which tie, and exponents whose sums and
// products fall at the edge of the subnormals or of the finite numbers.
func (d dice) floatBits() uint32 {
	sign := d.Uint32N(2) << 31
	if d.chance(12) {
		return sign | pick[uint32](d, 0, 0, 1, 0x007FFFFF, 0x00800000, 0x3F800000, 0x7F7FFFFF, 0x7F800000, 0x7FC00000, 0x7F800001)
	}
	field := pick[uint32](d, 126, 126, 126, 126, 103, 149, 0, 22, 62, 189, 252) + d.Uint32N(3)
	dropped := pick(d, 0, d.Uint32N(24), 12, 22)
	return sign | field<<23 | d.Uint32N(1<<23)>>dropped<<dropped
}

// floatIdiom gives a shape that compilers fuse, reorder or fold when they take floats for real numbers.
func (g *generator) floatIdiom(w want) ir.Expr {
	v := g.find(func(v *variable) bool { return v.of == ir.F32 && (v.uniform || !w.uniform) })
	some := func() ir.Expr { return g.expr(ir.F32, w) }
	sum := func(a, b ir.Expr) ir.Expr { return ir.NewBinOp(pick(g.dice, ir.Add, ir.Sub), a, b) }
	arithmetic := func() ir.BinaryOp { return pick(g.dice, ir.Add, ir.Sub, ir.Mul, ir.Div) }
	return choose(g.dice, []option[func() ir.Expr]{
		{3, func() ir.Expr { return sum(ir.NewBinOp(ir.Mul, some(), some()), some()) }},
		{when(v != nil, 3), func() ir.Expr { return ir.NewBinOp(ir.Sub, sum(v.read(), some()), v.read()) }},
		{when(v != nil, 1), func() ir.Expr { return ir.NewBinOp(arithmetic(), v.read(), v.read()) }},
		{when(v != nil && g.has(form.FmaF32), 1), func() ir.Expr {
			return ir.NewTernOp(ir.Fma, v.read(), v.read(), ir.NewUnOp(ir.Negate, ir.NewBinOp(ir.Mul, v.read(), v.read())))
		}},
		{2, func() ir.Expr {
			op := arithmetic()
			return ir.NewBinOp(op, ir.NewBinOp(op, some(), g.literal(ir.F32)), g.literal(ir.F32))
		}},
	})()
}

// floatInput is a buffer of every kernel whose surface asks for floats.
const floatInput = "floats"

// startWithFloats declares a float that is loaded, and one that is computed.
func (g *generator) startWithFloats() {
	source := g.findMemory(func(m *memory) bool { return m.Name == floatInput })
	load := func() ir.Expr { return g.loadFrom(source, g.globalID()) }
	g.let(ir.F32, false, load())
	g.let(ir.F32, false, ir.NewBinOp(pick(g.dice, ir.Add, ir.Sub, ir.Mul, ir.Div), load(), g.expr(ir.F32, want{depth: 1})))
	g.foldUnread(0)
}
