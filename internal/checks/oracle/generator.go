package oracle

import (
	"math/rand/v2"
	"slices"
)

// noteWork is about what a digest and its note expand to, in the units of mostWork.
const noteWork = 4

// mostWork bounds the size of a body once its loops are unrolled and its calls inlined.
const mostWork = 1500

// names are few, so that scopes hide and reuse them often.
var names = []string{"a", "b", "c", "d", "e", "h"}

// symbol is a declared name.
type symbol struct {
	name string
	// use is how to mention it.
	use code
	// typ is nil for an untyped constant.
	typ *valueType
	// isReal marks an untyped constant that is a float.
	isReal     bool
	isString   bool
	assignable bool
	// borrowed marks an array parameter, which is a pointer in Go.
	borrowed bool
	isTable  bool
}

// context is what the code being written may do.
type context struct {
	// function is nil in the kernel.
	function         *function
	inLoop, inSwitch bool
	// copies is the number of times that unrolling repeats the code.
	copies int
}

type generator struct {
	*rand.Rand
	context
	// symbols is a stack, of which the innermost scope starts at floor.
	symbols   []symbol
	floor     int
	functions []*function
	work      int
	serial    int
	// favorite is an array or struct that many names share, so that procs and their callers meet on it.
	favorite *valueType
	// composites are the arrays and structs so far, and cell is the latest struct.
	composites []*valueType
	cell       *valueType
	// small is the one of the buffers that has narrow elements.
	buffers []buffer
	small   buffer
	// rules counts the uses of each rule.
	rules map[string]int
}

func (g *generator) chance(oneIn int) bool { return g.IntN(oneIn) == 0 }

func pick[T any](g *generator, choices []T) T { return choices[g.IntN(len(choices))] }

func (g *generator) pure() bool { return g.function != nil && g.function.pure }

// rule is one way to write an expression or a statement. It declines where it does not apply.
type rule[Need any] struct {
	name   string
	weight int
	write  func(*generator, Need) (written code, applies bool)
}

// apply draws rules until one applies.
func apply[Need any](g *generator, rules []rule[Need], need Need) code {
	total := 0
	for _, r := range rules {
		total += r.weight
	}
	for {
		drawn, i := g.IntN(total), 0
		for ; drawn >= rules[i].weight; i++ {
			drawn -= rules[i].weight
		}
		if written, applies := rules[i].write(g, need); applies {
			g.rules[rules[i].name]++
			g.work += g.copies
			return written
		}
	}
}

// scoped writes code in a scope of its own.
func (g *generator) scoped(write func() code) code {
	outer := g.floor
	g.floor = len(g.symbols)
	written := write()
	g.symbols, g.floor = g.symbols[:g.floor], outer
	return written
}

func (g *generator) declare(s symbol) { g.symbols = append(g.symbols, s) }

func variable(name string, t *valueType) symbol {
	return symbol{name: name, use: word(name), typ: t, assignable: true}
}

// here gives the innermost scope's symbol of a name.
func (g *generator) here(name string) (symbol, bool) {
	for _, s := range g.symbols[g.floor:] {
		if s.name == name {
			return s, true
		}
	}
	return symbol{}, false
}

// newName gives a name that the innermost scope lacks, though an outer one may have it.
func (g *generator) newName() string {
	name := pick(g, names)
	if _, taken := g.here(name); taken {
		return g.uniqueName("v")
	}
	return name
}

func (g *generator) uniqueName(stem string) string {
	g.serial++
	return stem + number(g.serial).iso
}

// find draws one of the visible symbols that suit.
func (g *generator) find(suits func(symbol) bool) (symbol, bool) {
	var found []symbol
	hidden := map[string]bool{}
	for _, s := range slices.Backward(g.symbols) {
		if !hidden[s.name] && suits(s) {
			found = append(found, s)
		}
		hidden[s.name] = true
	}
	if len(found) == 0 {
		return symbol{}, false
	}
	return pick(g, found), true
}
