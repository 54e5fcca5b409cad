package families

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/conformance/internal/term"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/ir"
)

// These cases catch a range rule that is too narrow, and never look at one. Each operand runs through
// eight values, so a workgroup tries every pair, and the reference finds the least and the greatest
// result. The case then gives invocation 0 the operands of each such extreme, and adds up the
// distances from them. A wrong rule takes the sum to be above 0, and so drops three guards:
//
//	near := min(min(32 - clz(a), 32) + ..., 32)
//	table[32 - near] + word<<(32 - near) + word/near

// edgeLength is the table's length, and the first shift count that needs its guard.
const edgeLength = 32

// window gives the least values of the left and the right operand.
type window struct {
	left, right uint32
	// fixed keeps the right operand at one value.
	fixed bool
}

var (
	// resultWindows are those where a result is 0, where nothing wraps, where sums and products do,
	// where a shift count does, and where a product with a constant does.
	resultWindows = []window{{0, 0, false}, {40, 3, false}, {0xFFFFFFF8, 0, false}, {0xFFFFFFF8, 28, false}, {0x55555552, 3, true}}
	branchWindows = []window{{0, 0, false}, {0, 0, true}}
)

// operands gives invocation 0 those of another invocation.
func (w window) operands(types []ir.Type, invocation int) []ir.Expr {
	cycle := func(name string, start, mask int) ir.Expr {
		return ir.NewBinOp(ir.BitAnd, term.Plus(ir.NewVar(name), start&mask), term.Word(mask))
	}
	words := []ir.Expr{
		ir.NewBinOp(ir.Add, cycle("column", invocation, 7), term.Word(w.left)),
		ir.NewBinOp(ir.Add, cycle("row", invocation>>3, 7), term.Word(w.right)),
		cycle("diagonal", invocation+invocation>>3, 1),
	}
	if w.fixed {
		words[1] = term.Word(w.right)
	}
	var operands []ir.Expr
	for position, of := range types {
		operands = append(operands, ir.NewCast(of, words[position]))
	}
	return operands
}

// coordinates declares what a window's operands are made from.
func coordinates() []ir.Stmt {
	return []ir.Stmt{
		ir.NewLet("column", &ir.LocalId{}),
		ir.NewLet("row", ir.NewBinOp(ir.Shr, ir.NewVar("column"), term.Word(3))),
		ir.NewLet("diagonal", ir.NewBinOp(ir.Add, ir.NewVar("column"), ir.NewVar("row"))),
	}
}

// subject is a value whose extremes are wanted, among the invocations for which cond is arm.
type subject struct {
	window
	types []ir.Type
	// cond is nil for all invocations.
	value, cond func(operands ...ir.Expr) ir.Expr
	arm         bool
}

func (s subject) at(invocation int) ir.Expr {
	return ir.NewCast(ir.U32, s.value(s.operands(s.types, invocation)...))
}

func (s subject) within(invocation int, body ...ir.Stmt) []ir.Stmt {
	if s.cond == nil {
		return body
	}
	cond := s.cond(s.operands(s.types, invocation)...)
	if s.arm {
		return []ir.Stmt{&ir.If{Cond: cond, Then: body}}
	}
	return []ir.Stmt{&ir.If{Cond: cond, Otherwise: body}}
}

func resultSubjects(types []ir.Type, windows []window, apply func(...ir.Expr) ir.Expr) (subjects []subject) {
	for _, w := range windows {
		subjects = append(subjects, subject{window: w, types: types, value: apply})
	}
	return subjects
}

// operatorSubjects gives an operator's results, and for a comparison its operands in either arm.
func operatorSubjects(id form.ID) []subject {
	info, windows := form.Describe(id), resultWindows
	long := info.Operands[0].Words() > 1
	switch {
	case info.Predicate:
		windows = windows[:1]
	case long:
		windows = windows[:2]
	case len(info.Operands) == 1:
		windows = windows[:3]
	}
	subjects := resultSubjects(info.Operands, windows, info.Apply)
	if !info.Predicate || long {
		return subjects
	}
	for _, w := range branchWindows {
		for position := range info.Operands {
			if position > 0 && w.fixed {
				continue
			}
			operand := func(operands ...ir.Expr) ir.Expr { return operands[position] }
			for _, arm := range []bool{true, false} {
				subjects = append(subjects, subject{window: w, types: info.Operands, value: operand, cond: info.Apply, arm: arm})
			}
		}
	}
	return subjects
}

func extremeCases() (cases []*suite.Case, err error) {
	var names []string
	subjects := map[string][]subject{}
	for _, id := range formsOf(kind.Binary, kind.Unary) {
		if info := form.Describe(id); info.Like == form.None {
			names = append(names, info.Name)
			subjects[info.Name] = operatorSubjects(id)
		}
	}
	for _, id := range []form.ID{form.SelectU32, form.SelectU64} {
		info := form.Describe(id)
		names = append(names, info.Name)
		subjects[info.Name] = resultSubjects([]ir.Type{ir.Type(info.Variant), ir.Type(info.Variant), ir.U32}, resultWindows[:3], func(operands ...ir.Expr) ir.Expr {
			return &ir.Select{Cond: operands[2], TrueVal: operands[0], FalseVal: operands[1]}
		})
	}
	for _, name := range names {
		c, err := extremeCase(name, subjects[name])
		if err != nil {
			return nil, fmt.Errorf("the extremes of %s: %w", name, err)
		}
		cases = append(cases, c)
	}
	return cases, nil
}

// sighting is a subject's value in one invocation.
type sighting struct {
	invocation int
	value      uint32
}

// observe gives the values that the reference computes for each subject.
func observe(subjects []subject) ([][]sighting, error) {
	body := coordinates()
	for i, s := range subjects {
		at := term.Plus(&ir.LocalId{}, i*suite.Width)
		body = append(body, s.within(0, ir.NewStore("values", at, s.at(0)), ir.NewStore("reached", at, term.Word(1)))...)
	}
	buffers := []ir.Buffer{{Name: "values", Access: ir.ReadWrite, Element: ir.U32}, {Name: "reached", Access: ir.ReadWrite, Element: ir.U32}}
	zeros := make([]byte, 4*suite.Width*len(subjects))
	answers, err := suite.Unfolded(&suite.Case{
		Program:    term.Program(oneRow, buffers, nil, body),
		Dispatches: []suite.Dispatch{{Groups: oneGroup, Inputs: map[string][]byte{"values": zeros, "reached": zeros}}},
	}).Answers(context.Background())
	if err != nil {
		return nil, err
	}
	values, reached := answers[0][0], answers[0][1]
	seen := make([][]sighting, len(subjects))
	for at := range suite.Width * len(subjects) {
		if i := at / suite.Width; reached[4*at] != 0 {
			seen[i] = append(seen[i], sighting{at % suite.Width, binary.LittleEndian.Uint32(values[4*at:])})
		}
	}
	return seen, nil
}

func extremeCase(name string, subjects []subject) (*suite.Case, error) {
	seen, err := observe(subjects)
	if err != nil {
		return nil, err
	}
	byValue := func(a, b sighting) int { return cmp.Compare(a.value, b.value) }
	clamped := func(distance ir.Expr) ir.Expr { return ir.NewBinOp(ir.Min, distance, term.Word(edgeLength)) }
	// The sum stands in the innermost of the branches, where all that they imply is known.
	use := &ir.Block{}
	sum, body := term.Word(0), []ir.Stmt{use}
	for i, s := range subjects {
		if len(seen[i]) == 0 {
			continue
		}
		least, greatest := slices.MinFunc(seen[i], byValue), slices.MaxFunc(seen[i], byValue)
		above := ir.NewBinOp(ir.Sub, s.at(least.invocation), term.Word(least.value))
		below := ir.NewBinOp(ir.Sub, term.Word(greatest.value), s.at(greatest.invocation))
		sum = ir.NewBinOp(ir.Add, sum, ir.NewBinOp(ir.Add, clamped(above), clamped(below)))
		body = s.within(least.invocation, s.within(greatest.invocation, body...)...)
	}
	use.Body = useDistance(clamped(sum))
	table := ir.Buffer{Name: "table", Access: ir.Constant, Element: ir.U32}
	for _, word := range term.Noise(table.Name, edgeLength) {
		table.Values = append(table.Values, uint64(word))
	}
	buffers := []ir.Buffer{{Name: "words", Access: ir.ReadOnly, Element: ir.U32}, {Name: "out", Access: ir.ReadWrite, Element: ir.U32}, table}
	inputs := map[string][]byte{"words": term.Bytes(term.Noise("words", suite.Width)...), "out": term.Pattern(ir.U32, suite.Width)}
	// At distance 0 the element and the quotient are 0, and the shift changes nothing.
	known := map[string][]byte{"out": inputs["words"][:4]}
	return &suite.Case{
		Name: suite.Boundary + "/range." + name, Pack: "extremes", Program: term.Program(oneRow, buffers, nil, append(coordinates(), body...)),
		Dispatches: []suite.Dispatch{{Groups: oneGroup, Inputs: inputs, Known: known}},
	}, nil
}

// useDistance stores the sum of an element, a shift and a quotient that need their guards only at distance 0.
func useDistance(distance ir.Expr) []ir.Stmt {
	near, far, word := ir.NewVar("near"), ir.NewVar("far"), ir.NewVar("word")
	sum := ir.NewBinOp(ir.Add, ir.NewLoad("table", far), ir.NewBinOp(ir.Shl, word, far))
	return []ir.Stmt{
		ir.NewLet("near", distance),
		ir.NewLet("far", ir.NewBinOp(ir.Sub, term.Word(edgeLength), near)),
		ir.NewLet("word", ir.NewLoad("words", &ir.LocalId{})),
		ir.NewStore("out", &ir.LocalId{}, ir.NewBinOp(ir.Add, sum, ir.NewBinOp(ir.Div, word, near))),
	}
}
