package families

import (
	"fmt"

	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/conformance/internal/term"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/catalog"
)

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

// FromVectorsAsLiterals is FromVectors with each operand in turn written as a literal.
func FromVectorsAsLiterals(prefix string, vectors []catalog.Vector) (built []*suite.Case) {
	table, rows := operandTable(vectors)
	for _, id := range pureForms() {
		info := form.Describe(id)
		for position, of := range info.Operands {
			var probes []suite.Probe
			known := map[catalog.Value]map[int]catalog.Value{}
			for i, vector := range vectors {
				if vector.Form != id {
					continue
				}
				literal := vector.Operands[position]
				if known[literal] == nil {
					known[literal] = map[int]catalog.Value{}
					probe := applyWith(info, position, term.Literal(of, literal))
					probe.Known = known[literal]
					probes = append(probes, probe)
				}
				known[literal][rows[i]] = vector.Result
			}
			if probes != nil {
				built = append(built, suite.NewProbeCase(fmt.Sprint(prefix, info.Name, ".literal", position), table, probes))
			}
		}
	}
	return built
}
