package ir

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/kind"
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

// Suggestion gives the known variant from which this one differs only by case or by one letter, or
// nothing. It is apart from Error, whose words are fixed.
func (e *UnsupportedError) Suggestion() string { return nearVariant(e.Variant) }

func nearVariant(name string) (nearest string) {
	least := 2
	for _, known := range variantNames() {
		if known == name {
			return ""
		}
		if len(name) > len(known)+1 {
			continue
		}
		distance := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(known))
		if distance < least {
			nearest, least = known, distance
		}
	}
	return nearest
}

func variantNames() (names []string) {
	for _, t := range variant.Types() {
		names = append(names, string(t))
	}
	for _, access := range variant.Accesses() {
		names = append(names, string(access))
	}
	for id := range form.Count {
		info := form.Describe(id)
		if id != form.None && info.Kind != kind.Lowered && info.Kind != kind.Library {
			names = append(names, info.Row)
		}
	}
	return names
}

func unknownFix(name string) string {
	fix := fmt.Sprintf("use a build that knows it, or write the program in spec %s or older", Latest)
	if nearest := nearVariant(name); nearest != "" {
		return "did you mean " + source.Quote(nearest) + "? If not, " + fix
	}
	return fix
}
