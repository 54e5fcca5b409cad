package families

import (
	"slices"

	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/conformance/internal/term"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/internal/generated/operators"
	"github.com/isobyte/isobyte/ir"
)

const (
	// The last four invocations of a workgroup are out of bounds.
	atomicCells = suite.Width - 4
	// Each round of contention has a cell of its own, and so does each set of neighbours.
	contendedRounds = 32
	contendedGroups = 12
	neighbours      = 4
)

type atomicForm struct {
	id     form.ID
	op     ir.AtomicOp
	access ir.Access
	of     ir.Type
}

// atomicCases tries each atomic alone on a cell, and then with all invocations on the same cells.
func atomicCases(vectors []catalog.Vector) (cases []*suite.Case) {
	for _, id := range formsOf(kind.Atomic) {
		info := form.Describe(id)
		a := atomicForm{id, ir.AtomicOp(info.Row), info.Memory, info.Result}
		cases = append(cases, a.alone(vectors), a.contended())
	}
	return cases
}

func (a atomicForm) cells() string { return "cells_" + form.Describe(a.id).Variant }

func (a atomicForm) apply(index, expected, value ir.Expr) ir.Expr {
	if !a.op.Compares() {
		expected = nil
	}
	return a.word(&ir.Atomic{Op: a.op, Buffer: a.cells(), Index: index, Expected: a.element(expected), Value: a.element(value)})
}

// element and word convert between the cells' type and U32, which all other buffers hold.
func (a atomicForm) element(word ir.Expr) ir.Expr {
	if a.of == ir.U32 || word == nil {
		return word
	}
	return ir.NewCast(a.of, word)
}

func (a atomicForm) word(element ir.Expr) ir.Expr {
	if a.of == ir.U32 {
		return element
	}
	return ir.NewCast(ir.U32, element)
}

// finish makes the case of a body that may use i, lid and the buffers values, expected and out. The
// cells start as the host gives them, and end in its sight, whatever memory they are in.
func (a atomicForm) finish(family string, body []ir.Stmt, dispatch suite.Dispatch, first []uint32) *suite.Case {
	lid := ir.NewVar("lid")
	buffers := []ir.Buffer{
		{Name: "values", Access: ir.ReadOnly, Element: ir.U32}, {Name: "expected", Access: ir.ReadOnly, Element: ir.U32},
		{Name: "out", Access: ir.ReadWrite, Element: ir.U32}, {Name: a.cells(), Access: a.access, Element: a.of},
	}
	entry := []ir.Stmt{ir.NewLet("i", &ir.InvocationId{}), ir.NewLet("lid", &ir.LocalId{})}
	if a.access.Host() {
		dispatch.Inputs[a.cells()] = term.Bytes(first...)
		entry = append(entry, body...)
	} else {
		buffers[3].Count = atomicCells
		buffers = append(buffers,
			ir.Buffer{Name: "first", Access: ir.ReadOnly, Element: ir.U32}, ir.Buffer{Name: "last", Access: ir.ReadWrite, Element: ir.U32})
		dispatch.Inputs["first"] = term.Bytes(first...)
		dispatch.Inputs["last"] = term.Pattern(ir.U32, int(dispatch.Groups[0])*suite.Width)
		entry = slices.Concat(entry,
			[]ir.Stmt{ir.NewStore(a.cells(), lid, a.element(ir.NewLoad("first", lid))), &ir.Barrier{}}, body,
			[]ir.Stmt{&ir.Barrier{}, ir.NewStore("last", ir.NewVar("i"), a.word(ir.NewLoad(a.cells(), lid)))})
	}
	return &suite.Case{
		Name: family + "/" + form.Describe(a.id).Name, Pack: "atomics in " + string(a.access),
		Program: term.Program(oneRow, buffers, nil, entry), Dispatches: []suite.Dispatch{dispatch},
	}
}

// alone has loaded operands, then literals, a provable index and one that is far out of bounds.
func (a atomicForm) alone(vectors []catalog.Vector) *suite.Case {
	var columns [3][]uint32
	var after []uint32
	for _, vector := range vectors {
		if vector.Form == a.id {
			operands := append(slices.Clone(vector.Operands), catalog.Value{})
			for position := range columns {
				columns[position] = append(columns[position], operands[position][0])
			}
			after = append(after, vector.Result[0])
		}
	}
	for i := len(after); i < suite.Width; i++ {
		old, value := noise(ir.U32, string(rune(i)))[0], edge(ir.U32, i)[0]
		if i%2 == 0 {
			old, value = value, old
		}
		columns[0], columns[1] = append(columns[0], old), append(columns[1], value)
		columns[2] = append(columns[2], old^uint32(i%3/2)<<(i%32))
	}
	lid := ir.NewVar("lid")
	value, expected := ir.NewLoad("values", lid), ir.NewLoad("expected", lid)
	record := func(n int, result ir.Expr) ir.Stmt { return ir.NewStore("out", term.Plus(lid, n*suite.Width), result) }
	inBounds := ir.NewBinOp(ir.Lt, lid, &ir.BufLen{Buffer: a.cells()})
	body := []ir.Stmt{
		record(1, a.apply(lid, expected, value)),
		record(0, a.word(ir.NewLoad(a.cells(), lid))),
		record(2, a.apply(ir.NewBinOp(ir.BitOr, lid, term.Word(1<<30)), term.Word(0), term.Word(uint32(0x80000001)))),
		ir.NewIf(inBounds, record(3, a.apply(lid, value, ir.NewBinOp(ir.Add, expected, lid)))),
	}
	return a.finish(suite.Parity, body, suite.Dispatch{
		Groups: oneGroup, Known: map[string][]byte{"out": term.Bytes(after...)},
		Inputs: map[string][]byte{
			"values": term.Bytes(columns[1]...), "expected": term.Bytes(columns[2]...), "out": term.Pattern(ir.U32, 4*suite.Width),
		},
	}, columns[0][:atomicCells])
}

// contended gives all invocations the same operands, so that the values returned are the same in
// any order; out[round] sums them. An atomic that commutes gets different operands too.
func (a atomicForm) contended() *suite.Case {
	round := ir.NewVar("round")
	// A constant bound would have drivers unroll the loop, which takes them seconds.
	body := []ir.Stmt{term.Loop("round", &ir.BufLen{Buffer: "out"},
		ir.NewLet("old", a.apply(round, ir.NewLoad("expected", round), ir.NewLoad("values", round))),
		ir.NewLet("sum", &ir.Atomic{Op: ir.AtomicAdd, Buffer: "out", Index: round, Value: term.Stir("old")}),
	)}
	if a.commutes() {
		cell := term.Plus(ir.NewBinOp(ir.Div, ir.NewVar("lid"), term.Word(neighbours)), contendedRounds)
		body = append(body, ir.NewLet("old", a.apply(cell, nil, ir.NewLoad("values", ir.NewVar("i")))))
	}
	first := term.Noise("cells", atomicCells)
	return a.finish(suite.Engine, body, suite.Dispatch{
		Groups: [3]uint32{contendedGroups, 1, 1},
		Inputs: map[string][]byte{
			"values":   term.Bytes(term.Noise("values", contendedGroups*suite.Width)...),
			"expected": term.Bytes(first...), "out": term.Pattern(ir.U32, contendedRounds),
		},
	}, first)
}

func (a atomicForm) commutes() bool {
	update := operators.Scalar(a.id)
	for triple := range slices.Chunk(slices.Concat(wordEdges[:15], term.Noise("commutes", 300)), 3) {
		old, x, y := uint64(triple[0]), uint64(triple[1]), uint64(triple[2])
		if update(update(old, x, 0), y, 0) != update(update(old, y, 0), x, 0) {
			return false
		}
	}
	return !a.op.Compares()
}
