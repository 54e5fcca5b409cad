package ir

import (
	"fmt"

	"github.com/isobyte/isobyte/internal/base/source"
)

// UnsupportedError is the rejection of a variant that a target does not implement or claim.
type UnsupportedError struct {
	Target string
	// Variant names a statement, expression, operator, type or access mode, or a typed addition
	// such as Add.I32.
	Variant string
	// Spec is the program's version.
	Spec Version
	Pos  Pos
}

func (e *UnsupportedError) Error() string {
	const longest = 256 // A file chose these names.
	shown := func(name string) string { return source.Printable(name[:min(len(name), longest)]) }
	return fmt.Sprintf("lowering %s: unsupported IR variant `%s`. Fix: implement this variant or do not claim support for spec %s.",
		e.Target, shown(e.Variant), shown(string(e.Spec)))
}
