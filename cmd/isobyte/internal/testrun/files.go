package testrun

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/launch/programfile"
)

// Files replaces each folder among some paths by its .iso files, and lists each file once.
func Files(args []string) (paths []string, err error) {
	listed := map[string]bool{}
	for _, arg := range args {
		found, err := expand(arg)
		if err != nil {
			return nil, err
		}
		for _, path := range found {
			if file := identity(path); !listed[file] {
				listed[file], paths = true, append(paths, path)
			}
		}
	}
	return paths, nil
}

func expand(arg string) (paths []string, err error) {
	folder, deep := arg, filepath.Base(arg) == "..."
	if deep {
		folder = filepath.Dir(arg)
	} else if info, _ := os.Stat(arg); info == nil || !info.IsDir() {
		return []string{arg}, nil // Reading it tells what is wrong.
	}
	err = fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return err
		}
		hidden := strings.HasPrefix(entry.Name(), ".")
		if entry.IsDir() && (hidden || !deep) {
			return fs.SkipDir
		}
		if !entry.IsDir() && !hidden && programfile.Named(path) == programfile.Text {
			paths = append(paths, filepath.Join(folder, path))
		}
		return nil
	})
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot list %s: %w. Fix: name a folder that you may read", source.Quote(arg), err)
	case len(paths) == 0:
		return nil, fmt.Errorf("%s has no .iso files. Fix: name a file, or a folder that has some", source.Quote(arg))
	}
	return paths, nil
}

// identity is the same for every path to a file.
func identity(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}
