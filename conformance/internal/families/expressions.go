package families

import (
	"slices"

	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/conformance/internal/term"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/ir"
)

// lawCases gives each form one case, with both sides of each of its laws.
func lawCases(table *suite.Operands, laws []catalog.Law) (cases []*suite.Case) {
	for _, id := range pureForms() {
		var probes []suite.Probe
		for _, law := range laws {
			if law.Form == id {
				probes = append(probes,
					suite.Probe{Type: law.Result, Value: overColumns(law.Left, law.Variables)},
					suite.Probe{Type: law.Result, Value: overColumns(law.Right, law.Variables), EqualsPrevious: true})
			}
		}
		if probes != nil {
			cases = append(cases, suite.NewProbeCase(suite.Law+"/"+form.Describe(id).Name, table, probes))
		}
	}
	return cases
}

// overColumns copies a side of a law, with a, b and c as the loaded operands of a type.
func overColumns(e ir.Expr, of ir.Type) ir.Expr {
	if variable, ok := e.(*ir.Var); ok {
		return loaded(slices.Index([]byte(positions), variable.Name[0]), of)
	}
	copied := variant.Copy(e)
	variant.Children(copied, func(operand *ir.Expr) { *operand = overColumns(*operand, of) }, func(*[]ir.Stmt) {})
	return copied.(ir.Expr)
}

// typeCases covers the expressions that take any type: literals, Select, Vector and Lane.
func typeCases(table *suite.Operands) (cases []*suite.Case) {
	add := func(family, row string, of ir.Type, probes []suite.Probe) {
		cases = append(cases, suite.NewProbeCase(family+"/"+row+"."+string(of), table, probes))
	}
	for _, of := range valueTypes() {
		pick := func(cond, a, b ir.Expr) suite.Probe {
			return suite.Probe{Type: of, Value: &ir.Select{Cond: cond, TrueVal: a, FalseVal: b}}
		}
		a, b := loaded(0, of), loaded(1, of)
		add(suite.Parity, "Select", of, []suite.Probe{pick(loaded(2, ir.Bool), a, b), pick(loaded(2, ir.U32), a, b)})
		first, last := term.Literal(of, edge(of, 0)), term.Literal(of, edge(of, len(wordEdges)-1))
		add(suite.Boundary, "Select", of, []suite.Probe{
			pick(&ir.LitBool{Value: true}, a, b), pick(term.Word(0), a, b), pick(term.Word(2), a, b),
			pick(loaded(2, ir.Bool), last, b), pick(loaded(2, ir.Bool), a, last), pick(loaded(2, ir.U32), first, last),
		})
		if of.Lanes() == 1 {
			add(suite.Boundary, "Literal", of, literalProbes(of))
		}
		if of.Words() > 1 {
			add(suite.Parity, "Lane", of, laneProbes(of))
		}
	}
	return cases
}

func literalProbes(of ir.Type) (probes []suite.Probe) {
	for _, i := range []int{0, 1, 6, 12, 13, 16} {
		probes = append(probes, suite.Probe{Type: of, Value: term.Literal(of, edge(of, i))})
	}
	return probes
}

func laneProbes(of ir.Type) (probes []suite.Probe) {
	reversed := &ir.Vector{}
	for lane := range of.Words() {
		probes = append(probes, suite.Probe{Type: of.Part(), Value: &ir.Lane{Value: loaded(0, of), Lane: lane}})
		reversed.Lanes = append(reversed.Lanes, &ir.Lane{Value: loaded(int(lane%2), of), Lane: of.Words() - 1 - lane})
	}
	if of.Lanes() == 1 && of != ir.U64 {
		return append(probes, suite.Probe{Type: of, Value: ir.NewCast(of, ir.NewCast(ir.U64, reversed))})
	}
	return append(probes, suite.Probe{Type: of, Value: ir.NewCast(of, reversed)})
}

// nestingCases nests every pair of operators that have a symbol both ways, as a missing parenthesis
// or a wrong pattern would show. A pair belongs to the case of its outer operator, or of the inner
// one when that is of a later spec version.
func nestingCases(table *suite.Operands) (cases []*suite.Case) {
	var infos []*catalog.Info
	for _, id := range formsOf(kind.Binary, kind.Unary) {
		info := form.Describe(id)
		symbol := ir.BinaryOp(info.Row).Symbol() + ir.UnaryOp(info.Row).Symbol()
		if info.Variant == string(ir.U32) && symbol != "" {
			infos = append(infos, info)
		}
	}
	probes := map[*catalog.Info][]suite.Probe{}
	for _, outer := range infos {
		for position := range outer.Operands {
			for _, inner := range infos {
				operands := []ir.Expr{loaded(2, ir.U32), loaded(2, ir.U32)}[:len(outer.Operands)]
				operands[position] = apply(inner, loadedOperands(inner)...).Value
				owner := outer
				if !outer.Since.Includes(inner.Since) {
					owner = inner
				}
				probes[owner] = append(probes[owner], apply(outer, operands...))
			}
		}
	}
	for _, info := range infos {
		cases = append(cases, suite.NewProbeCase(suite.Adversarial+"/nested."+info.Row, table, probes[info]))
	}
	return cases
}
