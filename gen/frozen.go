package main

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/isobyte/isobyte/gen/internal/emit"
	"github.com/isobyte/isobyte/gen/internal/lock"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/base/version"
	"github.com/isobyte/isobyte/internal/tables"
)

// checkFrozen loads the spec and holds it to the lock file. It comes before the targets are read,
// whose faults would hide that the spec is what changed.
func checkFrozen(root string) (*tables.Spec, *lock.File, error) {
	data, err := os.ReadFile(filepath.Join(root, lock.Path))
	if err != nil {
		return nil, nil, &source.Error{Pos: source.Pos{File: lock.Path}, Message: err.Error(), Fix: "run this from the repository's root, or restore the file from version control"}
	}
	locked, err := lock.Parse(data)
	if err != nil {
		return nil, nil, err
	}
	spec, err := tables.LoadSpec(os.DirFS(filepath.Join(root, "spec")))
	if err == nil {
		return spec, locked, locked.Check(spec).Err()
	}
	if spec != nil {
		err = errors.Join(err, locked.Removed(spec).Err())
	}
	return nil, nil, err
}

// release freezes a version, once the whole tree generates.
func release(root string, v version.Version) error {
	if err := generateTree(root); err != nil {
		return err
	}
	spec, locked, err := checkFrozen(root)
	if err != nil {
		return err
	}
	content, err := locked.Release(spec, v)
	if err != nil {
		return err
	}
	return writeFiles(root, []emit.File{{Path: lock.Path, Content: content}})
}
