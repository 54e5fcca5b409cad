// Command gen checks the YAML tables and writes all that is generated from them.
//
// Run it from the repository's root, through `go generate ./...`. It writes nothing unless every
// table is sound.
//
// Another module generates the lowerer of a target of its own with
//
//	//go:generate go tool gen -target acme.yaml
package main

import (
	"flag"
	"fmt"
	"os"
	"path"
	"path/filepath"

	"github.com/isobyte/isobyte/gen/internal/emit"
	"github.com/isobyte/isobyte/internal/base/version"
	"github.com/isobyte/isobyte/internal/tables"
)

func main() {
	freeze := flag.String("release", "", "freeze this spec `version` in spec/spec.lock")
	var o outside
	flag.StringVar(&o.file, "target", "", "generate only the lowerer of this target `file`, outside the repository")
	flag.StringVar(&o.templates, "templates", "", "the target's own templates `folder` (default: templates, beside its file)")
	flag.StringVar(&o.out, "out", "", "the `folder` of the generated package (default: that of the target's file)")
	flag.StringVar(&o.packageName, "package", "", "the `name` of the generated package (default: the target's)")
	flag.Parse()
	if flag.NArg() > 0 || o.file == "" && o != (outside{}) {
		flag.Usage()
		os.Exit(2)
	}
	run := generateTree
	if *freeze != "" {
		run = func(root string) error { return release(root, version.Version(*freeze)) }
	}
	if o.file != "" {
		run = func(string) error { return o.generate() }
	}
	if err := run("."); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func generateTree(root string) error {
	files, err := treeFiles(root)
	if err != nil {
		return err
	}
	if err := writeFiles(root, files); err != nil {
		return err
	}
	return removeOrphans(root, files)
}

func warn(target *tables.Target) {
	for _, warning := range target.Warnings {
		fmt.Fprintln(os.Stderr, "warning:", warning)
	}
}

func treeFiles(root string) (files []emit.File, err error) {
	if _, _, err := checkFrozen(root); err != nil {
		return nil, err
	}
	spec, targets, err := tables.Load(os.DirFS(filepath.Join(root, "spec")), os.DirFS(filepath.Join(root, "templates")))
	if err != nil {
		return nil, err
	}
	for _, emitter := range emit.Emitters {
		file, err := emitter(&emit.Input{Spec: spec, Targets: targets})
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	for _, target := range targets {
		warn(target)
		lowerer, err := emit.Target(target, path.Join(generatedFolder, target.Name), tables.PackageName(target.Name))
		if err != nil {
			return nil, err
		}
		files = append(files, lowerer...)
	}
	return files, nil
}
