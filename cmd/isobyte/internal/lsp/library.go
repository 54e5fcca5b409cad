package lsp

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/isobyte/isobyte/internal/host/files"
	"github.com/isobyte/isobyte/internal/host/toolchain"
	"github.com/isobyte/isobyte/internal/language/library"
)

const libraryFolder = "library"

// isLibraryCopy reports whether libraryCopy wrote a file. That may import what a user's file cannot.
func isLibraryCopy(path string) bool {
	return filepath.Dir(filepath.Dir(path)) == filepath.Join(toolchain.Home(), libraryFolder)
}

// libraryCopy writes a file of the built-in library where any editor can open it. Its folder is named
// after its text, so that two versions of isobyte never share one.
func libraryCopy(ctx context.Context, name string) (path string, err error) {
	home := toolchain.Home()
	if home == "" {
		return "", errors.New("there is no folder for a copy of the library. Fix: set ISOBYTE_HOME")
	}
	text, _ := library.Text(name)
	digest := sha256.Sum256([]byte(text))
	path = filepath.Join(home, libraryFolder, fmt.Sprintf("%x", digest[:6]), name+".iso")
	if err := os.MkdirAll(home, 0o700); err != nil {
		return "", err
	}
	if _, err := files.Create(ctx, map[string][]byte{path: []byte(text)}); err != nil {
		return "", err
	}
	return path, os.Chmod(path, 0o444)
}
