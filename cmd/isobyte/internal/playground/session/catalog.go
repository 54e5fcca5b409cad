// Package session is the compiler as the playground's page sees it. Its types are the JSON that the page
// reads, and web/static/messages.d.ts describes the same.
package session

import (
	"io/fs"
	"regexp"
	"strings"

	"github.com/isobyte/isobyte/examples"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/editor"
)

// Catalog is what the page needs before anything is typed.
type Catalog struct {
	Examples []Example
	Targets  []string
	Words    editor.Vocabulary
}

// Example is a program with flags that run it.
type Example struct{ Name, Source, Flags string }

var (
	headerCommand = regexp.MustCompile(`(?m)^//\tisobyte run \S+(.*)$`)
	// outputFlags have no use in the page, which picks its own targets and shows every output.
	outputFlags = regexp.MustCompile(` (-t|--out|--print) \S+`)
)

// NewCatalog takes each example's flags from the first command in its header.
func NewCatalog() (Catalog, error) {
	catalog := Catalog{Words: editor.Words()}
	for _, target := range targets.All() {
		catalog.Targets = append(catalog.Targets, target.Table().Name)
	}
	names, err := fs.Glob(examples.Files, "*.iso")
	if err != nil {
		return catalog, err
	}
	for _, name := range names {
		source, err := examples.Files.ReadFile(name)
		if err != nil {
			return catalog, err
		}
		example := Example{Name: strings.TrimSuffix(name, ".iso"), Source: string(source)}
		if command := headerCommand.FindStringSubmatch(example.Source); command != nil {
			flags := outputFlags.ReplaceAllString(command[1], "")
			example.Flags = strings.TrimSpace(strings.ReplaceAll(flags, "=FILE", "="+usualInput))
		}
		catalog.Examples = append(catalog.Examples, example)
	}
	return catalog, nil
}
