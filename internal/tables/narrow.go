package tables

import "fmt"

// The rows between words and elements of less than a word. Each has a form for each such type of Registers.
const (
	widenRow   = "Widen"
	shortenRow = "Shorten"
)

// convertsNarrow reports whether the target gives one of those rows for a type, and its claim can need it.
func (t *targetLoader) convertsNarrow(row, register string) bool {
	return t.givesLowered(t.spec.Form(row + "." + register))
}

// checkNarrowRows reports a type that can be loaded and not stored, or the other way round.
func (t *targetLoader) checkNarrowRows() {
	for _, register := range Registers {
		if t.convertsNarrow(widenRow, register) != t.convertsNarrow(shortenRow, register) {
			t.faults.Add(t.top, fmt.Sprintf("the type %s has only one of `%s` and `%s`", register, widenRow, shortenRow), "give both under `lowered:`, or neither")
		}
	}
}
