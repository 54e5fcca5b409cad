package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/isobyte/isobyte/gen/internal/emit"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/host/files"
	"github.com/isobyte/isobyte/internal/tables"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
	"github.com/isobyte/isobyte/spec"
	"github.com/isobyte/isobyte/templates"
)

// outside is a target that another module keeps. The spec and the targets that it may extend are
// those of the isobyte version which that module requires.
type outside struct {
	file, templates, out, packageName string
}

func (o outside) generate() error {
	folder := filepath.Dir(o.file)
	target, loaded, err := o.load(cmp.Or(o.templates, filepath.Join(folder, "templates")))
	if err != nil {
		return err
	}
	warn(target)
	name := cmp.Or(o.packageName, tables.PackageName(target.Name))
	if !token.IsIdentifier(name) {
		return fmt.Errorf("%s is no Go package name. Fix: give another with -package", source.Quote(name))
	}
	files, err := emit.Target(target, "", name)
	if err != nil {
		return err
	}
	schema, err := emit.TargetSchema(&emit.Input{Spec: loaded})
	if err != nil {
		return err
	}
	schema.Path = tables.TargetSchemaFile
	out := cmp.Or(o.out, folder)
	if err := errors.Join(checkReplaceable(out, files...), checkReplaceable(folder, schema)); err != nil {
		return err
	}
	return errors.Join(writeFiles(out, files), writeFiles(folder, []emit.File{schema}))
}

func (o outside) load(ownTemplates string) (*tables.Target, *tables.Spec, error) {
	// One byte more shows the decoder that a file is too large.
	data, err := files.ReadUpTo(context.Background(), o.file, yamlx.MaxBytes+1)
	if err != nil {
		return nil, nil, fmt.Errorf("-target: %w", err)
	}
	if _, err := os.Stat(ownTemplates); err != nil && o.templates != "" {
		return nil, nil, fmt.Errorf("%w. Fix: give -templates the path of a folder", err)
	}
	loaded, err := tables.LoadSpec(spec.Files)
	if err != nil {
		return nil, nil, err
	}
	library := &tables.Library{Spec: loaded, Templates: overlay{os.DirFS(ownTemplates), templates.Files}}
	var faults source.ErrorList
	var target *tables.Target
	library.AddFolder(spec.Files, &faults)
	if file := library.Add(filepath.ToSlash(o.file), data, &faults); file != nil {
		target = library.Check(file, &faults)
	}
	return target, loaded, faults.Err()
}

// checkReplaceable protects hand-written files that have the name of a generated one.
func checkReplaceable(folder string, files ...emit.File) (err error) {
	for _, file := range files {
		name := filepath.Join(folder, file.Path)
		if old, _ := os.ReadFile(name); len(old) > 0 && !bytes.Contains(old, []byte(emit.Notice)) {
			err = errors.Join(err, fmt.Errorf("%s was not written by gen. Fix: rename it, or generate elsewhere with -out", name))
		}
	}
	return err
}

// overlay puts the built-in templates behind a target's own.
type overlay struct{ own, builtIn fs.FS }

func (o overlay) Open(name string) (fs.File, error) {
	file, err := o.own.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return o.builtIn.Open(name)
	}
	return file, err
}
