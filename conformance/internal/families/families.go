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
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/internal/generated/cases"
)

// All gives every case, of every spec version. The caller must not change them.
var All = sync.OnceValues(func() ([]*suite.Case, error) {
	written, err := writtenCases()
	if err != nil {
		return nil, err
	}
	extremes, err := extremeCases()
	if err != nil {
		return nil, err
	}
	vectors := cases.Vectors()
	return slices.Concat(
		versionedProbeCases(vectors), memoryCases(), elementCases(vectors), atomicCases(vectors), written, extremes, parameterCases(), limitCases(), unknownCases(), []*suite.Case{nameCase()},
	), nil
})

// versionedProbeCases gives each spec version a table of operands of its own, and the cases that
// need just that version. So a later version changes no byte of an earlier one's cases, and leaves
// the certificates of an earlier claim fresh.
func versionedProbeCases(all []catalog.Vector) (built []*suite.Case) {
	for _, version := range variant.Versions() {
		vectors := slices.DeleteFunc(slices.Clone(all), func(v catalog.Vector) bool { return !version.Includes(form.Describe(v.Form).Since) })
		table, rows := operandTable(vectors)
		probes := slices.Concat(operatorCases(table, vectors, rows), lawCases(table, cases.Laws()), typeCases(table), nestingCases(table))
		built = append(built, slices.DeleteFunc(probes, func(c *suite.Case) bool { return c.Program.Spec != version })...)
	}
	return built
}
