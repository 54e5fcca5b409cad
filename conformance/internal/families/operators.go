package families

import (
	"math"
	"slices"

	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/conformance/internal/term"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/ir"
)

// formsOf lists the forms of these kinds.
func formsOf(kinds ...kind.Kind) (ids []form.ID) {
	for id := form.None + 1; id < form.Count; id++ {
		if slices.Contains(kinds, form.Describe(id).Kind) {
			ids = append(ids, id)
		}
	}
	return ids
}

func formName(id form.ID) string { return form.Describe(id).Name }

func pureForms() []form.ID {
	return formsOf(kind.Binary, kind.Unary, kind.Ternary, kind.Cast, kind.Library)
}

// apply is an operator, cast or library op applied to operands.
func apply(info *catalog.Info, operands ...ir.Expr) suite.Probe {
	return suite.Probe{Type: info.Result, Value: info.Apply(operands...)}
}

func loadedOperands(info *catalog.Info) (operands []ir.Expr) {
	for position, of := range info.Operands {
		operands = append(operands, loaded(position, of))
	}
	return operands
}

// applyWith has loaded operands, but for the one at a position.
func applyWith(info *catalog.Info, position int, operand ir.Expr) suite.Probe {
	operands := loadedOperands(info)
	operands[position] = operand
	return apply(info, operands...)
}

// operatorCases gives each form a parity case, with loaded operands, and a
// boundary case, with literals and with operands of a known range.
func operatorCases(table *suite.Operands, vectors []catalog.Vector, rows []int) (cases []*suite.Case) {
	for _, id := range pureForms() {
		info := form.Describe(id)
		parity := parityProbe(id, vectors, rows)
		var boundary []suite.Probe
		for _, vector := range vectors {
			if vector.Form == id {
				boundary = append(boundary, allLiteral(info, vector))
			}
		}
		boundary = slices.Concat(boundary, oneLiteral(info), ranged(info))
		cases = append(cases, suite.NewProbeCase(suite.Parity+"/"+info.Name, table, []suite.Probe{parity}))
		if len(boundary) > 0 {
			cases = append(cases, suite.NewProbeCase(suite.Boundary+"/"+info.Name, table, boundary))
		}
	}
	return cases
}

// parityProbe has loaded operands, and knows the result in the row of each of the form's vectors.
func parityProbe(id form.ID, vectors []catalog.Vector, rows []int) suite.Probe {
	info := form.Describe(id)
	probe := apply(info, loadedOperands(info)...)
	probe.Known = map[int]catalog.Value{}
	for i, vector := range vectors {
		if vector.Form == id {
			probe.Known[rows[i]] = vector.Result
		}
	}
	return probe
}

func allLiteral(info *catalog.Info, vector catalog.Vector) suite.Probe {
	var operands []ir.Expr
	for position, value := range vector.Operands {
		operands = append(operands, term.Literal(info.Operands[position], value))
	}
	probe := apply(info, operands...)
	probe.Known = map[int]catalog.Value{0: vector.Result}
	return probe
}

// oneLiteral puts a literal in each position beside loaded operands.
func oneLiteral(info *catalog.Info) (probes []suite.Probe) {
	if len(info.Operands) < 2 {
		return nil
	}
	for position, of := range info.Operands {
		for _, n := range literalsFor(info, position) {
			probes = append(probes, applyWith(info, position, term.Literal(of, wide(of, n))))
		}
	}
	return probes
}

// literalsFor picks the constants that a compiler may refuse, fold or rewrite.
func literalsFor(info *catalog.Info, position int) []uint64 {
	top := uint64(1) << (32*min(info.Operands[position].Words(), 2) - 1)
	greatest := top<<1 - 1
	switch {
	case info.Kind == kind.Library || info.Like != form.None:
		// These are built from forms that get the whole list.
		return []uint64{top + 33}
	case isFloat(info.Operands[position]):
		return floatLiterals()
	case position == 0:
		return []uint64{0, top, greatest}
	}
	literals := []uint64{0, 1, 7, top, greatest}
	if info.Twin != nil && info.Twin[1] < math.MaxUint8 {
		last := info.Twin[1]
		literals = append(literals, last/2+1, last, last+1, last+2)
	}
	return literals
}

// ranged gives right operands that provably lie in the range of the form's bare twin, and ones that
// pass it by one at either end.
func ranged(info *catalog.Info) (probes []suite.Probe) {
	if info.Twin == nil {
		return nil
	}
	of, least, greatest := info.Operands[1], info.Twin[0], info.Twin[1]
	// A signed number is masked as an unsigned one, since a mask is no range in signed terms.
	carrier := of.Register()
	with := func(op ir.BinaryOp, e ir.Expr, n uint64) ir.Expr {
		return ir.NewBinOp(op, e, term.Literal(carrier, wide(carrier, n)))
	}
	masked := func(mask uint64) ir.Expr { return with(ir.BitAnd, loaded(1, carrier), mask) }
	rights := []ir.Expr{with(ir.BitOr, masked(greatest), least), with(ir.Add, masked(greatest), 1)}
	if least > 0 {
		rights = append(rights, masked(greatest))
	}
	if of != carrier {
		rights = append(rights, with(ir.BitOr, loaded(1, carrier), 1))
	}
	for _, right := range rights {
		probes = append(probes, applyWith(info, 1, ir.NewCast(of, right)))
	}
	if of != ir.U32 {
		probes = append(probes, applyWith(info, 1, ir.NewCast(of, ir.NewBinOp(ir.BitOr, loaded(1, ir.U32), term.Word(1)))))
	}
	return probes
}
