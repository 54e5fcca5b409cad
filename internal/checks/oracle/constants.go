package oracle

import "fmt"

// constant writes an untyped constant of any size. Two levels of products keep within Go's 512 bits.
func (g *generator) constant(depth int) code {
	if depth == 0 || g.chance(4) {
		return g.constantLeaf()
	}
	left, right := g.constant(depth-1), g.constant(depth-1)
	switch g.IntN(9) {
	case 0, 1:
		return both("%s(%s, %s)", word(pick(g, []string{"min", "max"})), left, right)
	case 2:
		return differ("abs_diff(%s, %s)", "(max(%[1]s, %[2]s) - min(%[1]s, %[2]s))", left, right)
	case 3:
		return both("(%s %s (%s & 31))", left, word(pick(g, []string{"<<", ">>"})), right)
	case 4:
		return both("(%s %s (%s | 1))", left, word(pick(g, []string{"/", "%"})), right)
	case 5:
		return both("(%s%s)", word(pick(g, []string{"-", "^"})), left)
	}
	return both("(%s %s %s)", left, word(pick(g, ringSigns)), right)
}

func (g *generator) constantLeaf() code {
	named, found := g.find(func(s symbol) bool { return s.typ == nil && !s.isReal && !s.isString })
	switch {
	case found && g.chance(2):
		return named.use
	case g.chance(12):
		return word(pick(g, characters))
	case g.chance(12):
		return word(fmt.Sprintf("0x%X_%016X", g.Uint32(), g.Uint64()))
	case g.chance(4):
		return word(pick(g, []string{"0x7FFFFFFF", "0x8000_0000", "0xFFFFFFFF", "2654435761", "0b1011", "0o17", "65536"}))
	}
	return number(g.IntN(10))
}

// namedConstant writes a value of at most 100 bits, as a leaf may have.
func (g *generator) namedConstant() code { return both("%s %% (1<<100)", g.constant(2)) }

// constantIn writes an untyped constant that fits a number's type.
func (g *generator) constantIn(t *valueType) code {
	if t == f32 && g.chance(8) {
		return g.constantIn(u64)
	}
	if t == f32 {
		return g.real(g.IntN(3))
	}
	if g.chance(2) {
		return number(g.IntN(9))
	}
	value := g.constant(1 + g.IntN(2))
	if g.chance(3) {
		// The high bits are the ones that wrapping too early would lose.
		value = both("(%s / %s)", value, word(pick(g, []string{"65521", "4294967291"})))
	}
	if t.signed {
		return both("(%s %% (1<<%s))", value, number(t.bits-1))
	}
	return both("(%s & (1<<%s - 1))", value, number(t.bits))
}

// constantIndex writes an index below a power of two.
func (g *generator) constantIndex(length int) code {
	if g.chance(2) {
		return number(g.IntN(length))
	}
	return both("%s&%s", g.constant(1), number(length-1))
}
