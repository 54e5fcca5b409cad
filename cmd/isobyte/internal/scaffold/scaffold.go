// Package scaffold makes the starting files of a new target.
package scaffold

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/internal/tables"
	"github.com/isobyte/isobyte/lower"
	"github.com/isobyte/isobyte/spec"
	"github.com/isobyte/isobyte/templates"
)

const ownModule = "github.com/isobyte/isobyte"

// Plan is the files to write, by their paths from the current folder, and the commands to run next.
type Plan struct {
	Files map[string][]byte
	Next  string
}

// New plans a target that copies or extends a built-in one, for the module around the current folder.
func New(name string, like *lower.Table, extend bool) (*Plan, error) {
	if fault := tables.CheckTargetName(name); fault != nil {
		return nil, fault
	}
	if targets.Find(name) != nil {
		return nil, dispatch.Refuse("choose another name", "there is a target `%s` already", name)
	}
	root, module, err := findModule()
	if err != nil {
		return nil, err
	}
	plan := &Plan{Files: map[string][]byte{}}
	tablePath, schema := filepath.Join(root, "spec", "targets", name+".yaml"), "../"+tables.TargetSchemaFile
	plan.Next = fmt.Sprintf("  go generate ./...\n  go run ./cmd/isobyte conform --target %s\n  go test ./internal/checks/emitted -update\n", name)
	if module != ownModule {
		root, tablePath, schema = name, filepath.Join(name, name+".yaml"), tables.TargetSchemaFile
		plan.addPackage(name)
	}
	table := fmt.Sprintf("name: %s\nclaims: %q\nedition: %d\ndescription: %s\nextends: %s\n", name, like.Claims, tables.NewestEdition, description(like), like.Name)
	if !extend {
		if table, err = plan.copyTarget(name, like, filepath.Join(root, "templates", name)); err != nil {
			return nil, err
		}
	}
	plan.Files[tablePath] = []byte("# yaml-language-server: $schema=" + schema + "\n" + table)
	return plan, nil
}

func description(like *lower.Table) string { return "A target that started from " + like.Name }

// findModule gives the way from the current folder to its module's root, and that module's path.
func findModule() (root, module string, err error) {
	folder, err := os.Getwd()
	if err != nil {
		return "", "", err
	}
	for root = "."; ; root, folder = filepath.Join(root, ".."), filepath.Dir(folder) {
		if data, err := os.ReadFile(filepath.Join(folder, "go.mod")); err == nil {
			return root, modfile.ModulePath(data), nil
		}
		if filepath.Dir(folder) == folder {
			return "", "", dispatch.Refuse("run this in a checkout of isobyte, or after `go mod init`", "a target needs a Go module, and this folder is in none")
		}
	}
}

var (
	editorLine = regexp.MustCompile(`(?m)^# yaml-language-server:.*\n`)
	ownKeys    = regexp.MustCompile(`(?m)^(name|description):.*$`)
)

// copyTarget adds copies of a target's templates, and gives its file with their new paths.
func (p *Plan) copyTarget(name string, like *lower.Table, folder string) (string, error) {
	data, err := spec.Files.ReadFile(strings.TrimPrefix(like.Source, "spec/"))
	if err != nil {
		return "", err
	}
	table := ownKeys.ReplaceAllStringFunc(editorLine.ReplaceAllString(string(data), ""), func(line string) string {
		if strings.HasPrefix(line, "name:") {
			return "name: " + name
		}
		return "description: " + description(like)
	})
	own, err := fs.Glob(templates.Files, like.Name+"/*")
	if err != nil {
		return "", err
	}
	for _, template := range own {
		base := path.Base(template)
		if p.Files[filepath.Join(folder, base)], err = templates.Files.ReadFile(template); err != nil {
			return "", err
		}
		table = regexp.MustCompile(`\b`+regexp.QuoteMeta(template)+`\b`).ReplaceAllLiteralString(table, name+"/"+base)
	}
	return table, nil
}

const (
	// No line of this file may start with the directive, or `go generate` would run it.
	generateFile = "package %[1]s\n\n//go:generate go tool %[3]s/gen -target %[2]s.yaml\n"
	testFile     = `package %[1]s

import (
	"testing"

	"%[3]s/conformance/conformtest"
)

func TestConformance(t *testing.T) { conformtest.Run(t, Target) }
`
	outsideSteps = `  go get -tool %[2]s/gen
  go generate ./%[1]s
  go mod tidy
  go test ./%[1]s
`
)

// addPackage adds the hand-written half of a target's package in another module.
func (p *Plan) addPackage(name string) {
	for file, format := range map[string]string{"generate.go": generateFile, "conformance_test.go": testFile} {
		p.Files[filepath.Join(name, file)] = fmt.Appendf(nil, format, tables.PackageName(name), name, ownModule)
	}
	p.Next = fmt.Sprintf(outsideSteps, name, ownModule)
}
