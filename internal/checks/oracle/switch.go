package oracle

import (
	"fmt"
	"slices"
)

func (g *generator) switchStmt(levels int) (code, bool) {
	if levels == 0 {
		return code{}, false
	}
	return g.scoped(func() code {
		var first, uses code
		if g.chance(4) {
			first, uses = g.short()
			first = both("%s; ", first)
		}
		tag, value := g.tag()
		var heads []code
		for range 1 + g.IntN(3) {
			values := []code{value()}
			if g.chance(3) {
				values = append(values, value())
			}
			heads = append(heads, both("case %s:", list(values)))
		}
		if g.chance(2) {
			heads = slices.Insert(heads, g.IntN(len(heads)+1), word("default:"))
		}
		outer := g.inSwitch
		g.inSwitch = true
		for i := range heads {
			heads[i] = lines(heads[i], uses, g.body(levels))
		}
		g.inSwitch = outer
		return both("switch %s%s {\n%s\n}", first, tag, lines(heads...))
	}), true
}

// tag writes what a switch compares, if anything, and gives the writer of its cases' values.
func (g *generator) tag() (tag code, value func() code) {
	if g.chance(3) {
		g.rules["switch without a tag"]++
		return code{}, func() code { return g.condition(1) }
	}
	t, unused := pick(g, integers), g.Perm(8)
	return both("%s&7", g.expr(t, operandDepth)), func() code {
		if g.chance(3) {
			// The call keeps a literal from being a constant that another case has.
			return both("min(%s&7, 7)", g.expr(t, 1))
		}
		n := unused[0]
		unused = unused[1:]
		return pick(g, []code{number(n), word(fmt.Sprintf("'%c' - 'a'", 'a'+n))})
	}
}

// longSwitch has more cases than can nest.
func (g *generator) longSwitch(int) (code, bool) {
	if g.copies > 1 || g.work > mostWork/2 || !g.chance(3) {
		return code{}, false
	}
	tag := both("%s %% %s", g.expr(u32, operandDepth), number(chainLength+10))
	clauses := []code{both("default: %s", g.note(number(1000)))}
	for _, n := range g.Perm(chainLength) {
		clause := both("case %s: %s", number(n), g.note(number(n)))
		if g.chance(10) {
			clause = both("%s; if %s { break }; %s", clause, g.condition(0), g.note(number(2000)))
		}
		clauses = append(clauses, clause)
	}
	return both("switch %s {\n%s\n}", tag, lines(clauses...)), true
}
