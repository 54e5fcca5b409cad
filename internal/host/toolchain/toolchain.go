// Package toolchain finds the programs and libraries that `make tools` installs.
//
// Each tool has a folder of its own under Home, with bin/ and lib/ inside. These are
// searched before the system's, and no environment variable has to be set.
package toolchain

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// InstallFix tells a user how to get a missing tool.
const InstallFix = "run `make tools` in a checkout of isobyte (scripts/tools.sh in a release)"

// The folders under Home that hold no tools.
const (
	CacheFolder = "build"
	TempFolder  = "tmp"
)

// DefaultPath stands in for an unset PATH.
const DefaultPath = "/usr/local/bin:/usr/bin:/bin:/usr/local/go/bin"

// Home returns the folder of tools and caches: $ISOBYTE_HOME, or ~/.cache/isobyte.
// It returns "" for a user who has no home.
func Home() string {
	if home := os.Getenv("ISOBYTE_HOME"); home != "" {
		if absolute, err := filepath.Abs(home); err == nil {
			return absolute
		}
	}
	if home := userHome(); home != "" {
		return filepath.Join(home, ".cache", "isobyte")
	}
	return ""
}

func userHome() string {
	if home, err := os.UserHomeDir(); err == nil {
		return home
	}
	if current, err := user.Current(); err == nil {
		return current.HomeDir
	}
	return ""
}

// Find returns the files that match pattern, a slash-separated glob, in Home or in
// the folder of any tool.
func Find(pattern string) []string {
	home := Home()
	if home == "" {
		return nil
	}
	var found []string
	for _, dir := range append([]string{home}, toolFolders(home)...) {
		// Globbing inside the folder keeps a "[" in its name from counting as a pattern.
		matches, _ := fs.Glob(os.DirFS(dir), pattern)
		for _, match := range matches {
			found = append(found, filepath.Join(dir, filepath.FromSlash(match)))
		}
	}
	return found
}

// toolFolders lists the folders one and two levels below home, but for the cache's.
func toolFolders(home string) []string {
	subfolders := func(dir string) (paths []string) {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if !entry.Type().IsRegular() && entry.Name() != CacheFolder && entry.Name() != TempFolder {
				paths = append(paths, filepath.Join(dir, entry.Name()))
			}
		}
		return paths
	}
	folders := subfolders(home)
	for _, folder := range folders {
		folders = append(folders, subfolders(folder)...)
	}
	return folders
}

// MissingError reports a program that is not installed.
type MissingError struct {
	Program string
	// Fix says how to install it.
	Fix string
}

func (e *MissingError) Error() string {
	return fmt.Sprintf("%s is not installed. Fix: %s.", e.Program, e.Fix)
}

// Program returns the absolute path of a program: from a bin/ folder under Home (conda's
// is Library/bin on Windows), else from PATH. Its error is a *MissingError.
func Program(name string) (string, error) {
	var candidates []string
	if filepath.Base(name) == name {
		for _, dir := range slices.Concat(Find("bin"), Find("Library/bin")) {
			candidates = append(candidates, filepath.Join(dir, name))
		}
		if os.Getenv("PATH") == "" {
			for dir := range strings.SplitSeq(DefaultPath, ":") {
				candidates = append(candidates, filepath.Join(dir, name))
			}
		}
	}
	for _, candidate := range append(candidates, name) {
		if path, err := exec.LookPath(candidate); err == nil {
			return filepath.Abs(path)
		}
	}
	return "", &MissingError{Program: name, Fix: InstallFix + ", or put " + name + " on PATH"}
}

// Environ returns the environment for a tool: this process's, with ISOBYTE_HOME set,
// and with a PATH and a HOME where it has none.
func Environ() []string {
	environ := append(os.Environ(), "ISOBYTE_HOME="+Home())
	if runtime.GOOS == "windows" {
		return environ
	}
	if os.Getenv("PATH") == "" {
		environ = append(environ, "PATH="+DefaultPath)
	}
	if os.Getenv("HOME") == "" {
		environ = append(environ, "HOME="+userHome())
	}
	return environ
}

// Required reports whether a missing tool fails a test, as in CI, in place of skipping it.
func Required() bool { return os.Getenv("CI") == "true" }
