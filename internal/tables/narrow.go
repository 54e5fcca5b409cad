package tables

import (
	"fmt"
	"slices"
)

// The rows between words and elements of less than a word. Each has a form for each such type of Registers.
const (
	widenRow   = "Widen"
	shortenRow = "Shorten"
)

// convertsNarrow reports whether the target gives one of those rows for a type, and its claim can need it.
func (t *targetLoader) convertsNarrow(row, register string) bool {
	f := t.spec.Form(row + "." + register)
	if f == nil || !t.Claims.Includes(f.Row.Shape.Serves) {
		return false
	}
	return slices.ContainsFunc(sections, func(s section) bool {
		_, given := t.lookUp(s, row, register)
		return given != nil
	})
}

// checkNarrowRows reports a type that can be loaded and not stored, or the other way round.
func (t *targetLoader) checkNarrowRows() {
	for _, register := range Registers {
		if t.convertsNarrow(widenRow, register) != t.convertsNarrow(shortenRow, register) {
			t.faults.Add(t.top, fmt.Sprintf("the type %s has only one of `%s` and `%s`", register, widenRow, shortenRow), "give both under `lowered:`, or neither")
		}
	}
}
