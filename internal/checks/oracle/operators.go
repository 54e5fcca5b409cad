package oracle

import "slices"

var (
	// ringSigns mean the same in both languages for all integers.
	ringSigns   = []string{"+", "-", "*", "&", "|", "^", "&^"}
	comparisons = []string{"==", "!=", "<", "<=", ">", ">="}
	unsigned    = []*valueType{u32, u64}
	onlyWords   = []*valueType{u32}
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
	{"(-%s)", "(-%s)", integers, 1, false},
	{"(^%s)", "(^%s)", integers, 1, false},
	{"(%s / %s)", "quotient(%s, %s)", integers, 2, false},
	{"(%s %% %s)", "remainder(%s, %s)", integers, 2, false},
	{"(%s << %s)", "shiftLeft(%s, %s)", integers, 1, true},
	{"(%s >> %s)", "shiftRight(%s, %s)", integers, 1, true},
	{"min(%s, %s)", "min(%s, %s)", integers, 2, false},
	{"max(%s, %s)", "max(%s, %s)", integers, 2, false},
	{"rotate_left(%s, %s)", "rotateLeft(%s, %s)", unsigned, 1, true},
	{"byte_swap(%s)", "byteSwap(%s)", unsigned, 1, false},
	{"abs_diff(%s, %s)", "distance(%s, %s)", onlyWords, 2, false},
	{"popcount(%s)", "popcount(%s)", onlyWords, 1, false},
	{"and(%s, %s)", "truth(allOf(%s, %s))", onlyWords, 2, false},
	{"primitive.math.add(%s, %s)", "(%s + %s)", onlyWords, 2, false},
}

func (g *generator) operator(w wanted) (code, bool) {
	op := pick(g, operators)
	if w.depth <= 0 || !slices.Contains(op.types, w.valueType) {
		return code{}, false
	}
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
	left, sign := g.expr(w.valueType, w.depth-1), word(pick(g, ringSigns))
	right := differ("%[2]s", "fill_%s(%s)", w.code(), g.untyped(w.part, w.depth-1))
	if g.chance(2) {
		right = g.expr(w.valueType, w.depth-1)
	}
	return differ("(%s %s %s)", "%[1]s.zip(%[3]s, func(a, b u32) u32 { return a %[2]s b })", left, sign, right), true
}
