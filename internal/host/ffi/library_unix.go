//go:build unix

package ffi

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/ebitengine/purego"

	"github.com/isobyte/isobyte/internal/host/toolchain"
)

// libraryFolders are where a tool keeps its libraries.
var libraryFolders = []string{"lib"}

// Open loads the library at path.
func Open(path string) (Library, error) {
	loadNewestCxxRuntime()
	handle, err := purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
	return Library(handle), err
}

// Symbol returns the address of a function.
func (l Library) Symbol(name string) (uintptr, error) { return purego.Dlsym(uintptr(l), name) }

// LoadNeighbours does nothing: here a library says itself where its others are.
func (Library) LoadNeighbours(string) {}

// Close unloads the library.
func (l Library) Close() { _ = purego.Dlclose(uintptr(l)) }

// A process holds one libstdc++, the first that anything asks for. Drivers from the
// system and from a tool's folder can share a process only if that is the newest.
var loadNewestCxxRuntime = sync.OnceFunc(func() {
	const pattern = "libstdc++.so.6.0.*"
	installed := toolchain.Find("lib/" + pattern)
	if len(installed) == 0 {
		return
	}
	var paths []string
	for _, dir := range []string{"/usr/lib/*-linux-gnu", "/usr/lib64", "/usr/lib"} {
		system, _ := filepath.Glob(filepath.Join(dir, pattern))
		paths = append(paths, system...)
	}
	revision := func(path string) int {
		number, _ := strconv.Atoi(strings.TrimPrefix(filepath.Ext(path), "."))
		return number
	}
	newest := slices.MaxFunc(append(paths, installed...), func(a, b string) int { return revision(a) - revision(b) })
	if slices.Contains(installed, newest) {
		_, _ = purego.Dlopen(newest, purego.RTLD_LAZY|purego.RTLD_LOCAL)
	}
})
