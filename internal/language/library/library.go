// Package library holds the built-in files of the text form. Each is parsed on first use, once.
package library

import (
	"embed"
	"fmt"
	"strings"
	"sync"

	"github.com/isobyte/isobyte/internal/language/syntax"
)

//go:embed *.iso
var folder embed.FS

// Prelude is the file whose procs need no import.
const Prelude = "prelude"

var (
	preludeNames = []string{"add_carry", "byte_at", "byte_swap", "mul_high_signed", "sub_borrow"}
	names, files = list()
)

// PreludeNames lists the names that the prelude gives. It has a proc NAME_TYPE for each type that
// one takes. The caller must not change the list.
func PreludeNames() []string { return preludeNames }

// Names lists the files that a program can import. The caller must not change the list.
func Names() []string { return names }

// IsPrivate reports whether a name is for the library's own use.
func IsPrivate(name string) bool { return strings.HasPrefix(name, "_") }

// File gives the tree of a file, or nil.
func File(name string) *syntax.File {
	if parse := files[name]; parse != nil {
		return parse()
	}
	return nil
}

// Text gives the source of a file, the prelude included.
func Text(name string) (text string, found bool) {
	data, err := folder.ReadFile(name + ".iso")
	return string(data), err == nil
}

func list() (names []string, files map[string]func() *syntax.File) {
	entries, _ := folder.ReadDir(".") // An embedded folder is always readable.
	files = map[string]func() *syntax.File{}
	for _, entry := range entries {
		name := strings.TrimSuffix(entry.Name(), ".iso")
		files[name] = sync.OnceValue(func() *syntax.File { return parse(entry.Name()) })
		if name != Prelude && !IsPrivate(name) {
			names = append(names, name)
		}
	}
	return names, files
}

func parse(name string) *syntax.File {
	var budget syntax.Budget
	data, _ := folder.ReadFile(name)
	text, _ := budget.Normalize(name, data)
	tree, err := syntax.Parse(name, text, &budget)
	if err != nil {
		panic(fmt.Sprintf("library: %v", err))
	}
	return tree
}
