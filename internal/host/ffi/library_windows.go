package ffi

import (
	"fmt"
	"path/filepath"

	"golang.org/x/sys/windows"
)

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

// Close unloads the library.
func (l Library) Close() { _ = windows.FreeLibrary(windows.Handle(l)) }
