package ir

import "github.com/isobyte/isobyte/generated/variant"

// Walk visits a node and all that it holds, parents first and operands in evaluation order. The
// program must have passed Validate or come from a parser, so that it holds no nil and no cycle.
func Walk(n Node, visit func(Node)) {
	visit(n)
	variant.Children(n, func(e *Expr) { Walk(*e, visit) }, func(body *[]Stmt) {
		for _, s := range *body {
			Walk(s, visit)
		}
	})
}
