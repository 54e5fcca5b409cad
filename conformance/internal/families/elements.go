package families

import (
	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/conformance/internal/term"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/ir"
)

// elementGroups fills the largest workgroup's worth of invocations, whose elements share words.
const elementGroups = 16

// elementCases tries each load and store that converts. Each invocation moves one element, and the
// last word is left part full.
func elementCases(vectors []catalog.Vector) (cases []*suite.Case) {
	const length = elementGroups*suite.Width - 1
	for _, id := range formsOf(kind.Element) {
		element := ir.Type(form.Describe(id).Variant)
		from, to := element.Value(), element
		if id == form.DecodeOf(element) {
			from, to = to, from
		}
		var values, known []catalog.Value
		for _, vector := range vectors {
			if vector.Form == id {
				values, known = append(values, vector.Operands[0]), append(known, vector.Result)
			}
		}
		for i := range wordEdges {
			values = append(values, edge(element.Value(), i))
		}
		values = append(values, noiseValues(from, formName(id), length-len(values))...)
		buffers := []ir.Buffer{{Name: "from_" + string(from), Access: ir.ReadOnly, Element: from}, {Name: "to_" + string(to), Access: ir.ReadWrite, Element: to}}
		source, result, i := buffers[0].Name, buffers[1].Name, &ir.InvocationId{}
		cases = append(cases, &suite.Case{
			Name: suite.Parity + "/" + formName(id), Pack: "elements",
			Program: term.Program(oneRow, buffers, nil, []ir.Stmt{ir.NewStore(result, i, ir.NewLoad(source, i))}),
			Dispatches: []suite.Dispatch{{
				Groups: [3]uint32{elementGroups, 1, 1},
				Inputs: map[string][]byte{source: term.Elements(from, values), result: term.Pattern(to, length)},
				Known:  map[string][]byte{result: term.Elements(to, known)},
			}},
		})
	}
	return cases
}
