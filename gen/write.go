package main

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/isobyte/isobyte/gen/internal/emit"
	"github.com/isobyte/isobyte/internal/host/files"
)

// generatedFolder holds the generated packages that users may import.
const generatedFolder = "generated"

// ownedFolders hold machine-written files only, so anything else in them is an orphan.
var ownedFolders = []string{generatedFolder, "internal/generated"}

// writeFiles leaves unchanged files alone, and replaces each of the others whole.
func writeFiles(root string, made []emit.File) error {
	for _, file := range made {
		name := filepath.Join(root, filepath.FromSlash(file.Path))
		if old, err := os.ReadFile(name); err == nil && bytes.Equal(old, file.Content) {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			return err
		}
		if err := files.Write(context.Background(), files.Bytes(name, file.Content)); err != nil {
			return err
		}
	}
	return nil
}

func orphans(root string, files []emit.File) (found []string, err error) {
	wanted := map[string]bool{}
	for _, file := range files {
		for name := filepath.FromSlash(file.Path); name != "."; name = filepath.Dir(name) {
			wanted[filepath.Join(root, name)] = true
		}
	}
	for _, folder := range ownedFolders {
		err = errors.Join(err, filepath.WalkDir(filepath.Join(root, folder), func(name string, _ fs.DirEntry, err error) error {
			if err == nil && !wanted[name] {
				found = append(found, name)
			}
			return err
		}))
	}
	return found, err
}

func removeOrphans(root string, files []emit.File) error {
	found, err := orphans(root, files)
	for _, name := range slices.Backward(found) {
		// `go generate ./...` has listed the orphan's package already, but skips its hidden files.
		err = errors.Join(err, os.Remove(name))
	}
	return err
}
