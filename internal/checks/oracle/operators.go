package oracle

import "slices"

var (
	// ringSigns mean the same in both languages for all integers.
	ringSigns   = []string{"+", "-", "*", "&", "|", "^", "&^"}
	comparisons = []string{"==", "!=", "<", "<=", ">", ">="}
	unsigned    = []*valueType{u32, u64}
	onlyWords   = []*valueType{u32}
	onlyFloats  = []*valueType{f32}
)

// operator gives a value of the type of its first operand.
type operator struct {
	iso, golang string
	types       []*valueType
	operands    int
	// counted says that a u32 count follows the operands.
	counted bool
}

var operators = []operator{
	{"(-%s)", "(-%s)", numbers, 1, false},
	{"(^%s)", "(^%s)", integers, 1, false},
	{"(%s / %s)", "quotient(%s, %s)", integers, 2, false},
	{"(%s %% %s)", "remainder(%s, %s)", integers, 2, false},
	{"(%s << %s)", "shiftLeft(%s, %s)", integers, 1, true},
	{"(%s >> %s)", "shiftRight(%s, %s)", integers, 1, true},
	{"min(%s, %s)", "min(%s, %s)", numbers, 2, false},
	{"max(%s, %s)", "max(%s, %s)", numbers, 2, false},
	{"clamp(%s, %s, %s)", "clamp(%s, %s, %s)", numbers, 3, false},
	{"abs(%s)", "magnitude(%s)", integers, 1, false},
	{"dot_bytes(%s, %s)", "dotBytes(%s, %s)", []*valueType{u32, i32}, 2, false},
	{"rotate_left(%s, %s)", "rotateLeft(%s, %s)", unsigned, 1, true},
	{"byte_swap(%s)", "byteSwap(%s)", unsigned, 1, false},
	{"abs_diff(%s, %s)", "distance(%s, %s)", onlyWords, 2, false},
	{"popcount(%s)", "popcount(%s)", onlyWords, 1, false},
	{"and(%s, %s)", "truth(allOf(%s, %s))", onlyWords, 2, false},
	{"primitive.math.add(%s, %s)", "(%s + %s)", onlyWords, 2, false},
	{"sqrt(%s)", "through(math.Sqrt, %s)", onlyFloats, 1, false},
	{"abs(%s)", "through(math.Abs, %s)", onlyFloats, 1, false},
	{"floor(%s)", "through(math.Floor, %s)", onlyFloats, 1, false},
	{"ceil(%s)", "through(math.Ceil, %s)", onlyFloats, 1, false},
	{"trunc(%s)", "through(math.Trunc, %s)", onlyFloats, 1, false},
	{"round_even(%s)", "through(math.RoundToEven, %s)", onlyFloats, 1, false},
	{"copy_sign(%s, %s)", "copySign(%s, %s)", onlyFloats, 2, false},
	{"fma(%s, %s, %s)", "fused(%s, %s, %s)", onlyFloats, 3, false},
}

func (g *generator) operator(w wanted) (code, bool) {
	choices := slices.DeleteFunc(slices.Clone(operators), func(op operator) bool { return !slices.Contains(op.types, w.valueType) })
	if w.depth <= 0 || len(choices) == 0 {
		return code{}, false
	}
	op := pick(g, choices)
	operands := g.operands(w.valueType, op.operands, w.depth-1)
	if op.counted {
		operands = append(operands, g.fitting(u32, w.depth-1))
	}
	return differ(op.iso, op.golang, operands...), true
}

// signs writes operators without parentheses, so that each language applies its own precedence.
func (g *generator) signs(w wanted) (code, bool) {
	if w.depth <= 0 || !w.isInteger() {
		return code{}, false
	}
	operands := g.operands(w.valueType, 2+g.IntN(3), w.depth-1)
	chain := operands[0]
	for _, operand := range operands[1:] {
		chain = both("%s %s %s", chain, word(pick(g, ringSigns)), operand)
	}
	return both("(%s)", chain), true
}

func (g *generator) vectorOperator(w wanted) (code, bool) {
	if w.depth <= 0 || !w.isVector() {
		return code{}, false
	}
	left, sign := g.expr(w.valueType, w.depth-1), word(pick(g, w.part.signs()))
	right := differ("%[2]s", "fill_%s(%s)", w.code(), g.untyped(w.part, w.depth-1))
	if g.chance(2) {
		right = g.expr(w.valueType, w.depth-1)
	}
	return differ("(%[1]s %s %s)", "%[1]s.zip(%[3]s, func(a, b %[4]s) %[4]s { return %[4]s(a %[2]s b) })", left, sign, right, w.part.code()), true
}

// vectorCall applies to whole vectors what Go applies to each lane.
func (g *generator) vectorCall(w wanted) (code, bool) {
	if w.depth <= 0 || !w.isVector() {
		return code{}, false
	}
	left := g.expr(w.valueType, w.depth-1)
	switch g.IntN(3) {
	case 0:
		return differ("abs(%[1]s)", "%s.zip(%s{}, func(a, _ %[3]s) %[3]s { return magnitude(a) })", left, w.code(), w.part.code()), true
	case 1:
		return differ("clamp(%[1]s, %s, %s)", "%s.zip(%s, greater).zip(%s, lesser)", left, g.expr(w.valueType, w.depth-1), g.expr(w.valueType, w.depth-1)), true
	}
	return differ("%[2]s(%[1]s, %[3]s)", "%[1]s.zip(%[3]s, %[2]s)", left, pick(g, []code{{"min", "lesser"}, {"max", "greater"}}), g.expr(w.valueType, w.depth-1)), true
}
