package tables

import (
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/source"
)

const targetNameFix = "use up to 32 lower-case letters, digits, - and _"

var targetName = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,31}$`)

// takenNames are words of the command line, and generated packages or folders with a meaning to Go.
var takenNames = []string{"reference", "auto", "all", "variant", "form", "operators", "cases", "expansions", "rewrites", "targets", "internal", "testdata", "vendor"}

// CheckTargetName gives the fault, with no place, of a name that no target may have.
func CheckTargetName(name string) *source.Error {
	switch {
	case !targetName.MatchString(name):
		return &source.Error{Message: source.Quote(name) + " is no valid name", Fix: targetNameFix}
	case slices.Contains(takenNames, name):
		return &source.Error{Message: "the name " + source.Quote(name) + " is reserved", Fix: "choose another"}
	}
	return nil
}

// PackageName gives the Go package name of a target's lowerer.
func PackageName(target string) string {
	name := strings.ReplaceAll(target, "-", "_")
	if token.IsKeyword(name) || name == "main" || name == "init" {
		name += "target"
	}
	return name
}
