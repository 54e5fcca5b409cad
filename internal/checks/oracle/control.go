package oracle

// chainLength is past the spec's limit on nesting.
const chainLength = 70

func (g *generator) ifStmt(levels int) (code, bool) {
	if levels == 0 {
		return code{}, false
	}
	return g.arms(levels), true
}

func (g *generator) arms(levels int) code {
	return g.scoped(func() code {
		var first, uses code
		if g.chance(4) {
			first, uses = g.short()
			first = both("%s; ", first)
			g.rules["if with a statement"]++
		}
		cond := g.condition(operandDepth)
		written := both("if %s%s {%s\n%s\n}", first, cond, uses, g.body(levels))
		switch g.IntN(4) {
		case 0:
			return both("%s else %s", written, g.arms(levels))
		case 1:
			return both("%s else %s", written, g.block(levels))
		}
		return written
	})
}

// body writes the inside of a block, which may end in a jump.
func (g *generator) body(levels int) code {
	return g.scoped(func() code {
		written := g.statements(1+g.IntN(2), levels-1)
		if g.chance(6) {
			return lines(written, g.anyJump())
		}
		return written
	})
}

// anyJump is seldom the kernel's return, which would hide the rest of the program.
func (g *generator) anyJump() code {
	switch {
	case g.inSwitch && g.chance(2):
		return word("break")
	case g.inLoop && !g.chance(4):
		return word(pick(g, []string{"break", "continue"}))
	case g.function != nil || g.chance(8):
		return g.returnStmt()
	}
	return code{}
}

func (g *generator) jump(int) (code, bool) {
	if !g.inLoop && !g.inSwitch && g.function == nil {
		return code{}, false
	}
	return both("if %s {\n%s\n}", g.condition(1), g.anyJump()), true
}

// loopBody writes a loop's body, under its variable. Unrolling makes copies of it.
func (g *generator) loopBody(counter symbol, copies, levels int) code {
	outer := g.context
	g.inLoop, g.copies = true, g.copies*copies
	written := g.scoped(func() code {
		g.declare(counter)
		return g.body(levels)
	})
	g.context = outer
	return written
}

func (g *generator) forStmt(levels int) (code, bool) {
	if levels == 0 {
		return code{}, false
	}
	name := pick(g, names)
	from, to := g.index(2, 1), both("(%s)+2", g.index(4, 1))
	step := code{golang: ", 1"}
	if g.chance(3) {
		step = differ(" step %s", ", %s", pick(g, []code{number(2), both("%s+1", g.index(2, 1))}))
	}
	body := g.loopBody(symbol{name: name, use: word(name), typ: u32}, 1, levels)
	return differ("for %s in %s..%s%s {\n%s\n}", "for _, %[1]s := range span(%s, %s%s) {\n_ = %[1]s\n{\n%[5]s\n}\n}", word(name), from, to, step, body), true
}

// unroll gives Go a copy of the body for each pass, in which the variable is a constant.
func (g *generator) unroll(levels int) (code, bool) {
	if levels == 0 || g.copies > 2 {
		return code{}, false
	}
	name, from, step, passes := pick(g, names), g.IntN(5)-2, 1+g.IntN(2), 1+g.IntN(3)
	body := g.loopBody(symbol{name: name, use: word(name)}, passes, levels)
	copies := make([]code, passes)
	for pass := range copies {
		copies[pass] = both("if pass == %s {\nconst %s = %s\n{\n%s\n}\n}", number(pass), word(name), number(from+pass*step), body)
	}
	return code{
		iso:    both("unroll for %s in %s..%s step %s {\n%s\n}", word(name), number(from), number(from+passes*step), number(step), body).iso,
		golang: both("for pass := range %s {\n%s\n}", number(passes), lines(copies...)).golang,
	}, true
}

func (g *generator) while(levels int) (code, bool) {
	if levels == 0 {
		return code{}, false
	}
	fuel := symbol{name: g.uniqueName("fuel"), typ: u32}
	fuel.use = word(fuel.name)
	return both("var %[1]s u32\n%s %[1]s < 3 && %[3]s {\n%[1]s++\n%[4]s\n}", fuel.use, code{"while", "for"}, g.condition(1), g.loopBody(fuel, 1, levels)), true
}

// longChain writes more `else if` arms or jumps than can nest, with variables that later ones need.
func (g *generator) longChain(int) (code, bool) {
	if g.copies > 1 || g.work > mostWork/2 || !g.chance(3) {
		return code{}, false
	}
	g.work += 5 * chainLength
	jumps := (g.inLoop || g.function != nil) && g.chance(2)
	return g.scoped(func() code {
		key := word(g.uniqueName("key"))
		written := both("{\n%s := %s %% %s\n", key, g.expr(u32, operandDepth), number(chainLength+10))
		// Every link has a copy of the jump, with any calls in its results.
		g.copies = chainLength
		latest, leave := key, g.anyJump()
		g.copies = 1
		for i := range chainLength {
			var declared code
			if g.chance(10) {
				previous := latest
				latest = word(g.uniqueName("kept"))
				declared = both("%s := %s*3 + 1; ", latest, previous)
			}
			noted := g.note(both("%s + %s", latest, number(i)))
			if jumps {
				written = both("%s%sif %s == %s { %s; %s }\n", written, declared, key, number(i), noted, leave)
			} else {
				written = both("%sif %s%s == %s { %s } else ", written, declared, key, number(i), noted)
			}
		}
		return both("%s{ %s }\n}", written, g.note(latest))
	}), true
}

// search unrolls past the end of an array, and leaves before it gets there.
func (g *generator) search(int) (code, bool) {
	array, found := g.find(func(s symbol) bool { return s.typ != nil && s.typ.isArray })
	if !found {
		return code{}, false
	}
	leave := word("break")
	if g.function != nil || g.chance(4) {
		leave = g.returnStmt()
	}
	header := code{"unroll for at in 0..9", "for at := range 9"}
	return both("%s {\nif at >= len(%s) {\n%s\n}\n%s\n}", header, array.use, leave, g.note(digest(both("%s[at]", array.use), array.typ.part))), true
}
