package families

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/conformance/internal/term"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/ir"
)

// words holds keywords, macros and built-in names of many languages. It is kept apart from the
// targets' own lists, so that it can show a gap in one.
//
//go:embed words.txt
var words string

// oddNames are no identifiers, or escape to the same one as a neighbour.
var oddNames = []string{
	"a b", "a_b", "a-b", "a  b", "é", "è", "e", "_", "__", "__x", "_X", "x__y", "gl_x", "*/", "/*", "//", "\\", "\"", "'", "\n",
	"\x00", "0", "1a", "%r1", "$x", "${x}", "{a}", "%d", "#define", "??/", "名前", "\u202e", "t", "t0", "t1", "t_1", "x_1", "x1", "X",
	"v0", "_0", strings.Repeat("long", 300), strings.Repeat("long", 300) + "er",
}

var bufferNames = []string{"storage", "thread", "main", "__x", "a b", "a_b", "é", "*/", "parameters", "params", "kernel", "x"}

// nameCase gives awkward names to buffers, variables and an op. With all of them in scope it uses
// each operator, so that a name that hides a built-in or a helper shows.
func nameCase() *suite.Case {
	var buffers []ir.Buffer
	var body []ir.Stmt
	previous := "x"
	for _, name := range slices.Concat(oddNames, strings.Fields(words)) {
		// An assigned variable cannot lose its name to a pass.
		body = append(body, ir.NewLet(name, ir.NewVar("i")), ir.NewAssign(name, ir.NewBinOp(ir.Add, ir.NewVar(name), ir.NewVar(previous))))
		previous = name
	}
	absorb := func(e ir.Expr) { body = append(body, ir.NewAssign("x", ir.NewBinOp(ir.Add, term.Stir("x"), e))) }
	for _, id := range formsOf(kind.Binary, kind.Unary) {
		if info := form.Describe(id); info.Variant == string(ir.U32) && info.Since == form.Describe(form.AddU32).Since {
			absorb(apply(info, ir.NewVar("x"), ir.NewVar(previous)).Value)
		}
	}
	for n, name := range bufferNames {
		buffers = append(buffers, ir.Buffer{Name: name, Access: ir.ReadWrite, Element: ir.U32})
		if n%4 == 3 {
			buffers[n].Access, buffers[n].Count = ir.Workgroup, suite.Width
		}
		body = append(body, ir.NewStore(name, ir.NewVar("i"), term.Plus(ir.NewVar("x"), n)))
	}
	op := ir.Op{ID: "main */", Params: []ir.Param{{Name: "return", Type: ir.U32}}, Result: term.Plus(ir.NewVar("return"), 1)}
	body = append(body, &ir.Barrier{}, term.Loop("loop variable", term.Word(2), step(1)))
	absorb(&ir.Call{OpID: op.ID, Args: []ir.Expr{&ir.Atomic{Op: ir.AtomicMax, Buffer: "main", Index: ir.NewVar("i"), Value: ir.NewVar("x")}}})
	for _, buffer := range buffers {
		if !buffer.Access.Host() {
			absorb(ir.NewLoad(buffer.Name, ir.NewBinOp(ir.BitXor, ir.NewVar("i"), term.Word(1))))
		}
	}
	c := inOut(suite.Adversarial+"/names", buffers, []ir.Op{op}, append(body, storeX())...)
	for _, buffer := range buffers {
		if buffer.Access.Host() {
			c.Dispatches[0].Inputs[buffer.Name] = term.Pattern(ir.U32, suite.Width)
		}
	}
	return c
}
