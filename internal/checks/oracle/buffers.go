package oracle

// bufferLength is that of every buffer, as in the prelude.
const bufferLength = 8

type buffer struct {
	access, name string
	// element is what a load gives.
	element *valueType
	// narrow is the type of the elements, if it is another. Go keeps them wide, and narrows at each store.
	narrow string
}

// fixedBuffers are variables of the prelude in Go.
var fixedBuffers = []buffer{
	{"readonly", "in", u32, ""}, {"readwrite", "out", u32, ""}, {"readwrite", "wide", u64, ""}, {"private", "scratch", vec2, ""}, {"private", "reals", f32, ""},
}

var narrowBuffers = []buffer{
	{"private", "small", u32, "u8"}, {"workgroup", "small", i32, "i8"}, {"workgroup", "small", u32, "u16"},
	{"private", "small", i32, "i16"}, {"private", "small", f32, "f16"}, {"workgroup", "small", f32, "bf16"},
}

// bufferDecls declares the fixed buffers, and three that differ between programs: of structs, of any
// composite, and of narrow elements.
func (g *generator) bufferDecls() (decls []code) {
	g.small = pick(g, narrowBuffers)
	drawn := []buffer{{"readwrite", "cells", g.cell, ""}, {pick(g, []string{"private", "workgroup"}), "grid", pick(g, g.composites), ""}, g.small}
	g.buffers = append(drawn, fixedBuffers...)
	for i, b := range g.buffers {
		length, element := "", b.element.code()
		if b.access == "private" || b.access == "workgroup" {
			length = number(bufferLength).iso
		}
		if b.narrow != "" {
			element.iso = b.narrow
		}
		decl := code{iso: b.access + " " + b.name + " [" + length + "]" + element.iso}
		if i < len(drawn) {
			decl.golang = both("var %[1]s [%s]%s; _ = %[1]s", word(b.name), number(bufferLength), element).golang
		}
		decls = append(decls, decl)
	}
	return append(decls, code{golang: "defer watch(&cells)()"})
}

// noteBuffers makes count what is left in the drawn buffers that the host does not see.
func (g *generator) noteBuffers() code {
	var notes []code
	for _, b := range g.buffers[1:3] {
		notes = append(notes, g.note(digest(both("%s[at]", word(b.name)), b.element)))
	}
	return differ("for at in 0..%s {\n%s\n}", "for at := range %s {\n%s\n}", number(bufferLength), lines(notes...))
}

func (g *generator) load(w wanted) (code, bool) {
	if g.pure() {
		return code{}, false
	}
	b := pick(g, g.buffers)
	if !b.element.holds(w.valueType) {
		return code{}, false
	}
	element := both("%s[%s]", word(b.name), g.index(bufferLength, w.depth))
	return read(g.within(element, b.element, w.valueType, w.depth)), true
}

func (g *generator) narrowStore(int) (code, bool) {
	if g.pure() {
		return code{}, false
	}
	b := g.small
	target, value := both("%s[%s]", word(b.name), g.index(bufferLength, operandDepth)), g.fitting(b.element, operandDepth)
	if g.chance(2) {
		return differ("%[2]s = %s", "{ place := &%[2]s; *place = to_%[1]s(%[3]s) }", word(b.narrow), target, value), true
	}
	return differ("%[2]s %s= %s", "{ place := &%[2]s; *place = to_%[1]s(read(place) %[3]s %s) }", word(b.narrow), target, word(pick(g, b.element.signs())), value), true
}

// fieldAtomic updates a word of a struct or of an array in a buffer.
func (g *generator) fieldAtomic(w wanted) (code, bool) {
	if w.depth <= 0 || w.valueType != u32 && w.valueType != i32 || g.pure() || !g.cell.holds(w.valueType) {
		return code{}, false
	}
	op := word(pick(g, []string{"add", "xor", "exchange"}))
	target := g.within(both("cells[%s]", g.index(bufferLength, w.depth)), g.cell, w.valueType, w.depth)
	return differ("atomic_%s(%s, %s)", "atomic_%s(&%s, %s)", op, target, g.fitting(w.valueType, w.depth-1)), true
}
