package oracle

var (
	characters = []string{`'a'`, `'0'`, `'\n'`, `'\''`, `'"'`, `'\\'`, `'\x80'`, `'\377'`, `'é'`, `'\u4e16'`, `'\U0001F600'`}
	// Each of these strings has at least leastBytes.
	stringLiterals = []string{`"ABCDEFGH"`, `"a\x00\xff\n"`, `"é世"`, `"\"//\\'"`, "`a\\n\"`", `"\u00e9\101\t"`}
)

const leastBytes = 4

// text writes a constant string.
func (g *generator) text() code {
	named, found := g.find(func(s symbol) bool { return s.isString })
	switch {
	case found && g.chance(2):
		return named.use
	case g.chance(4):
		return both("(%s + %s)", g.text(), g.text())
	}
	return word(pick(g, stringLiterals))
}

func (g *generator) stringRead(w wanted) (code, bool) {
	switch {
	case w.valueType != u32:
		return code{}, false
	case g.chance(4):
		return differ("u32(len(%s))", "typed[u32](u32(len(%s)))", g.text()), true
	case g.chance(4):
		return differ("u32(%s == %s)", "truth(%s == %s)", g.text(), g.text()), true
	case g.pure():
		return differ("%s[%s]", "u32(%s[%s])", g.text(), g.constantIndex(leastBytes)), true
	}
	return differ("%s[%s]", "u32(%s[%s])", g.text(), g.index(leastBytes, w.depth)), true
}
