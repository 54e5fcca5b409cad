// Package families builds the suite's cases.
//
// Those of operators, casts, library ops, laws, atomics and memory come from the generated tables,
// so a new row gets its cases with no change here. Those of statements, barriers and known traps
// are written in the text form, in the folder written.
package families

import (
	"slices"
	"sync"

	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/internal/generated/cases"
)

// All gives every case, of every spec version. The caller must not change them.
var All = sync.OnceValues(func() ([]*suite.Case, error) {
	written, err := writtenCases()
	if err != nil {
		return nil, err
	}
	vectors := cases.Vectors()
	table, rows := operandTable(vectors)
	return slices.Concat(
		operatorCases(table, vectors, rows), lawCases(table, cases.Laws()), typeCases(table), nestingCases(table),
		memoryCases(), atomicCases(vectors), written, limitCases(), unknownCases(), []*suite.Case{nameCase()},
	), nil
})

// FromVectors gives a case for each form that has one of these known answers, with loaded operands.
// The names start with prefix.
func FromVectors(prefix string, vectors []catalog.Vector) (built []*suite.Case) {
	table, rows := operandTable(vectors)
	for _, id := range pureForms() {
		if probe := parityProbe(id, vectors, rows); len(probe.Known) > 0 {
			built = append(built, suite.NewProbeCase(prefix+formName(id), table, []suite.Probe{probe}))
		}
	}
	return built
}
