// Package outcome finds what a condition's result says of its operands, by the `outcomes` of its row.
package outcome

import (
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/internal/generated/operators"
	"github.com/isobyte/isobyte/internal/lir"
)

// Of gives the outcome whose facts hold exactly where cond is true, or with is unset, false.
// It has no facts when the row gives none.
func Of(cond *lir.Instr, is bool) catalog.Outcome {
	if cond.Op != lir.Pure {
		return catalog.Outcome{}
	}
	for _, o := range operators.Outcomes(cond.Form) {
		if o.Is == is && (o.When == nil || cond.Args[o.When.Operand].IsConst(o.When.Value)) {
			return o
		}
	}
	return catalog.Outcome{}
}
