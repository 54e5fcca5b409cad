package ffi

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// libraryFolders are where a tool keeps its libraries. The first two are conda's.
var libraryFolders = []string{"Library/bin", "Library/bin/x64", "bin", "lib"}

// Open loads the library at path. A bare name is never looked for in the current folder.
func Open(path string) (Library, error) {
	flags := uintptr(windows.LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
	if filepath.IsAbs(path) {
		flags |= windows.LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR
	}
	handle, err := windows.LoadLibraryEx(path, 0, flags)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", path, err)
	}
	return Library(handle), nil
}

// Symbol returns the address of a function.
func (l Library) Symbol(name string) (uintptr, error) {
	return windows.GetProcAddress(windows.Handle(l), name)
}

// LoadNeighbours loads the libraries in l's folder that match pattern. Windows would not look there
// for one that l loads by name later, but it finds one that is loaded.
func (l Library) LoadNeighbours(pattern string) {
	path := make([]uint16, windows.MAX_LONG_PATH)
	if _, err := windows.GetModuleFileName(windows.Handle(l), &path[0], uint32(len(path))); err != nil {
		return
	}
	folder := filepath.Dir(windows.UTF16ToString(path))
	names, _ := fs.Glob(os.DirFS(folder), pattern)
	for _, name := range names {
		_, _ = Open(filepath.Join(folder, name)) // If l needs it, l will say so.
	}
}

// Close unloads the library.
func (l Library) Close() { _ = windows.FreeLibrary(windows.Handle(l)) }
