package reduce

import (
	"slices"

	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/ir"
)

// dropStatements removes halves of each block, then quarters, down to single statements. It goes
// from the end, since later statements use earlier ones.
func dropStatements(c *Case) (edits []func()) {
	visitor{body: func(list *[]ir.Stmt) {
		for run := (len(*list) + 1) / 2; run > 0; run /= 2 {
			for end := len(*list); end >= run; end -= run {
				edits = append(edits, func() { *list = slices.Delete(*list, end-run, end) })
			}
		}
	}}.program(c.Program)
	return edits
}

// openNests puts one of a statement's blocks in its place. A loop's variable keeps its first value.
func openNests(c *Case) (edits []func()) {
	visitor{body: func(list *[]ir.Stmt) {
		for i, s := range *list {
			variant.Children(s, func(*ir.Expr) {}, func(body *[]ir.Stmt) {
				edits = append(edits, func() {
					if loop, ok := s.(*ir.Loop); ok {
						substitute(*body, loop.Var, loop.From)
					}
					*list = slices.Replace(*list, i, i+1, *body...)
				})
			})
		}
	}}.program(c.Program)
	return edits
}

// guardStores puts one branch of a nest, with one store in either arm, in the nest's place. A wrong condition
// then shows at once, where it reached memory only through variables and exits.
func guardStores(c *Case) (edits []func()) {
	visitor{body: func(list *[]ir.Stmt) {
		for i, nest := range *list {
			stores := within[*ir.Store](nest)
			for _, branch := range within[*ir.If](nest) {
				for _, store := range stores {
					edits = append(edits,
						func() { (*list)[i] = &ir.If{Cond: branch.Cond, Then: []ir.Stmt{store}} },
						func() { (*list)[i] = &ir.If{Cond: branch.Cond, Otherwise: []ir.Stmt{store}} })
				}
			}
		}
	}}.program(c.Program)
	return edits
}

// within lists the statements of one kind in a nest, itself included.
func within[S ir.Stmt](nest ir.Stmt) (found []S) {
	visitor{body: func(list *[]ir.Stmt) {
		for _, s := range *list {
			if match, ok := s.(S); ok {
				found = append(found, match)
			}
		}
	}}.stmts(&[]ir.Stmt{nest})
	return found
}

// inlineVariables removes a Let or an Assign and gives its value to the reads that follow.
func inlineVariables(c *Case) (edits []func()) {
	visitor{body: func(list *[]ir.Stmt) {
		for i, s := range slices.Backward(*list) {
			inline := func(name string, value ir.Expr) {
				edits = append(edits, func() {
					substitute((*list)[i+1:], name, value)
					*list = slices.Delete(*list, i, i+1)
				})
			}
			if let, ok := s.(*ir.Let); ok {
				inline(let.Name, let.Value)
			} else if assign, ok := s.(*ir.Assign); ok {
				inline(assign.Name, assign.Value)
			}
		}
	}}.program(c.Program)
	return edits
}

func substitute(list []ir.Stmt, name string, value ir.Expr) {
	var reads []*ir.Expr
	visitor{operand: func(slot *ir.Expr) {
		if read, ok := (*slot).(*ir.Var); ok && read.Name == name {
			reads = append(reads, slot)
		}
	}}.stmts(&list)
	for _, slot := range reads {
		*slot = value
		copier.expr(slot)
	}
}

// replaceExpressions puts a simple value, or an operand from one or two levels down, in an
// expression's place. Validation throws out those of the wrong type.
func replaceExpressions(c *Case) (edits []func()) {
	visitor{operand: func(slot *ir.Expr) {
		simpler := append([]ir.Expr{ir.NewLitU32(0)}, ones(1)...)
		for _, operand := range operands(*slot) {
			simpler = append(append(simpler, operand), operands(operand)...)
		}
		simpler = slices.Concat(simpler, []ir.Expr{ir.NewInvocationId(0)}, ones(2), ones(4))
		for _, e := range simpler {
			edits = append(edits, func() { *slot = e })
		}
	}}.program(c.Program)
	return edits
}

// ones gives a constant of each type with this many lanes.
func ones(lanes uint32) (constants []ir.Expr) {
	for _, t := range variant.Types() {
		if !t.HasValues() || t.Lanes() != lanes {
			continue
		}
		var one ir.Expr = variant.NewLiteral(t.Lane(), 1, ir.Pos{})
		if lanes > 1 {
			one = ir.NewCast(t, one)
		}
		constants = append(constants, one)
	}
	return constants
}

func operands(e ir.Expr) (list []ir.Expr) {
	variant.Children(e, func(slot *ir.Expr) { list = append(list, *slot) }, nil)
	return list
}

func shrinkLiterals(c *Case) (edits []func()) {
	visitor{operand: func(slot *ir.Expr) {
		if literal, ok := (*slot).(*ir.LitU32); ok && literal.Value > 0xFF {
			edits = append(edits, func() { literal.Value &= 0xFF })
		}
	}}.program(c.Program)
	return edits
}
