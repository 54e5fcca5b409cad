package expand

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/isobyte/isobyte/internal/language/spelling"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// A probe finds types for an editor by the rules that compile. It expands only the declarations that
// one place can see, with a stand-in for each parameter. So it works in a branch that is never taken,
// in a proc that nothing calls, and beside any fault.

// maxTypeParams bounds the expansions for one probe.
const maxTypeParams = 8

// Site is a place in a file.
type Site struct {
	File *syntax.File
	// Owner is the declaration around the place, or nil.
	Owner syntax.Decl
	// Scopes holds the statements that declare what the place can see, the outermost scope first. A For
	// stands for its variable.
	Scopes [][]syntax.Stmt
	// Import gives the tree of a file that is not of the library.
	Import func(path string) (*syntax.File, error)
}

// Fact is what is known of an expression. The zero Fact says nothing.
type Fact struct {
	Type string
	// Value is that of a constant which is the same in every call and pass.
	Value string
	// IsArray holds for buffers too.
	IsArray bool
	// Lanes counts those of a vector, or the words of a wide number, and Lane is their type.
	Lanes int
	Lane  string
	// Struct names the declaration of a struct, which StructFile holds. That may be of the library.
	Struct, StructFile string
	StructIsBuiltIn    bool
}

// Probe tells what each expression would be at a site.
func Probe(site Site, exprs []syntax.Expr) []Fact {
	facts := site.facts(exprs, nil)
	owner, isFunc := site.Owner.(*syntax.Func)
	if !isFunc {
		return facts
	}
	// Each type parameter stands for u32, and then in turn for i32. What changes with it is of its type.
	unsigned := slices.Clone(facts)
	for _, name := range owner.TypeParams[:min(len(owner.TypeParams), maxTypeParams)] {
		for i, other := range site.facts(exprs, name) {
			if other == unsigned[i] {
				continue
			}
			brackets, follows := strings.CutSuffix(other.Type, spelling.Type(ir.I32))
			if facts[i] = (Fact{IsArray: other.IsArray}); follows {
				facts[i].Type = brackets + name.Text
			}
		}
	}
	return facts
}

// facts expands the site once, with one type parameter or none as i32.
func (site Site) facts(exprs []syntax.Expr, signed *syntax.Name) (facts []Fact) {
	facts = make([]Fact, len(exprs))
	defer stopAtLimit()
	x := &expander{probing: true, loader: loader{trees: map[string]*syntax.File{site.File.Name: site.File}}}
	x.ReadFile = func(path string) (_ []byte, err error) {
		x.trees[path], err = site.Import(path)
		return nil, err
	}
	x.prepare(new(scopes))
	x.header(x.load(site.File.Name, nil))
	sizeIsKnown := x.chooseKernel(site.Owner)
	x.listBuffers(x.main)
	x.declareParams(x.main)
	if owner, isFunc := site.Owner.(*syntax.Func); isFunc {
		x.standInForParams(owner, signed)
	}
	for depth, scope := range site.Scopes {
		if depth > 0 {
			x.enter()
		}
		for _, s := range scope {
			x.declareOnly(s)
			// Nothing is kept, so nothing counts towards a program's limits.
			x.made, x.out, x.errors = 0, x.out[:0], nil
		}
	}
	for i, e := range exprs {
		v := x.reference(e)
		guessed := !sizeIsKnown && (x.sizes[0].started || x.sizes[1].started || x.sizes[2].started)
		facts[i] = factOf(v, guessed)
		if guessed || x.frame.unrolling > 0 && !x.writtenAsConstant(e) {
			facts[i].Value = ""
		}
	}
	return facts
}

// chooseKernel finds the kernel whose workgroup size holds in a declaration. Without one, the size is 1.
func (x *expander) chooseKernel(owner syntax.Decl) (found bool) {
	x.kernelDecl, x.kernelFile = x.findEntry(x.main).kernel, x.main
	if test, isTest := owner.(*syntax.Test); isTest {
		x.kernelDecl = &test.Kernel
	} else if isKernel(owner) {
		x.kernelDecl = &syntax.Kernel{Size: owner.(*syntax.Func).Size}
	}
	if found = x.kernelDecl != nil; !found {
		unit := &syntax.Number{Value: one}
		x.kernelDecl = &syntax.Kernel{Size: []syntax.Expr{unit, unit, unit}}
	}
	return found
}

// factOf leaves out an array's length if that may rest on a guess.
func factOf(v value, guessed bool) Fact {
	s := v.shape()
	if guessed && s.item != nil {
		s.length = anyLength
	}
	fact := Fact{Type: s.String(), IsArray: s.item != nil}
	if lanes := s.element.Words(); lanes > 1 {
		fact.Lanes, fact.Lane = int(lanes), spelling.Type(s.element.Part())
	}
	if r := s.record; r != nil {
		fact.Struct, fact.StructFile, fact.StructIsBuiltIn = r.declared.Name.Text, r.declared.file.Name, r.declared.file.builtIn
	}
	switch {
	case v.class == untyped:
		fact.Type, fact.Value = "untyped", v.num.String()
	case v.class == fractional:
		fact.Type, fact.Value = "untyped float", v.real.String()
	case !v.known:
	case v.typ == ir.F32:
		fact.Value = strconv.FormatFloat(float64(math.Float32frombits(uint32(v.bits()))), 'g', -1, 32)
	case v.typ == ir.Bool:
		fact.Value = strconv.FormatBool(!v.num.IsZero())
	default:
		fact.Value = v.num.String()
	}
	return fact
}
