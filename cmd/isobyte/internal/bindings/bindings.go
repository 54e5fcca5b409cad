// Package bindings writes a kernel or a pipeline as typed, self-contained C, Python or JavaScript. Each
// language's folder holds its templates, and the run-time code that every output includes.
package bindings

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"text/template"

	"github.com/isobyte/isobyte/ir"
)

// Files holds the folders. js/runtime.mjs, js/wasm.mjs and js/webgpu.mjs serve any page as they are.
//
//go:embed c/*.h js/*.mjs python/*.py */*.tmpl */*.txt
var Files embed.FS

// Options says what to write.
type Options struct {
	// File is the program's path.
	File string
	// Stem is what the function is named after, unless Function names it.
	Stem, Function string
}

// Language is one that a job can be bound to.
type Language struct {
	Name string
	// Suffixes has a row for each way in which the output's name may end, the usual one first. A row has
	// an ending for each file.
	Suffixes [][]string
	// Write gives the files of a valid job.
	Write func(ir.Job, Options) ([][]byte, error)
}

// Languages lists them all.
var Languages = []Language{
	{"c", [][]string{{".c", ".h"}}, writeC},
	{"python", [][]string{{".py"}}, writePython},
	{"js", [][]string{{".mjs", ".d.mts"}, {".js", ".d.ts"}}, writeJavaScript},
}

// Paths gives the path of each file, or nothing if the first cannot have this one.
func (l Language) Paths(first string) (paths []string) {
	for _, row := range l.Suffixes {
		if stem, ok := strings.CutSuffix(first, row[0]); ok {
			for _, suffix := range row {
				paths = append(paths, stem+suffix)
			}
		}
	}
	return paths
}

func render(file string, functions template.FuncMap, data any) (string, error) {
	list := func(counts [3]uint32) string { return fmt.Sprintf("%d, %d, %d", counts[0], counts[1], counts[2]) }
	parsed, err := template.New(path.Base(file)).Funcs(template.FuncMap{"list": list}).Funcs(functions).ParseFS(Files, file)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = parsed.Execute(&text, data)
	return text.String(), err
}

// join makes one text of embedded files, without the parts by which they refer to each other.
func join(files fs.FS, links *regexp.Regexp, names ...string) string {
	var texts []string
	for _, name := range names {
		text, err := fs.ReadFile(files, name)
		if err != nil {
			panic(err)
		}
		texts = append(texts, links.ReplaceAllString(string(text), ""))
	}
	return strings.Join(texts, "\n")
}
