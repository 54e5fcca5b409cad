package families

import (
	"fmt"

	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/conformance/internal/term"
	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/ir"
)

func limitCases() []*suite.Case {
	cases := []*suite.Case{
		nesting(limit.Nesting), nestedBarriers(limit.Nesting), deepExpression(limit.ExprDepth, limit.CallDepth),
		manyBuffers(limit.HostBuffers, limit.Binding), fullTables(ir.Private.MaxBytes(), ir.Constant.MaxBytes()),
	}
	for _, c := range cases {
		c.Costly = true
	}
	return cases
}

// inOut makes a case of one workgroup, with i and x = in[i] declared.
func inOut(name string, more []ir.Buffer, ops []ir.Op, body ...ir.Stmt) *suite.Case {
	buffers := append([]ir.Buffer{
		{Name: "in", Access: ir.ReadOnly, Element: ir.U32}, {Name: "out", Access: ir.ReadWrite, Element: ir.U32},
	}, more...)
	entry := append([]ir.Stmt{ir.NewLet("i", &ir.InvocationId{}), ir.NewLet("x", ir.NewLoad("in", ir.NewVar("i")))}, body...)
	return &suite.Case{
		Name: name, Program: term.Program(oneRow, buffers, ops, entry),
		Dispatches: []suite.Dispatch{{Groups: oneGroup, Inputs: map[string][]byte{
			"in": term.Bytes(term.Noise(name, suite.Width)...), "out": term.Pattern(ir.U32, suite.Width),
		}}},
	}
}

func limitName(subject string) string { return suite.Boundary + "/limit." + subject }

// step makes x depend on each place that an invocation passes, in order.
func step(mark int) ir.Stmt {
	return ir.NewAssign("x", term.Plus(ir.NewBinOp(ir.Mul, ir.NewVar("x"), term.Word(33)), mark))
}

func storeX() ir.Stmt { return ir.NewStore("out", ir.NewVar("i"), ir.NewVar("x")) }

// nest wraps a body in depth statements, and gives the outermost.
func nest(depth int, innermost ir.Stmt, wrap func(level int, inner ir.Stmt) ir.Stmt) ir.Stmt {
	for level := depth - 1; level >= 0; level-- {
		innermost = wrap(level, innermost)
	}
	return innermost
}

// nesting has the deepest blocks, ifs and loops. One invocation leaves the ifs at each level.
func nesting(depth int) *suite.Case {
	blocks := nest(depth, step(1), func(_ int, inner ir.Stmt) ir.Stmt { return &ir.Block{Body: []ir.Stmt{inner}} })
	ifs := nest(depth, step(2), func(level int, inner ir.Stmt) ir.Stmt {
		if level%8 == 7 {
			return &ir.If{Cond: ir.NewBinOp(ir.Eq, ir.NewVar("i"), term.Word(level-1)), Then: []ir.Stmt{step(level)}, Otherwise: []ir.Stmt{inner}}
		}
		return ir.NewIf(ir.NewBinOp(ir.Ne, ir.NewVar("i"), term.Word(level-1)), inner, step(level))
	})
	loops := nest(depth, step(3), func(level int, inner ir.Stmt) ir.Stmt {
		passes := term.Word(1)
		if level%16 == 15 {
			passes = term.Plus(ir.NewBinOp(ir.BitAnd, ir.NewBinOp(ir.Shr, ir.NewVar("i"), term.Word(level/16)), term.Word(1)), 1)
		}
		return term.Loop(fmt.Sprint("k", level), passes, inner)
	})
	return inOut(limitName("nesting"), nil, nil, blocks, ifs, loops, storeX())
}

// nestedBarriers has a return and barriers at the bottom of uniform ifs and loops.
func nestedBarriers(depth int) *suite.Case {
	i := ir.NewVar("i")
	bottom := term.Loop("pass", term.Word(2),
		ir.NewIf(ir.NewBinOp(ir.Eq, ir.NewBinOp(ir.BitAnd, i, term.Word(7)), ir.NewVar("pass")), &ir.Return{}),
		ir.NewStore("tile", i, ir.NewVar("x")), &ir.Barrier{},
		ir.NewAssign("x", ir.NewBinOp(ir.Add, ir.NewVar("x"), ir.NewLoad("tile", ir.NewBinOp(ir.BitXor, i, term.Word(33))))), &ir.Barrier{})
	body := nest(depth-2, bottom, func(level int, inner ir.Stmt) ir.Stmt {
		if level%20 == 19 {
			return term.Loop(fmt.Sprint("k", level), ir.NewBinOp(ir.Shr, &ir.BufLen{Buffer: "in"}, term.Word(6)), inner, step(level))
		}
		return ir.NewIf(ir.NewBinOp(ir.Gt, &ir.BufLen{Buffer: "in"}, term.Word(level)), inner)
	})
	tile := ir.Buffer{Name: "tile", Access: ir.Workgroup, Element: ir.U32, Count: suite.Width}
	return inOut(limitName("nested-barriers"), []ir.Buffer{tile}, nil, body, storeX())
}

// deepExpression leans left and right in turn, beside the longest chain of calls.
func deepExpression(depth, callDepth int) *suite.Case {
	var deep ir.Expr = ir.NewVar("x")
	for level := 1; level < depth; level++ {
		if level%2 == 0 {
			deep = ir.NewBinOp(ir.BitXor, deep, ir.NewVar("i"))
		} else {
			deep = ir.NewBinOp(ir.Add, ir.NewVar("x"), deep)
		}
	}
	var ops []ir.Op
	call := func(argument ir.Expr) ir.Expr {
		if len(ops) == 0 {
			return argument
		}
		return &ir.Call{OpID: ops[len(ops)-1].ID, Args: []ir.Expr{argument}}
	}
	for level := range callDepth {
		result := term.Plus(call(ir.NewBinOp(ir.Mul, ir.NewVar("x"), term.Word(3))), level)
		ops = append(ops, ir.Op{ID: fmt.Sprint("f", level), Params: []ir.Param{{Name: "x", Type: ir.U32}}, Result: result})
	}
	return inOut(limitName("depth"), nil, ops, ir.NewAssign("x", deep), ir.NewAssign("x", call(ir.NewVar("x"))), storeX())
}

// manyBuffers has the most buffers, with bindings out of order. Among them are an unused one, an
// empty one, one of Bytes and a Uniform one of the greatest size.
func manyBuffers(count int, lastBinding uint32) *suite.Case {
	var buffers []ir.Buffer
	var body []ir.Stmt
	inputs := map[string][]byte{}
	absorb := func(e ir.Expr) {
		body = append(body, step(1), ir.NewAssign("x", ir.NewBinOp(ir.Add, ir.NewVar("x"), e)))
	}
	for n := range count - 2 {
		buffer, length := ir.Buffer{Name: fmt.Sprint("b", n), Access: ir.ReadOnly, Element: ir.U32}, n
		switch {
		case n == 1:
			buffer.Element = ir.Bytes
		case n == 2:
			buffer.Access, length = ir.Uniform, int(ir.Uniform.MaxBytes()/4)
		case n%5 == 3:
			buffer.Access = ir.ReadWrite
		}
		buffers, inputs[buffer.Name] = append(buffers, buffer), term.Bytes(term.Noise(buffer.Name, length)...)
		if n == 8 || n == 9 {
			continue
		}
		absorb(&ir.BufLen{Buffer: buffer.Name})
		if !buffer.Element.Opaque() {
			absorb(ir.NewLoad(buffer.Name, ir.NewBinOp(ir.Sub, term.Word(length), ir.NewVar("i"))))
		}
		if buffer.Access.Writable() {
			body = append(body, ir.NewStore(buffer.Name, ir.NewBinOp(ir.Sub, term.Word(length), ir.NewVar("i")), ir.NewVar("x")))
		}
	}
	c := inOut(limitName("buffers"), buffers, nil, append(body, storeX())...)
	for n := range c.Program.Buffers {
		buffer := &c.Program.Buffers[n]
		buffer.Binding = lastBinding - uint32(n*31)%(lastBinding+1)
		if data, ok := inputs[buffer.Name]; ok {
			c.Dispatches[0].Inputs[buffer.Name] = data
		}
	}
	return c
}

// fullTables has all the private and constant memory that the spec allows.
func fullTables(privateBytes, constantBytes uint32) *suite.Case {
	table := ir.Buffer{Name: "table", Access: ir.Constant, Element: ir.U64}
	for _, word := range term.Noise("table", int(constantBytes+7)/8) {
		table.Values = append(table.Values, uint64(word)<<32|uint64(term.Stirred(word)))
	}
	own := ir.Buffer{Name: "own", Access: ir.Private, Element: ir.U32, Count: privateBytes / 4}
	fromEnd := func(buffer string, distance ir.Expr) ir.Expr {
		return ir.NewBinOp(ir.Sub, &ir.BufLen{Buffer: buffer}, distance)
	}
	i := ir.NewVar("i")
	near := ir.NewBinOp(ir.BitXor, i, ir.NewBinOp(ir.BitAnd, ir.NewVar("x"), term.Word(1)))
	return inOut(limitName("tables"), []ir.Buffer{table, own}, nil,
		ir.NewLet("entry", ir.NewLoad("table", fromEnd("table", i))),
		ir.NewStore("own", fromEnd("own", i), &ir.Lane{Value: ir.NewVar("entry"), Lane: 1}),
		ir.NewStore("out", i, ir.NewBinOp(ir.Add, ir.NewLoad("own", fromEnd("own", near)), ir.NewCast(ir.U32, ir.NewVar("entry")))))
}
