package lower

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/source"
)

// maxEntry keeps an entry point's name, with any suffix that a skeleton adds, within every compiler's limit.
const maxEntry = 200

// portableName leaves out what some language or linker keeps for itself: a leading, double or final
// underscore. A final one would make a double before a skeleton's suffix.
var portableName = regexp.MustCompile(`^[A-Za-z](_?[A-Za-z0-9])*$`)

// CheckEntry reports a name that the target's entry point cannot have. The empty name stands for
// the target's own. The answer does not depend on the program.
func CheckEntry(table *Table, name string) error {
	refuse := func(why, fix string) error {
		return fmt.Errorf("%s cannot name the entry point on %s: %s. Fix: %s", source.Quote(name), table.Name, why, fix)
	}
	switch {
	case name == "" || name == table.EntryPoint:
		return nil
	case table.FixedEntry:
		return refuse("it is always "+table.EntryPoint, "leave the name out")
	case len(name) > maxEntry || !portableName.MatchString(name):
		return refuse("it is no identifier that every compiler takes",
			fmt.Sprintf("use up to %d ASCII letters and digits, starting with a letter, with single underscores between them", maxEntry))
	case table.Binary:
		return nil
	case strings.HasPrefix(name, "iso_") || slices.Contains(table.Spelled, name):
		return refuse("the emitted code uses such a name itself", "choose another, such as my_"+name)
	case isKeyword(table, name):
		return refuse("the language keeps that name", "choose another, such as my_"+name)
	}
	return nil
}

func isKeyword(table *Table, name string) bool {
	reserves := func(word string) bool {
		prefix, open := strings.CutSuffix(word, "*")
		return name == word || open && strings.HasPrefix(name, prefix)
	}
	// The generator has checked each pattern.
	keywords := regexp.MustCompile("^(" + strings.Join(table.Keywords, "|") + ")$")
	return slices.ContainsFunc(table.Reserved, reserves) || keywords.MatchString(name)
}
