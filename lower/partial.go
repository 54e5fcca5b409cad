package lower

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/ir"
)

// Partial reports whether the target refuses part of what it claims.
func (t *Table) Partial() bool {
	return slices.ContainsFunc(t.Rows, func(row Row) bool { return row.Support == Unsupported })
}

// firstRefused finds a statement or expression whose whole row the target refuses. It looks at
// the source program, where no pass can have erased one.
func firstRefused(p *ir.Program, table *Table) (found ir.Node) {
	if !table.Partial() {
		return nil
	}
	offered := map[string]bool{}
	for id, row := range table.Rows {
		info := form.Describe(form.ID(id))
		if (info.Kind == kind.Statement || info.Kind == kind.Expression) && row.Support != Unsupported && row.Support != Unclaimed {
			offered[info.Row] = true
		}
	}
	visit := func(node ir.Node) {
		if found == nil && !offered[node.Variant()] {
			found = node
		}
	}
	visitBody := func(body []ir.Stmt) {
		for _, stmt := range body {
			ir.Walk(stmt, visit)
		}
	}
	for _, op := range p.Ops {
		visitBody(op.Body)
		ir.Walk(op.Result, visit)
	}
	visitBody(p.Entry)
	return found
}
