package source

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest gives the choice that a wrong name most likely misspells, or nothing.
func Nearest(wrong string, choices []string) string {
	const longest = 80 // The distance costs the product of the lengths.
	best, least := "", min(len(wrong)/3+2, 5)
	for _, choice := range choices {
		if len(wrong) > min(len(choice)+least, longest) || len(choice) > len(wrong)+least {
			continue
		}
		distance := levenshtein.ComputeDistance(strings.ToLower(wrong), strings.ToLower(choice))
		// Of two that are as near, prefer the one that starts right: people seldom get that wrong.
		if distance < least || distance == least && best != "" && startsAlike(wrong, choice) && !startsAlike(wrong, best) {
			best, least = choice, distance
		}
	}
	return best
}

func startsAlike(a, b string) bool { return a != "" && b != "" && strings.EqualFold(a[:1], b[:1]) }

// Suggest words the fix for a wrong name: the nearest of the choices, or all of them.
func Suggest(wrong string, choices []string) string {
	best := Nearest(wrong, choices)
	switch {
	case best != "":
		return fmt.Sprintf("did you mean `%s`? Write that, or remove it", best)
	case len(choices) == 0:
		return "remove it"
	}
	return "use one of " + strings.Join(choices, ", ")
}

// SuggestOr puts the nearest of the choices, if one is near, in front of another fix.
func SuggestOr(wrong string, choices []string, otherwise string) string {
	if nearest := Nearest(wrong, choices); nearest != "" {
		return "did you mean " + Quote(nearest) + "? If not, " + otherwise
	}
	return otherwise
}
