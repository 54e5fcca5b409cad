package oracle

import "slices"

type field struct {
	name string
	typ  *valueType
}

// fieldNames include those of lanes, which must not be taken for them.
var fieldNames = []string{"x", "y", "a", "mass"}

// structDecl draws a struct, which later code may then use. A prefix is that of the file which declares it.
func (g *generator) structDecl(prefix string) code {
	name := g.uniqueName("S")
	t := &valueType{name: code{prefix + name, name}, parts: 1 + g.IntN(3)}
	var members []code
	for _, i := range g.Perm(len(fieldNames))[:t.parts] {
		f := field{name: fieldNames[i], typ: pick(g, numbers)}
		if g.chance(2) {
			f.typ = pick(g, slices.Concat(g.composites, vectors))
		}
		t.fields = append(t.fields, f)
		members = append(members, both("%s %s", word(f.name), f.typ.code()))
	}
	g.composites = append(g.composites, t, t)
	if t.leaves() <= 4 {
		g.composites = append(g.composites, arrayOf(2, t))
	}
	g.cell = t
	return both("type %s struct {\n%s\n}", word(name), lines(members...))
}

// braces writes the inside of a literal of an array or a struct, with its braces.
func (g *generator) braces(t *valueType, value func(*valueType) code) code {
	part := func(i int) code {
		if inner := t.partType(i); inner.isComposite() && t.isArray && g.chance(2) {
			g.rules["literal without its type"]++
			return g.braces(inner, value)
		}
		return value(t.partType(i))
	}
	var parts []code
	if t.fields != nil && g.chance(2) {
		g.rules["keyed literal"]++
		for _, i := range g.Perm(t.parts)[:g.IntN(t.parts+1)] {
			parts = append(parts, both("%s: %s", word(t.fields[i].name), part(i)))
		}
	} else {
		for i := range t.parts {
			parts = append(parts, part(i))
		}
	}
	return both("{%s}", list(parts))
}

// constantOf writes a constant of a type that has no vector in it.
func (g *generator) constantOf(t *valueType) code {
	if t.isNumber() {
		return g.constantIn(t)
	}
	return both("%s%s", t.code(), g.braces(t, g.constantOf))
}

// within follows fields, elements and lanes down to a type that a value holds. Indexes have the
// given depth, so they are constants at 0.
func (g *generator) within(whole code, t, wanted *valueType, depth int) code {
	for t != wanted {
		i := g.IntN(t.parts)
		if t.partType(i).holds(wanted) {
			whole, t = g.partAt(whole, t, i, depth), t.partType(i)
		}
	}
	return whole
}

// partAt writes a field, a lane, or any element of an array.
func (g *generator) partAt(whole code, t *valueType, i, depth int) code {
	switch {
	case t.isArray && depth > 0 && !g.chance(3):
		return both("%s[%s]", whole, g.index(t.parts, depth))
	case t.isArray:
		return both("%s[%s]", whole, g.constantIndex(t.parts))
	case t.isVector() && g.chance(3):
		return code{both("%s[%s]", whole, number(i)).iso, partOf(whole, t, i).golang}
	}
	return partOf(whole, t, i)
}

// equality compares two arrays or structs. The second is often the first, or they would seldom be equal.
func (g *generator) equality(depth int) code {
	g.rules["equality"]++
	t := pick(g, g.composites)
	left := g.expr(t, depth)
	right := left
	if g.chance(2) {
		right = g.expr(t, depth)
	}
	return both("(%s %s %s)", left, word(pick(g, []string{"==", "!="})), right)
}
