// Package ffi loads shared libraries and calls them without cgo.
package ffi

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/isobyte/isobyte/internal/host/toolchain"
)

// Library is a loaded shared library.
type Library uintptr

// Names holds the file names of one library, by GOOS. One that starts with $VARIABLE/ lies in the
// folder that the variable names, and is passed over when that is not set.
type Names map[string][]string

// System loads a library from the system's search path, else from a tool's folder.
func System(names Names) (Library, error) {
	return first(append(names.here(), names.installed()...))
}

// Tool loads a library from a tool's folder, else from the system's search path.
func Tool(names Names) (Library, error) {
	return first(append(names.installed(), names.here()...))
}

func (n Names) here() (paths []string) {
	for _, name := range n[runtime.GOOS] {
		variable, rest, _ := strings.Cut(name, "/")
		if !strings.HasPrefix(variable, "$") {
			paths = append(paths, name)
		} else if folder := os.Getenv(variable[1:]); filepath.IsAbs(folder) {
			paths = append(paths, filepath.Join(folder, rest))
		}
	}
	return paths
}

func (n Names) installed() []string {
	var paths []string
	for _, name := range n[runtime.GOOS] {
		for _, folder := range libraryFolders {
			paths = append(paths, toolchain.Find(folder+"/"+name)...)
		}
	}
	return paths
}

func first(paths []string) (Library, error) {
	if len(paths) == 0 {
		return 0, errors.New("it does not exist for " + runtime.GOOS)
	}
	var problems []string
	for _, path := range paths {
		library, err := Open(path)
		if err == nil {
			return library, nil
		}
		problems = append(problems, err.Error())
	}
	return 0, errors.New(strings.Join(problems, "; "))
}

// Bind fills the struct that functions points to. Each of its fields is a func or a Function, and
// gets the C function named prefix plus the field's name, or else its `c` tag.
func (l Library) Bind(functions any, prefix string) error {
	for field, value := range reflect.ValueOf(functions).Elem().Fields() {
		name := prefix + field.Name
		if tagged, ok := field.Tag.Lookup("c"); ok {
			name = tagged
		}
		address, err := l.Symbol(name)
		if err != nil {
			return fmt.Errorf("the library has no function %s: %w", name, err)
		}
		if function, raw := value.Addr().Interface().(*Function); raw {
			*function = Function(address)
		} else {
			purego.RegisterFunc(value.Addr().Interface(), address)
		}
	}
	return nil
}

// CString returns text as a C string on the Go heap.
func CString(text string) *byte { return &append([]byte(text), 0)[0] }

// GoString copies a C string.
func GoString(text *byte) string {
	if text == nil {
		return ""
	}
	length := 0
	for *(*byte)(unsafe.Add(unsafe.Pointer(text), length)) != 0 {
		length++
	}
	return string(unsafe.Slice(text, length))
}

// Text returns the C string that starts a fixed array.
func Text(array []byte) string {
	text, _, _ := strings.Cut(string(array), "\x00")
	return text
}

// Pointer turns the address of C memory into a pointer.
func Pointer[T any](address uintptr) *T { return *(**T)(unsafe.Pointer(&address)) }
