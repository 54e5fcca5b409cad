//go:build unix

package toolchain

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func install(t *testing.T, parts ...string) string {
	t.Helper()
	path := filepath.Join(parts...)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, nil, 0o700)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestResolve(t *testing.T) {
	home, system := t.TempDir(), t.TempDir()
	t.Setenv("ISOBYTE_HOME", home)
	t.Setenv("PATH", system)
	t.Setenv("CC", "")
	t.Setenv("CXX", "wrapper g++")
	install(t, system, "both")
	for word, want := range map[string][]string{
		"both":   {install(t, home, "tool", "bin", "both")},
		"top":    {install(t, home, "bin", "top")},
		"deep":   {install(t, home, "a", "b", "bin", "deep")},
		"conda":  {install(t, home, "tool", "Library", "bin", "conda")},
		"system": {install(t, system, "system")},
		"cc":     {install(t, system, "clang")},
		"c++":    {install(t, system, "wrapper"), "g++"},
	} {
		if got, err := Resolve(word); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v; want %v", word, got, err, want)
		}
	}
	_, err := Resolve("absent")
	if _, ok := errors.AsType[*MissingError](err); !ok || !strings.Contains(err.Error(), "make tools") {
		t.Errorf("got %v, want a MissingError that says how to install", err)
	}
}

func TestEmptyEnvironment(t *testing.T) {
	for _, name := range []string{"ISOBYTE_HOME", "HOME", "PATH"} {
		t.Setenv(name, "")
	}
	if _, err := Program("sh"); err != nil {
		t.Error(err)
	}
	if !slices.Contains(Environ(), "PATH="+DefaultPath) {
		t.Error("a tool would get no PATH")
	}
}
