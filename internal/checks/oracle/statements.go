package oracle

import "slices"

// operandDepth is that of the expressions in a statement.
const operandDepth = 2

// statementRules take the number of levels of blocks that a statement may open.
var statementRules []rule[int]

func init() {
	statementRules = []rule[int]{
		{"short declaration", 16, (*generator).shortStmt},
		{"var", 6, (*generator).varStmt},
		{"const", 3, (*generator).constStmt},
		{"assignment", 10, (*generator).assignment},
		{"update", 8, (*generator).update},
		{"call alone", 8, (*generator).callStmt},
		{"block", 2, (*generator).blockStmt},
		{"if", 10, (*generator).ifStmt},
		{"switch", 6, (*generator).switchStmt},
		{"long switch", 1, (*generator).longSwitch},
		{"narrow store", 3, (*generator).narrowStore},
		{"assert or print", 2, (*generator).debugStmt},
		{"jump", 8, (*generator).jump},
		{"for", 4, (*generator).forStmt},
		{"unroll", 4, (*generator).unroll},
		{"while", 2, (*generator).while},
		{"long chain", 1, (*generator).longChain},
		{"search", 1, (*generator).search},
	}
}

// statements writes a list in the current scope, and then makes that scope's variables count.
func (g *generator) statements(count, levels int) code {
	var written []code
	for range count {
		written = append(written, apply(g, statementRules, levels))
	}
	for _, s := range g.symbols[g.floor:] {
		if s.typ != nil {
			g.work += s.typ.leaves() / 2 * g.copies
			written = append(written, g.note(digest(s.use, s.typ)))
		}
	}
	return lines(written...)
}

// note mixes a u32 into the output. A func has none, so there it changes a variable.
func (g *generator) note(value code) code {
	g.work += noteWork * g.copies
	if !g.pure() {
		return both("note(%s)", value)
	}
	if s, found := g.find(func(s symbol) bool { return s.assignable && s.typ.isInteger() }); found {
		return both("%s += %s(%s)", s.use, s.typ.code(), value)
	}
	return both("_ = %s", value)
}

func (g *generator) block(levels int) code {
	return g.scoped(func() code { return both("{\n%s\n}", g.statements(1+g.IntN(2), levels-1)) })
}

func (g *generator) blockStmt(levels int) (code, bool) {
	if levels == 0 {
		return code{}, false
	}
	return g.block(levels), true
}

// short writes a `:=`, which may assign to some names of its scope, and what keeps Go content with it.
func (g *generator) short() (statement, uses code) {
	f, fromCall := g.callable(func(f *function) bool { return len(f.results) > 1 })
	fromCall = fromCall && g.chance(3)
	types := []*valueType{g.anyType(), g.anyType()}[:1+g.IntN(2)]
	if fromCall {
		types = f.results
	}
	var values []code
	if fromCall {
		values = []code{g.call(f, operandDepth-1)}
	} else {
		for _, t := range types {
			values = append(values, g.expr(t, operandDepth))
		}
	}
	targets, reads := make([]code, len(types)), make([]code, len(types))
	surelyNew, before := g.IntN(len(types)), len(g.symbols)
	for i, t := range types {
		old := slices.IndexFunc(g.symbols[g.floor:before], func(s symbol) bool { return s.typ == t && s.assignable && !s.borrowed })
		if i != surelyNew && old >= 0 {
			g.rules["redeclaration"]++
			targets[i] = g.symbols[g.floor+old].use
			continue
		}
		name := g.newName()
		g.declare(variable(name, t))
		targets[i], reads[i] = word(name), used(name)
	}
	return both("%s := %s", list(targets), list(values)), lines(reads...)
}

func (g *generator) shortStmt(int) (code, bool) { return lines(g.short()), true }

func (g *generator) varStmt(int) (code, bool) {
	t, name := g.anyType(), g.newName()
	written := both("var %s %s", word(name), t.code())
	switch {
	case t == u32 && g.chance(2):
		written = differ("%s := %s", "%s := u32(%s)", word(name), g.untyped(t, operandDepth))
	case t == f32 && g.chance(2):
		written = differ("%s := %s", "%s := f32(%s)", word(name), both("%s * 1.0", g.real(2)))
	case !g.chance(4):
		written = both("%s = %s", written, g.fitting(t, operandDepth))
	}
	g.declare(variable(name, t))
	return lines(written, used(name)), true
}

func (g *generator) constStmt(int) (code, bool) { return g.constDecl(g.newName()), true }

// constDecl writes a number, a string, a typed constant or a table. Go has variables for the last two.
func (g *generator) constDecl(name string) (written code) {
	s := symbol{name: name, use: word(name)}
	switch g.IntN(6) {
	case 0:
		s.typ = pick(g, numbers)
		written = differ("const %s %s = %s", "var %[1]s %s = %s; _ = %[1]s", s.use, s.typ.code(), g.constantIn(s.typ))
	case 1:
		s.typ = pick(g, slices.DeleteFunc(slices.Clone(g.composites), func(t *valueType) bool { return !t.hasConstants() }))
		s.isTable = true
		written = differ("const %s = %s", "var %[1]s = %s; _ = %[1]s", s.use, g.constantOf(s.typ))
	case 2:
		s.isString = true
		written = both("const %s = %s", s.use, g.text())
	case 3:
		s.isReal = true
		written = both("const %s = %s", s.use, g.namedReal())
	default:
		written = both("const %s = %s", s.use, g.namedConstant())
	}
	g.declare(s)
	return written
}

// place writes a variable or a buffer's element, or a part of either.
func (g *generator) place() (written code, t *valueType, found bool) {
	s, found := g.find(func(s symbol) bool { return s.assignable })
	written, t = s.use, s.typ
	// Only an array in a buffer takes an index at run time.
	indexDepth := 0
	if !g.pure() && (!found || g.chance(3)) {
		if b := pick(g, g.buffers); b.access != "readonly" && b.narrow == "" {
			written, t, found = both("%s[%s]", word(b.name), g.index(bufferLength, operandDepth)), b.element, true
			indexDepth = operandDepth
		}
	}
	for found && t.parts > 0 && !g.chance(3) {
		i := g.IntN(t.parts)
		written, t = g.partAt(written, t, i, indexDepth), t.partType(i)
	}
	return written, t, found
}

func (g *generator) assignment(int) (code, bool) {
	var targets, values []code
	for range 1 + g.IntN(3) {
		if target, t, found := g.place(); found {
			targets, values = append(targets, target), append(values, g.fitting(t, operandDepth))
		}
	}
	if g.chance(6) {
		targets, values = append(targets, word("_")), append(values, g.expr(g.anyType(), operandDepth))
	}
	return both("%s = %s", list(targets), list(values)), len(targets) > 0
}

func (g *generator) update(int) (code, bool) {
	target, t, found := g.place()
	switch {
	case !found || !t.isNumber():
		return code{}, false
	case g.chance(4):
		return both("%s%s", target, word(pick(g, []string{"++", "--"}))), true
	}
	// Go leaves open whether the old value is read before the calls to its right.
	return differ("%[2]s %s= %s", "{ place := &%[2]s; *place = %[1]s(read(place) %[3]s %s) }", t.code(), target, word(pick(g, t.signs())), g.fitting(t, operandDepth)), true
}

// callStmt calls a proc for its effects.
func (g *generator) callStmt(int) (code, bool) {
	f, found := g.callable(func(f *function) bool { return !f.pure })
	if !found {
		return code{}, false
	}
	written := g.call(f, operandDepth-1)
	if len(f.results) > 0 {
		written = both("%s = %s", list(slices.Repeat([]code{word("_")}, len(f.results))), written)
	}
	return written, true
}

// debugStmt writes an assert that holds or a print. Only the effects of their operands count.
func (g *generator) debugStmt(int) (code, bool) {
	if g.chance(2) {
		return differ("assert(%s || 1, %s)", "evaluate(%s, %s)", g.condition(operandDepth), g.expr(g.anyType(), 1)), true
	}
	return differ(`print(%s, "and", %s)`, "evaluate(%s, %s)", g.expr(g.anyType(), operandDepth), g.expr(g.anyType(), operandDepth)), true
}
