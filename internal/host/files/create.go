package files

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Create writes new files, with their folders. It writes none if one is there with other contents.
func Create(ctx context.Context, contents map[string][]byte) (paths []string, err error) {
	paths = slices.Sorted(maps.Keys(contents))
	var outputs []Output
	for _, path := range paths {
		if info, missing := os.Lstat(path); missing != nil {
			outputs = append(outputs, Bytes(path, contents[path]))
		} else if !info.Mode().IsRegular() || !holds(ctx, path, contents[path]) {
			err = errors.Join(err, failure("write", path, errExists))
		}
	}
	if err != nil {
		return nil, err
	}
	for _, output := range outputs {
		if err := os.MkdirAll(filepath.Dir(output.Path), 0o777); err != nil {
			return nil, failure("write", output.Path, err)
		}
	}
	return paths, Write(ctx, outputs...)
}

func holds(ctx context.Context, path string, data []byte) bool {
	old, err := ReadUpTo(ctx, path, int64(len(data))+1)
	return err == nil && bytes.Equal(old, data)
}
