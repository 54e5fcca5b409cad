package oracle

import "slices"

// wanted is an expression to write. Each is one operand, has its type by itself, and is no constant
// in Go, which would refuse to wrap it.
type wanted struct {
	*valueType
	depth int
}

var expressionRules []rule[wanted]

// The rules call each other, which Go allows only once they are declared.
func init() {
	expressionRules = []rule[wanted]{
		{"name", 14, (*generator).name},
		{"literal", 2, (*generator).literal},
		{"composite", 3, (*generator).composite},
		{"part", 6, (*generator).part},
		{"load", 7, (*generator).load},
		{"string", 1, (*generator).stringRead},
		{"field atomic", 1, (*generator).fieldAtomic},
		{"vector call", 2, (*generator).vectorCall},
		{"table", 2, (*generator).tableRead},
		{"built-in value", 1, (*generator).builtInValue},
		{"signs", 5, (*generator).signs},
		{"float chain", 6, (*generator).floatChain},
		{"float conversion", 2, (*generator).floatConversion},
		{"operator", 5, (*generator).operator},
		{"vector operator", 2, (*generator).vectorOperator},
		{"conversion", 2, (*generator).conversion},
		{"truth", 2, (*generator).truth},
		{"select", 2, (*generator).selection},
		{"atomic", 1, (*generator).atomic},
		{"call", 9, (*generator).singleCall},
	}
}

func (g *generator) expr(t *valueType, depth int) code {
	return apply(g, expressionRules, wanted{t, depth})
}

// fitting writes a value for a place that has the type, so it need have none by itself.
func (g *generator) fitting(t *valueType, depth int) code {
	if !t.isNumber() || !g.chance(4) {
		return g.expr(t, depth)
	}
	return g.untyped(t, depth)
}

func (g *generator) untyped(t *valueType, depth int) code {
	if depth <= 0 || !g.chance(3) {
		return g.constantIn(t)
	}
	g.rules["untyped select"]++
	return differ("select(%[2]s, %[3]s, %[4]s)", "choose[%s](%s, %s, %s)", t.code(), g.condition(depth-1), g.untyped(t, depth-1), g.untyped(t, depth-1))
}

// condition is a u32 or a bool in the text form, and a bool in Go.
func (g *generator) condition(depth int) code {
	switch drawn := g.IntN(10); {
	case drawn == 0 && g.chance(3):
		return both("(%s %s %s)", g.real(1), word(pick(g, comparisons)), g.real(1))
	case drawn == 0:
		return both("(%s %s %s)", g.constant(1), word(pick(g, comparisons)), g.constant(1))
	case drawn == 1 && depth > 0 && g.chance(2):
		return g.equality(depth - 1)
	case drawn == 1:
		return g.expr(boolean, depth)
	case drawn == 2 && depth > 0:
		return both("!%s", g.condition(depth-1))
	case drawn <= 4 && depth > 0:
		chain := g.condition(depth - 1)
		for range 1 + g.IntN(2) {
			chain = both("%s %s %s", chain, word(pick(g, []string{"&&", "||"})), g.condition(depth-1))
		}
		return both("(%s)", chain)
	case drawn <= 7:
		return differ("(%s & %s)", "(%s&%s != 0)", g.expr(u32, depth), number(1<<g.IntN(3)))
	}
	t := pick(g, numbers)
	return both("(%s %s %s)", g.expr(t, depth), word(pick(g, comparisons)), g.fitting(t, depth-1))
}

func (g *generator) name(w wanted) (code, bool) {
	s, found := g.find(func(s symbol) bool { return s.typ == w.valueType })
	if w.isComposite() {
		return read(s.use), found
	}
	return s.use, found
}

func (g *generator) literal(w wanted) (code, bool) {
	switch {
	case w.valueType == boolean:
		return differ("%s", "typed(%s)", word(pick(g, []string{"true", "false"}))), true
	case !w.isNumber():
		return code{}, false
	case w.isInteger() && g.chance(8):
		return differ("%s(%s * 0.5)", "typed[%s](%s * 0.5)", w.code(), number(2*g.IntN(1000))), true
	case w.valueType == f32 && g.chance(6):
		return differ("%sf32", "typed[f32](%s)", word(pick(g, divisors))), true
	case g.chance(4):
		return differ("%[2]s%[1]s", "typed[%s](%s)", w.code(), number(g.IntN(1000))), true
	}
	return differ("%s(%s)", "typed[%s](%s)", w.code(), g.constantIn(w.valueType)), true
}

func (g *generator) composite(w wanted) (code, bool) {
	if w.parts == 0 {
		return code{}, false
	}
	if w.isComposite() {
		g.work += w.leaves() / 2 * g.copies
		inside := g.braces(w.valueType, func(t *valueType) code { return g.fitting(t, w.depth-1) })
		if w.isArray {
			return differ("%s%s", "(%s%s)", w.code(), inside), true
		}
		// In a header, a literal that starts with a name needs parentheses.
		return both("(%s%s)", w.code(), inside), true
	}
	parts := make([]code, w.parts)
	for i := range parts {
		parts[i] = g.fitting(w.part, w.depth-1)
	}
	return differ("%s(%s)", "(%s{%s})", w.code(), list(parts)), true
}

// part reads a field, a lane or an element, of a name or of any value.
func (g *generator) part(w wanted) (code, bool) {
	holds := func(t *valueType) bool { return t != nil && t != w.valueType && t.holds(w.valueType) }
	if s, found := g.find(func(s symbol) bool { return holds(s.typ) }); found && !g.chance(4) {
		return read(g.within(s.use, s.typ, w.valueType, 0)), true
	}
	if w.depth <= 0 {
		return code{}, false
	}
	if w.valueType == u32 && g.chance(5) {
		return differ("%s.y", "u32(%s>>32)", g.expr(u64, w.depth-1)), true
	}
	whole := pick(g, slices.Concat(g.composites, vectors))
	if !holds(whole) {
		return code{}, false
	}
	return g.within(g.expr(whole, w.depth-1), whole, w.valueType, 0), true
}

// index writes a run-time index below a power of two.
func (g *generator) index(length, depth int) code {
	if depth <= 0 {
		return number(g.IntN(length))
	}
	return both("%s&%s", g.expr(u32, depth-1), number(length-1))
}

func (g *generator) tableRead(w wanted) (code, bool) {
	table, found := g.find(func(s symbol) bool { return s.isTable && s.typ != w.valueType && s.typ.holds(w.valueType) })
	if !found || g.pure() {
		return code{}, false
	}
	return g.within(table.use, table.typ, w.valueType, w.depth), true
}

func (g *generator) builtInValue(w wanted) (code, bool) {
	switch {
	case g.pure():
	case w.valueType == u64:
		return code{"byte_len(in)", "typed(4*u64(len(in)))"}, true
	case w.valueType == u32 && g.chance(3):
		return differ("byte_at(in, %s)", "byteAt(&in, %s)", g.index(4*bufferLength, w.depth)), true
	case w.valueType == u32:
		return pick(g, []code{word("seed"), {"len(out)", "typed(u32(len(out)))"}, {"invocation_id.x", "typed[u32](0)"}}), true
	}
	return code{}, false
}

func (g *generator) conversion(w wanted) (code, bool) {
	switch {
	case w.depth <= 0 || w.isComposite():
		return code{}, false
	case w.valueType == boolean:
		return differ("bool(%s)", "(%s != 0)", g.expr(pick(g, numbers), w.depth-1)), true
	case w.valueType == vec2i32 && g.chance(2):
		return differ("vec2i32(%s)", "%s.signed()", g.expr(vec2, w.depth-1)), true
	case w.isVector():
		return differ("%s(%s)", "fill_%s(%s)", w.code(), g.fitting(w.part, w.depth-1)), true
	case w.valueType == u64 && g.chance(3):
		return differ("u64(%s, %s)", "joined(%s, %s)", g.fitting(u32, w.depth-1), g.fitting(u32, w.depth-1)), true
	}
	return both("%s(%s)", w.code(), g.expr(pick(g, integers), w.depth-1)), true
}

func (g *generator) truth(w wanted) (code, bool) {
	switch {
	case w.depth <= 0:
	case w.valueType == boolean:
		return differ("bool(%s)", "typed(%s)", g.condition(w.depth-1)), true
	case w.valueType == u32:
		return differ("u32(!%s)", "truth(!%s)", g.condition(w.depth-1)), true
	}
	return code{}, false
}

func (g *generator) selection(w wanted) (code, bool) {
	if w.depth <= 0 {
		return code{}, false
	}
	cond := g.condition(w.depth - 1)
	return differ("select(%s, %s)", "choose(%s, %s)", cond, list(g.operands(w.valueType, 2, w.depth-1))), true
}

// operands writes values of a type, of which one may take it from the others.
func (g *generator) operands(t *valueType, count, depth int) []code {
	operands, loose := make([]code, count), g.IntN(count)
	for i := range operands {
		if i == loose && count > 1 {
			operands[i] = g.fitting(t, depth)
		} else {
			operands[i] = g.expr(t, depth)
		}
	}
	return operands
}

func (g *generator) atomic(w wanted) (code, bool) {
	if w.depth <= 0 || w.valueType != u32 || g.pure() {
		return code{}, false
	}
	op := word(pick(g, []string{"add", "xor", "max", "exchange"}))
	return differ("atomic_%s(out[%s], %s)", "atomic_%s(&out[%s], %s)", op, g.index(bufferLength, w.depth), g.fitting(u32, w.depth-1)), true
}
