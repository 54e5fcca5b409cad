package bindings

import (
	"io/fs"
	"regexp"
	"strconv"
	"strings"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
)

var (
	plainName  = regexp.MustCompile(`^[A-Za-z]\w*$`)
	separators = regexp.MustCompile(`[^A-Za-z0-9]+`)
	unsafeText = regexp.MustCompile(`[^\w.+-]`)
	comments   = regexp.MustCompile(`(?m)^#.*$`)
)

// scope gives out identifiers. A user's name reaches code only as one of them, or in a string.
type scope struct {
	reserved func(string) bool
	given    map[string]bool
}

func newScope(reserved func(string) bool, given ...string) scope {
	s := scope{reserved: reserved, given: map[string]bool{}}
	for _, name := range given {
		s.given[name] = true
	}
	return s
}

// identifier keeps a name's ASCII letters and digits, with single underscores between them.
func identifier(name string) string {
	name = strings.Trim(separators.ReplaceAllString(name, "_"), "_")
	if !plainName.MatchString(name) {
		return "x" + name
	}
	return name
}

// spelling gives the identifier for a name, with an underscore after one that is reserved.
func (s scope) spelling(name string) string {
	if name = identifier(name); s.reserved(name) {
		return name + "_"
	}
	return name
}

// fresh gives out a name's spelling, or one with a number if that is taken.
func (s scope) fresh(name string) string {
	base := identifier(name)
	name = s.spelling(name)
	for serial := 2; s.given[name]; serial++ {
		name = base + "_" + strconv.Itoa(serial)
	}
	s.given[name] = true
	return name
}

// all serves first the names that need no change. Otherwise `x` could come to stand for `_x`.
func (s scope) all(names []string) []string {
	ids := make([]string, len(names))
	for _, unchanged := range []bool{true, false} {
		for i, name := range names {
			if (s.spelling(name) == name) == unchanged {
				ids[i] = s.fresh(name)
			}
		}
	}
	return ids
}

// function gives the name that the user chose, or else one like the usual.
func (s scope) function(chosen, usual string) (string, error) {
	if chosen == "" {
		return s.fresh(usual), nil
	}
	if !plainName.MatchString(chosen) || s.reserved(chosen) || s.given[chosen] {
		return "", badFunction(chosen)
	}
	s.given[chosen] = true
	return chosen, nil
}

func badFunction(name string) error {
	return dispatch.Refuse("give another with --func, such as run_kernel", "%s cannot name the function", source.Quote(name))
}

// oneOf matches a whole name against patterns.
func oneOf(patterns ...string) func(string) bool {
	return regexp.MustCompile("^(" + strings.Join(patterns, "|") + ")$").MatchString
}

// wordsIn reads lists of patterns.
func wordsIn(files fs.FS, names ...string) []string {
	return strings.Fields(join(files, comments, names...))
}

// FileStem starts the usual name of a program's files. Python can import it, and it hides no standard module or header.
func FileStem(program string) string { return identifier(program) + "_iso" }
