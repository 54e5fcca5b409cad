package ffi

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/windows"
)

// tempDir does not insist on removing its folder, which os.RemoveAll cannot do under Wine 8.
func tempDir(t *testing.T) string {
	t.Helper()
	folder, err := os.MkdirTemp("", "ffi")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	return folder
}

// place copies a small library of the system's to a path.
func place(t *testing.T, parts ...string) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(os.Getenv("SystemRoot"), "System32", "version.dll"))
	path := filepath.Join(parts...)
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, data, 0o700)); err != nil {
		t.Fatal(err)
	}
}

func TestFindsLibrariesWhereWindowsKeepsThem(t *testing.T) {
	home, kit := tempDir(t), tempDir(t)
	t.Setenv("ISOBYTE_HOME", home)
	t.Setenv("KIT_PATH", kit)
	t.Setenv("UNSET_PATH", "")
	place(t, home, "tool", "Library", "bin", "conda.dll")
	place(t, home, "tool", "Library", "bin", "x64", "conda64.dll")
	place(t, kit, "bin", "x64", "kit.dll")
	t.Chdir(kit)
	for name, want := range map[string]bool{
		"conda.dll": true, "conda64.dll": true, "$KIT_PATH/bin/x64/kit.dll": true,
		"kit.dll": false, "$UNSET_PATH/bin/x64/kit.dll": false,
	} {
		library, err := System(Names{"windows": {name}})
		if err == nil {
			library.Close()
		}
		if (err == nil) != want {
			t.Errorf("%s: got error %v, want found = %v", name, err, want)
		}
	}
}

func TestNeighboursCanBeLoadedByName(t *testing.T) {
	folder := tempDir(t)
	place(t, folder, "main.dll")
	place(t, folder, "part_130.dll")
	library, err := Open(filepath.Join(folder, "main.dll"))
	if err != nil {
		t.Fatal(err)
	}
	defer library.Close()
	if _, err := windows.LoadLibrary("part_130.dll"); err == nil {
		t.Fatal("the neighbour was found with no help")
	}
	library.LoadNeighbours("part_*.dll")
	part, err := windows.LoadLibrary("part_130.dll")
	if err != nil {
		t.Fatal(err)
	}
	Library(part).Close()
}
