package oracle

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// Program is one program in both languages.
type Program struct {
	// Text is the main file, and Imported the file named Import.
	Text, Import, Imported string
	// Go is the body of a function that does the same beside testdata/prelude.go.
	Go string
	// Rules counts the uses of each of the generator's rules.
	Rules map[string]int
}

// Generate gives the same program for the same seed.
func Generate(seed uint64) Program {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), context: context{copies: 1}, functions: []*function{addCarry}, rules: map[string]int{}}
	g.composites = slices.Clone(arrays)
	if g.chance(2) {
		g.favorite = pick(g, arrays)
	}
	// The names of these files start names that the IR gives a meaning.
	file := pick(g, []string{"shared.iso", "byte_len.iso", "param.iso", "primitive.iso"})
	imported := g.importedFile()
	decls := []code{
		{iso: `import lib "` + file + `"`},
		{iso: "param seed u32"},
		{iso: `test "apart" { private in [1]u32; in[0] = "ab"[in[0]]; scratch[0].x = 1; assert(in[0] == 0) }`},
		{iso: "readwrite noted []u32\nproc note(n u32) { noted[0] = rotate_left(noted[0], 5)*2654435761 + n }"},
	}
	decls = append(decls, g.structDecl(""))
	decls = append(decls, g.bufferDecls()...)
	if g.chance(3) {
		g.favorite = pick(g, g.composites)
	}
	for range g.IntN(3) {
		decls = append(decls, g.constDecl(g.newName()))
	}
	for range 1 + g.IntN(3) {
		decls = append(decls, g.functionDecl(g.chance(4)))
	}
	g.context, g.work = context{copies: 1}, 0
	kernel := g.scoped(func() code {
		first := lines(g.short())
		return lines(first, g.statements(3+g.IntN(4), 2), g.noteBuffers())
	})
	decls = append(decls, differ("kernel workgroup_size(1) {\n%s\n}", "{\n%s\n}", kernel))
	golang := lines(imported, lines(decls...)).golang
	// Their order is free in the text form.
	g.Shuffle(len(decls), func(i, j int) { decls[i], decls[j] = decls[j], decls[i] })
	return Program{Text: tidy(lines(decls...).iso), Import: file, Imported: tidy(imported.iso), Go: tidy(golang), Rules: g.rules}
}

// importedFile writes a constant, perhaps a func, and a struct, which the main file knows under `lib`.
func (g *generator) importedFile() code {
	written := g.constDecl("shared")
	if g.chance(3) {
		written = lines(written, g.functionDecl(true))
		g.functions[len(g.functions)-1].use.iso = "lib." + g.functions[len(g.functions)-1].use.iso
	}
	written = lines(written, g.structDecl("lib."))
	// In the text form the constant has the name of a buffer of the main file.
	written.iso = strings.ReplaceAll(written.iso, "shared", "in")
	g.symbols[0].use.iso = "lib.in"
	return written
}

// tidy drops the empty lines that stand for code of the other language.
func tidy(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == '\n' }), "\n") + "\n"
}
