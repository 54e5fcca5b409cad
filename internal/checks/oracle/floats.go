package oracle

var (
	floatSigns = []string{"+", "-", "*", "/"}
	// divisors lie within 1e±9, so that two levels of arithmetic still fit an f32.
	divisors = []string{"3", "0.1", ".25", "2.0", "1.5e-3", "7E+2", "1_0.7", "0x1.8p1", "0x1p-24", "16777217", "1.00000005960464477539062500001"}
	// tiny numbers are subnormal in an f32, or round to zero.
	tiny = []string{"0.0", "0x1p-149", "0x1.8p-149", "0x1p-150", "1e-40", "1.17549435e-38", "1e-60"}
)

// real writes an untyped constant that fits an f32. It may be of either kind, so `/` may truncate.
func (g *generator) real(depth int) code {
	if depth == 0 || g.chance(4) {
		return g.realLeaf()
	}
	left, right := g.real(depth-1), g.real(depth-1)
	switch g.IntN(8) {
	case 0:
		return both("%s(%s, %s)", word(pick(g, []string{"min", "max"})), left, right)
	case 1:
		return differ("abs(%s)", "max(%[1]s, -%[1]s)", left)
	case 2:
		return both("(-%s)", left)
	case 3:
		return both("(%s / %s)", left, word(pick(g, divisors)))
	}
	return both("(%s %s %s)", left, word(pick(g, []string{"+", "-", "*"})), right)
}

func (g *generator) realLeaf() code {
	named, found := g.find(func(s symbol) bool { return s.isReal })
	switch {
	case found && g.chance(2):
		return named.use
	case g.chance(5):
		return both("(%s %% 1000003)", g.constant(1))
	case g.chance(6):
		return word(pick(g, tiny))
	}
	return word(pick(g, divisors))
}

// namedReal writes a float that is no larger than a leaf may be.
func (g *generator) namedReal() code { return both("%s / 3.0", g.realLeaf()) }

// floatChain writes operators without parentheses. Go may fuse a product with a sum unless the product
// is converted, so there each one is.
func (g *generator) floatChain(w wanted) (code, bool) {
	if w.depth <= 0 || w.valueType != f32 {
		return code{}, false
	}
	operands := g.operands(f32, 2+g.IntN(3), w.depth-1)
	var sum code
	term := operands[0]
	for _, operand := range operands[1:] {
		sign := pick(g, floatSigns)
		if sign == "*" || sign == "/" {
			term = differ("%s %s %s", "float32(%s %s %s)", term, word(sign), operand)
			continue
		}
		sum = both("%s%s %s ", sum, term, word(sign))
		term = operand
	}
	return both("(%s%s)", sum, term), true
}

func (g *generator) floatConversion(w wanted) (code, bool) {
	switch {
	case w.depth <= 0:
	case w.valueType == f32 && g.chance(2):
		return both("f32_from_bits(%s)", g.expr(u32, w.depth-1)), true
	case w.valueType == u32 && g.chance(2):
		return both("f32_bits(%s)", g.fitting(f32, w.depth-1)), true
	case w.isInteger():
		return differ("%s(%s)", "held_%s(%s)", w.code(), g.expr(f32, w.depth-1)), true
	case w.valueType == vec2f32:
		return differ("vec2f32(%s)", "%s.floats()", g.expr(vec2, w.depth-1)), true
	}
	return code{}, false
}
